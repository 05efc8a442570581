#pragma once

#include <string>

#include "values/short/theory.hpp"

// The working that a student must write. It uses the textbook's steps, not the store's short cuts.
namespace grundy::detail {

struct Working {
  std::string text;
  OptionLists options;  ///< those of the canonical form, if the steps went that far
};

/// Simplifies the game with these options, whose value is `result`, one step a line.
[[nodiscard]] Working explain_simplification(Theory& theory, OptionLists options, ValueId result);
[[nodiscard]] std::string explain_sum(Theory& theory, ValueId g, ValueId h);
/// Who wins g - h, and by which moves.
[[nodiscard]] std::string explain_comparison(Theory& theory, ValueId g, ValueId h);

/// The walls of the thermograph, option by option.
[[nodiscard]] std::string explain_walls(Theory& theory, ValueId game);
/// The steps of the atomic weight calculus, for a game that has an atomic weight.
[[nodiscard]] std::string explain_weighing(Theory& theory, ValueId game);

/// A value, cut to a length that suits a line of working.
[[nodiscard]] std::string brief(Theory& theory, ValueId game);

}  // namespace grundy::detail
