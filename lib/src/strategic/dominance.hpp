#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

enum class Dominators : std::uint8_t { pure, mixed };

struct Elimination {
  struct Step {
    std::size_t player;
    std::size_t strategy;
    Mix by;  ///< earns more against all that the others have left
  };
  std::vector<Step> steps;
  std::vector<std::vector<std::size_t>> kept;  ///< by player
};

/// Strikes out strictly dominated strategies until none is left. What is kept does not depend on the order.
[[nodiscard]] Elimination iterated_dominance(const NormalForm& game, Dominators dominators, Budget& budget);

}  // namespace grundy::detail
