#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <grundy/datum.hpp>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// The calculator's statements about misère play. They share no sum and no equality with normal play, so a
/// statement is wholly of one kind or the other.
class MisereCalculator {
 public:
  /// Evaluates the bytes from `first` up to `end` as the rest of the calculator would; nothing unless that
  /// is a position.
  using PositionReader = std::function<std::optional<Position>(std::size_t first, std::size_t end)>;

  explicit MisereCalculator(Solver& solver) : solver_(solver) {}

  /// Whether the expression has a misère form, function or variable.
  [[nodiscard]] bool claims(std::string_view expression) const;
  /// Evaluates `line` from byte `first` up to `end`. Errors name the column.
  [[nodiscard]] Datum evaluate(std::string_view line, std::size_t first, std::size_t end,
                               const PositionReader& read_position);

  void assign(std::string_view name, Datum value) { variables_[std::string(name)] = std::move(value); }
  void forget(std::string_view name) { variables_.erase(std::string(name)); }

 private:
  class Reader;

  Solver& solver_;
  std::map<std::string, Datum, std::less<>> variables_;
};

/// The length of the `*[...]` that `text` begins with, or 0. In it, # and ; are no comment and no separator.
[[nodiscard]] std::size_t misere_form_length(std::string_view text);

}  // namespace grundy::detail
