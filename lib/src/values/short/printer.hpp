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

/// An option as it is written inside another game.
struct PrintedOption {
  std::string text;
  unsigned bars = 0;  ///< the length of its main bar, if it has dropped its braces
};
[[nodiscard]] PrintedOption print_option(Theory& theory, ValueId game, Notation notation, std::size_t most,
                                         bool may_go_bare);

[[nodiscard]] std::string latex_number(const Rational& number);

}  // namespace grundy::detail
