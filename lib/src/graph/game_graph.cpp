#include <grundy/graph.hpp>

#include "graph/graph.hpp"

namespace grundy {

using detail::Access;

struct GameGraph::Parts {
  Parts(const Position& start, const Limits& limits)
      : rules(Access::rules(start)), budget(limits), graph(*rules, budget, false) {
    for (detail::Node node = graph.add(Access::key(start)); node < graph.size(); ++node) {
      graph.expand(node);
      moves += graph.targets(node).size();
    }
  }

  std::shared_ptr<detail::Rules> rules;
  detail::Budget budget;
  detail::Graph graph;
  std::size_t moves = 0;
};

GameGraph::GameGraph(const Position& start, const Limits& limits)
    : parts_(std::make_shared<Parts>(start, limits)) {}

std::size_t GameGraph::position_count() const { return parts_->graph.size(); }

std::size_t GameGraph::move_count() const { return parts_->moves; }

Position GameGraph::position(Vertex vertex) const {
  return Access::position(parts_->rules, parts_->graph.key(vertex));
}

std::span<const GameGraph::Vertex> GameGraph::successors(Vertex vertex) const {
  return parts_->graph.targets(vertex);
}

}  // namespace grundy
