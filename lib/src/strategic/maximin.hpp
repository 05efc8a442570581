#pragma once

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

/// The most that the player of the rows can be sure to expect, and a mix that secures it.
struct Maximin {
  Rational value;
  Mix mix;
};

/// The same matrix always gives the same mix.
[[nodiscard]] Maximin maximin(const PayoffMatrix& matrix, Budget& budget);
/// Quicker.
[[nodiscard]] Rational maximin_value(const PayoffMatrix& matrix, Budget& budget);
/// The maximin value of each player.
[[nodiscard]] Payoffs safety_levels(const NormalForm& game, Budget& budget);

/// What each row expects against a mix of the columns.
[[nodiscard]] std::vector<Rational> earnings_against(const PayoffMatrix& matrix, const Mix& columns);

}  // namespace grundy::detail
