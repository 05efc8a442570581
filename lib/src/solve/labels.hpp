#pragma once

#include <cstdint>

#include "graph/graph.hpp"

namespace grundy::detail {

/// How a game without chance goes for the player to move.
enum class Result : std::uint8_t { unknown, win, loss, draw };

[[nodiscard]] constexpr Result seen_by_opponent(Result result) {
  return result == Result::win ? Result::loss : result == Result::loss ? Result::win : result;
}

struct Label {
  static constexpr std::uint32_t endless = UINT32_MAX;
  Result result = Result::unknown;
  /// Moves left. In a draw: the longest play in which both keep the draw.
  std::uint32_t remoteness = 0;
};

/// Wins, losses and draws by working backwards from the ends, cycles included. A graph that may be endless
/// is widened until the part seen proves the answer.
class Labeller {
 public:
  /// Unless `timed`, only results are proved, which takes less of an endless graph.
  Labeller(Graph& graph, bool misere, bool timed);

  [[nodiscard]] Label label(Key key, Player player);

 private:
  class Round;

  void solve(const Region& region);
  [[nodiscard]] bool settled(Node node) const;
  [[nodiscard]] std::size_t state(Node node, Player player) const {
    return sides_ == 1 ? node : std::size_t{node} * 2 + static_cast<std::size_t>(player);
  }

  Graph* graph_;
  bool misere_;
  bool timed_;
  unsigned sides_;
  Buffer<Label> labels_;
};

}  // namespace grundy::detail
