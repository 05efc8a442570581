#include "solve/counting.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "graph/components.hpp"

namespace grundy::detail {
namespace {

Region everything_from(Graph& graph, Key key) {
  return {graph, graph.add(key), [](Node) { return false; }};
}

}  // namespace

std::uint64_t count_positions(Graph& graph, Key key) { return everything_from(graph, key).size(); }

std::string cycle_text(Rules& rules, const std::vector<Key>& cycle) {
  constexpr std::size_t most_shown = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(cycle.size(), most_shown); ++i)
    text += shortened(rules.print(cycle[i])) + " -> ";
  return text + (cycle.size() > most_shown ? "... -> " : "") + shortened(rules.print(cycle.front()));
}

std::string describe_cycle(Graph& graph, Key key) {
  const Region region = everything_from(graph, key);
  const Lists edges(region.size(), [&](const auto& add) {
    for (Node place = 0; place < region.size(); ++place) {
      for (const Node target : graph.targets(region[place])) add(place, region.place(target));
    }
  });
  std::vector<Key> cycle;
  for (const Node place : find_cycle(edges)) cycle.push_back(graph.key(region[place]));
  return cycle.empty() ? "" : cycle_text(graph.rules(), cycle);
}

std::size_t PlayCounter::state(Node node, Player player) const {
  return graph_->rules().traits().features.partizan ? std::size_t{node} * 2 + static_cast<std::size_t>(player)
                                                    : node;
}

std::size_t PlayCounter::state_after(Node node, std::size_t edge) const {
  const Graph::Tag& tag = graph_->tag(node, edge);
  return state(graph_->targets(node)[edge], tag.again ? tag.player : opponent(tag.player));
}

Rational PlayCounter::count(Node node, Player player) const {
  Rational total = std::ranges::count(graph_->stops(node), player, &Graph::Stop::player);
  std::vector<std::tuple<std::size_t, std::size_t, std::int64_t, bool>> moves;
  std::size_t roll = 0;
  for (std::size_t edge = 0; edge < graph_->targets(node).size(); ++edge) {
    const Graph::Tag& tag = graph_->tag(node, edge);
    roll += tag.roll_weight != 0 ? 1 : 0;
    if (tag.player == player) moves.emplace_back(roll, state_after(node, edge), tag.gain, tag.again);
  }
  std::ranges::sort(moves);
  moves.erase(std::ranges::unique(moves).begin(), moves.end());
  for (const auto& move : moves) total += counts_[std::get<1>(move)];
  graph_->budget().tick(4 * moves.size());
  return total == 0 ? 1 : total;
}

Rational PlayCounter::plays(Key key, Player first) {
  struct Frame {
    Node node;
    Player player;
    std::uint32_t edge = 0;
  };
  const bool partizan = graph_->rules().traits().features.partizan;
  std::vector<Frame> path;
  std::vector<bool> on_path;
  const auto enter = [&](Node node, Player player) {
    if (!graph_->expanded(node)) graph_->expand(node);
    counts_.resize(state(static_cast<Node>(graph_->size()), Player::left));
    on_path.resize(counts_.size());
    if (on_path[state(node, player)]) {
      std::vector<Key> cycle;
      for (const Frame& frame : path) {
        if (!cycle.empty() || state(frame.node, frame.player) == state(node, player))
          cycle.push_back(graph_->key(frame.node));
      }
      decline("the plays cannot be counted, since play can go on for ever: {}",
              cycle_text(graph_->rules(), cycle));
    }
    if (counts_[state(node, player)] != 0) return;
    on_path[state(node, player)] = true;
    path.push_back({node, partizan ? player : Player::left});
  };
  const Node root = graph_->add(key);
  enter(root, first);
  while (!path.empty()) {
    const auto [node, player, edge] = path.back();
    if (edge == graph_->targets(node).size()) {
      counts_[state(node, player)] = count(node, player);
      on_path[state(node, player)] = false;
      path.pop_back();
      continue;
    }
    ++path.back().edge;
    const Graph::Tag& tag = graph_->tag(node, edge);
    if (tag.player == player) enter(graph_->targets(node)[edge], tag.again ? player : opponent(player));
  }
  return counts_[state(root, first)];
}

}  // namespace grundy::detail
