#pragma once

#include <string>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "strategic/extensive/extensive_form.hpp"

namespace grundy::detail::extensive {

/// All positions that strategic rules can reach, as a graph. Its sets know nothing of the past: where the
/// rules hide something, only its `unfolded` tree is the game.
struct TurnGraph {
  /// Where a player's set comes from.
  struct Source {
    Id observation = none;  ///< equal for sets at which a player is shown the same
    Key position = 0;
    std::string roll;
    std::vector<Key> targets;  ///< of each move, its first result; empty for one who moves out of turn
  };

  ExtensiveForm form;
  std::vector<Source> sources;  ///< by set
  bool hidden = false;
};

/// `first` is the side that starts a partizan game.
[[nodiscard]] TurnGraph turn_graph(Rules& rules, Key start, Player first, Budget& budget);

/// The tree of all plays, in which each player remembers what they saw and did. Declines a graph with a
/// cycle.
[[nodiscard]] ExtensiveForm unfolded(const TurnGraph& graph, Budget& budget);

}  // namespace grundy::detail::extensive
