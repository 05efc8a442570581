#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <grundy/rational.hpp>

#include "graph/graph.hpp"
#include "solve/labels.hpp"

namespace grundy::detail {

/// How many positions can be reached from `key`, itself included.
[[nodiscard]] std::uint64_t count_positions(Graph& graph, Key key);

/// One cycle that can be reached from `key`, as "a -> b -> a"; empty if there is none.
[[nodiscard]] std::string describe_cycle(Graph& graph, Key key);
/// The positions of a cycle as "a -> b -> a".
[[nodiscard]] std::string cycle_text(Rules& rules, const std::vector<Key>& cycle);

/// Counts complete games. Different rolls make different games; identical moves count once.
class PlayCounter {
 public:
  /// Only the games that end so for the first mover.
  struct Wanted {
    Result result;
    bool misere;
  };

  explicit PlayCounter(Graph& graph, std::optional<Wanted> wanted = {}) : graph_(&graph), wanted_(wanted) {}

  /// Throws `InputError`, naming a cycle, if play can go on for ever.
  [[nodiscard]] Rational plays(Key key, Player first);

 private:
  /// For the player to move, and for the other.
  using Counts = std::array<Rational, 2>;

  [[nodiscard]] Counts count(Node node, Player player) const;

  Graph* graph_;
  std::optional<Wanted> wanted_;
  std::vector<bool> known_;
  std::array<std::vector<Rational>, 2> counts_;  // the second only if an ending is wanted
};

/// The most moves that play can last.
class LongestPlay {
 public:
  explicit LongestPlay(Graph& graph) : graph_(&graph) {}

  /// Nothing if it can go on for ever.
  [[nodiscard]] std::optional<std::uint32_t> moves(Key key, Player first);

 private:
  Graph* graph_;
  std::vector<bool> known_;
  std::vector<std::uint32_t> moves_;
};

}  // namespace grundy::detail
