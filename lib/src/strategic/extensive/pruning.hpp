#pragma once

#include <vector>

#include "strategic/extensive/extensive_form.hpp"

namespace grundy::detail::extensive {

/// What is left of a tree for two. Strategies that are optimal in it are optimal in the whole tree, however
/// they choose among the allowed moves of the sets that it no longer reaches.
struct Pruning {
  std::vector<std::vector<bool>> allowed;  ///< by set and move; at least one in each set
  std::vector<bool> reached;               ///< by set
};

[[nodiscard]] Pruning nothing_pruned(const ExtensiveForm& tree);

/// Iterated weak dominance, where `payee` maximises their payoff and the other minimises it. A move goes if,
/// at every node of its set, the best that can follow it is no better than the worst that can follow another.
[[nodiscard]] Pruning prune_dominated_moves(const ExtensiveForm& tree, Id payee, Budget& budget);

}  // namespace grundy::detail::extensive
