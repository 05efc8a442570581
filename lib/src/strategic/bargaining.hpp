#pragma once

#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

// Nash, "The bargaining problem" (1950) and "Two-person cooperative games" (1953).
namespace grundy::detail {

/// The corners of all that two players can reach by a joint lottery, clockwise from the lowest on the left.
[[nodiscard]] std::vector<Payoffs> payoff_polygon(const NormalForm& game);
/// The corners at which neither can gain unless the other loses, from left to right.
[[nodiscard]] std::vector<Payoffs> pareto_corners(const NormalForm& game);

/// What each gets without an agreement: `typed`, or if that is empty the safety levels.
[[nodiscard]] Payoffs threat_point(const NormalForm& game, std::string_view typed, Budget& budget);
/// The point of the polygon with the greatest product of gains. Declines unless there are two players, and a
/// point that gives both their threat.
[[nodiscard]] Payoffs nash_bargain(const NormalForm& game, const Payoffs& threat);
/// The greatest total, shared so that all gain alike. Declines a threat above that total.
[[nodiscard]] Payoffs bargain_with_side_payments(const NormalForm& game, const Payoffs& threat);
/// The same when each of two players first commits to the threat that serves them best.
[[nodiscard]] Payoffs bargain_with_best_threats(const NormalForm& game, Budget& budget);

}  // namespace grundy::detail
