#pragma once

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

/// A lottery over profiles such that nobody, told only their own part, gains by doing otherwise.
struct CorrelatedEquilibrium {
  std::vector<Rational> chances;  ///< by profile
  Payoffs payoffs;
};

/// One of greatest total. Among several, that with the greatest least payoff, and then the best for the first
/// player, the second, and so on.
[[nodiscard]] CorrelatedEquilibrium best_correlated(const NormalForm& game, Budget& budget);

}  // namespace grundy::detail
