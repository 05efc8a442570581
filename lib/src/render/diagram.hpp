#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <grundy/draw.hpp>

#include "query/solver.hpp"

namespace grundy::detail {

/// What a diagram shows, apart from how any format draws it.
struct Diagram {
  struct Node {
    std::optional<Position> position;  ///< nothing for a point at which chance or a choice branches
    std::string label;                 ///< the quantity
    std::optional<Outcome> outcome;
    /// For each player with no move drawn, what becomes of them here, unless they simply lose.
    std::array<std::optional<Result>, 2> endings;
    bool cut = false;     ///< it has moves that are not drawn
    bool gamble = false;  ///< of a branching point: chance decides here, rather than the player
    unsigned depth = 0;
  };
  struct Edge {
    std::size_t from;
    std::size_t to;
    std::string label;
    std::optional<Player> player;
    bool best = false;
    bool chance = false;
    bool again = false;
  };

  std::string title;
  std::string quantity;
  bool partizan = false;
  bool tree = false;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

[[nodiscard]] Diagram make_diagram(Solver& solver, const std::vector<Position>& starts,
                                   const DrawOptions& options);

}  // namespace grundy::detail
