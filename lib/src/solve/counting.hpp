#pragma once

#include <string>
#include <vector>

#include <grundy/rational.hpp>

#include "graph/graph.hpp"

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
  explicit PlayCounter(Graph& graph) : graph_(&graph) {}

  /// Throws `InputError`, naming a cycle, if play can go on for ever.
  [[nodiscard]] Rational plays(Key key, Player first);

 private:
  [[nodiscard]] Rational count(Node node, Player player) const;
  [[nodiscard]] std::size_t state(Node node, Player player) const;
  [[nodiscard]] std::size_t state_after(Node node, std::size_t edge) const;

  Graph* graph_;
  std::vector<Rational> counts_;  // zero while unknown
};

}  // namespace grundy::detail
