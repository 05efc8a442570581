#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "values/short/notation.hpp"

namespace grundy::detail {

/// The arguments of one call of a function.
struct Call {
  Theory& theory;
  std::span<const Term> arguments;
  Vocabulary& vocabulary;
  /// How the caller prints a game.
  std::function<std::string(ValueId)> print;

  [[nodiscard]] Store& store() const { return theory.store; }
  [[nodiscard]] ValueId game(std::size_t index) const { return vocabulary.value_of(arguments[index]); }
  /// Refuses any other game.
  [[nodiscard]] const Rational& number(std::size_t index) const;
  /// With commas, or "none".
  [[nodiscard]] std::string list_text(std::span<const ValueId> games) const;
};

/// One row of the table of functions on short games, which the calculator and tests in sweeps share.
/// One whose name begins with `is_` gives the text `true` or `false`.
struct Function {
  std::string_view name;
  std::size_t arguments;
  Term (*compute)(const Call&);
};

[[nodiscard]] std::span<const Function> all_functions();
/// Null if there is no such function.
[[nodiscard]] const Function* lookup_function(std::string_view name);

}  // namespace grundy::detail
