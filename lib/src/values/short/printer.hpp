#pragma once

#include <string>

#include <grundy/value.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {

enum class Notation : std::uint8_t { plain, latex };

/// A value as the books and CGSuite write it. Past about `most` bytes it is cut short with "...".
[[nodiscard]] std::string print_value(Theory& theory, ValueId game, Notation notation = Notation::plain,
                                      std::size_t most = SIZE_MAX);

[[nodiscard]] std::string print_value(const Value& value, Notation notation = Notation::plain,
                                      std::size_t most = SIZE_MAX);

[[nodiscard]] std::string latex_number(const Rational& number);

}  // namespace grundy::detail
