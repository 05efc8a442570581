#include "solve/counting.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "graph/components.hpp"
#include "numbers/big.hpp"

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

namespace {

/// A node, and in a partizan game who is to move.
std::size_t play_state(const Graph& graph, Node node, Player player) {
  return graph.rules().traits().features.partizan ? std::size_t{node} * 2 + static_cast<std::size_t>(player)
                                                  : node;
}

std::size_t state_after(const Graph& graph, Node node, std::size_t edge) {
  const Graph::Tag& tag = graph.tag(node, edge);
  return play_state(graph, graph.targets(node)[edge], tag.again ? tag.player : opponent(tag.player));
}

/// Calls `finish` for each state that is not yet `known`, after all that it leads to. Returns a cycle if it
/// meets one.
std::vector<Key> fold_plays(Graph& graph, Node root, Player first, std::vector<bool>& known,
                            const std::function<void(Node, Player)>& finish) {
  struct Frame {
    Node node;
    Player player;
    std::uint32_t edge = 0;
  };
  const bool partizan = graph.rules().traits().features.partizan;
  std::vector<Frame> path;
  std::vector<bool> on_path;
  std::vector<Key> cycle;
  const auto enter = [&](Node node, Player player) {
    if (!graph.expanded(node)) graph.expand(node);
    known.resize(play_state(graph, static_cast<Node>(graph.size()), Player::left));
    on_path.resize(known.size());
    const std::size_t state = play_state(graph, node, player);
    for (std::size_t at = 0; on_path[state] && at < path.size(); ++at) {
      if (!cycle.empty() || play_state(graph, path[at].node, path[at].player) == state)
        cycle.push_back(graph.key(path[at].node));
    }
    if (on_path[state]) return;
    on_path[state] = true;
    path.push_back({node, partizan ? player : Player::left});
  };
  if (const std::size_t state = play_state(graph, root, first); state >= known.size() || !known[state])
    enter(root, first);
  while (!path.empty() && cycle.empty()) {
    const auto [node, player, edge] = path.back();
    if (edge == graph.targets(node).size()) {
      finish(node, player);
      known[play_state(graph, node, player)] = true;
      on_path[play_state(graph, node, player)] = false;
      path.pop_back();
      continue;
    }
    ++path.back().edge;
    const Graph::Tag& tag = graph.tag(node, edge);
    if (tag.player == player && !known[state_after(graph, node, edge)])
      enter(graph.targets(node)[edge], tag.again ? player : opponent(player));
  }
  return cycle;
}

}  // namespace

PlayCounter::Counts PlayCounter::count(Node node, Player player) const {
  std::vector<std::tuple<std::size_t, std::size_t, std::int64_t, bool>> moves;
  moves.reserve(graph_->targets(node).size());
  std::size_t roll = 0;
  for (std::size_t edge = 0; edge < graph_->targets(node).size(); ++edge) {
    const Graph::Tag& tag = graph_->tag(node, edge);
    roll += tag.roll_weight != 0 ? 1 : 0;
    if (tag.player == player) moves.emplace_back(roll, state_after(*graph_, node, edge), tag.gain, tag.again);
  }
  std::ranges::sort(moves);
  if (!graph_->rules().traits().is_tree) moves.erase(std::ranges::unique(moves).begin(), moves.end());
  graph_->budget().tick(4 * moves.size());

  std::vector<Ending> endings;
  for (const Graph::Stop& stop : graph_->stops(node)) {
    if (stop.player == player) endings.push_back(stop.ending);
  }
  if (endings.empty() && moves.empty()) endings.push_back(Ending::none);
  Counts total;
  for (const Ending ending : endings) {
    const Result result = ending == Ending::draw                              ? Result::draw
                          : mover_wins_by(ending, wanted_ && wanted_->misere) ? Result::win
                                                                              : Result::loss;
    total[0] += !wanted_ || result == wanted_->result ? 1 : 0;
    total[1] += wanted_ && seen_by_opponent(result) == wanted_->result ? 1 : 0;
  }
  for (std::size_t side = 0; side < (wanted_ ? 2 : 1); ++side) {
    BigInt sum = big_numerator(total[side]);
    for (const auto& [same_roll, state, gain, again] : moves)
      add_whole(sum, counts_[again || !wanted_ ? side : 1 - side][state]);
    total[side] = to_rational(sum);
  }
  return total;
}

Rational PlayCounter::plays(Key key, Player first) {
  const Node root = graph_->add(key);
  const std::vector<Key> cycle = fold_plays(*graph_, root, first, known_, [&](Node node, Player player) {
    Counts counts = count(node, player);
    for (std::size_t side = 0; side < (wanted_ ? 2 : 1); ++side) {
      counts_[side].resize(known_.size());
      counts_[side][play_state(*graph_, node, player)] = std::move(counts[side]);
    }
  });
  if (!cycle.empty())
    decline("the plays cannot be counted, since play can go on for ever: {}",
            cycle_text(graph_->rules(), cycle));
  return counts_[0][play_state(*graph_, root, first)];
}

std::optional<std::uint32_t> LongestPlay::moves(Key key, Player first) {
  const Node root = graph_->add(key);
  const std::vector<Key> cycle = fold_plays(*graph_, root, first, known_, [&](Node node, Player player) {
    moves_.resize(known_.size());
    std::uint32_t& most = moves_[play_state(*graph_, node, player)];
    for (std::size_t edge = 0; edge < graph_->targets(node).size(); ++edge) {
      if (graph_->tag(node, edge).player == player)
        most = std::max(most, moves_[state_after(*graph_, node, edge)] + 1);
    }
  });
  return cycle.empty() ? std::optional(moves_[play_state(*graph_, root, first)]) : std::nullopt;
}

}  // namespace grundy::detail
