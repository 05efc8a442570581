// Results as plain tuples, from which _reading.py makes the public types.
#pragma once

#include <optional>
#include <vector>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <grundy/datum.hpp>

namespace grundy::python {

namespace py = pybind11;

/// An int if it is a small whole number, and otherwise its text.
[[nodiscard]] py::object raw(const Rational& number);
/// A tag and the contents. Values stay in C++, behind a handle.
[[nodiscard]] py::object raw(const Datum& datum);
/// The game and the text of each summand.
[[nodiscard]] py::object raw(const Position& position);
[[nodiscard]] py::object raw(const Move& move);

template <class Item>
[[nodiscard]] py::object raw(const std::optional<Item>& item) {
  return item ? raw(*item) : py::none();
}

template <class Items, class Convert>
[[nodiscard]] py::list list_of(const Items& items, const Convert& convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

template <class Item>
[[nodiscard]] py::object raw(const std::vector<Item>& items) {
  return list_of(items, [](const Item& item) { return raw(item); });
}

/// Its number, or None.
template <class Enum>
[[nodiscard]] py::object raw_enum(std::optional<Enum> value) {
  return value ? py::cast(static_cast<int>(*value)) : py::none();
}

/// Sets `target` if `options` has the key.
template <class Type>
void read_option(const py::dict& options, const char* key, Type& target) {
  if (options.contains(key)) target = options[key].cast<Type>();
}

}  // namespace grundy::python
