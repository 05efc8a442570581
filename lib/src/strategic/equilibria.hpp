#pragma once

#include <vector>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

/// A Nash equilibrium.
struct Equilibrium {
  std::vector<Mix> mixes;  ///< one for each player
  Payoffs payoffs;
};

/// All extreme equilibria of a game for two, degenerate or not, in the order of their mixes.
[[nodiscard]] std::vector<Equilibrium> extreme_equilibria(const NormalForm& game, Budget& budget);

}  // namespace grundy::detail
