#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

/// Alternating offers, after Rubinstein, "Perfect equilibrium in a bargaining model" (1982). Rounds count
/// from 1, and the first player proposes in the odd ones.
struct Offers {
  std::vector<Rational> patience;  ///< two, from 0 to 1; without a deadline, not both 1
  std::optional<std::uint64_t> rounds;

  /// What the proposer keeps in the subgame-perfect equilibrium, if that round is reached.
  [[nodiscard]] Rational proposers_share(std::uint64_t round, const Budget& budget) const;
  /// Both shares then, the first player's first.
  [[nodiscard]] Payoffs division(std::uint64_t round, const Budget& budget) const;
};

}  // namespace grundy::detail
