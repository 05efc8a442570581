#include "strategic/extensive/sequences.hpp"

#include <algorithm>
#include <ranges>

#include "core/text.hpp"

namespace grundy::detail::extensive {
namespace {

constexpr std::uint64_t most_strategies = 2000;
constexpr std::uint64_t most_profiles = 100'000;

/// Stops counting beyond `most_strategies`.
std::uint64_t count_strategies(const ExtensiveForm& tree, const Sequences& sequences, Id player) {
  std::vector<std::uint64_t> ways(sequences.count(player), 1);  // to go on after each sequence
  for (const Id set : sequences.sets_of(player) | std::views::reverse) {
    std::uint64_t here = 0;
    for (std::size_t move = 0; move < tree.sets[set].moves.size(); ++move)
      here += ways[sequences.after(set, move)];
    ways[sequences.before(set)] = std::min(ways[sequences.before(set)] * here, most_strategies + 1);
  }
  return ways.front();
}

struct PureStrategy {
  std::string name;
  std::vector<bool> plays;  ///< by sequence
};

std::vector<PureStrategy> list_strategies(const ExtensiveForm& tree, const Sequences& sequences, Id player,
                                          Budget& budget) {
  std::vector<PureStrategy> strategies{{"", std::vector<bool>(sequences.count(player))}};
  strategies.front().plays[0] = true;
  for (const Id set : sequences.sets_of(player)) {
    const std::vector<std::string>& moves = tree.sets[set].moves;
    std::vector<PureStrategy> longer;
    for (PureStrategy& strategy : strategies) {
      budget.tick(1 + strategy.plays.size() / 256);
      if (!strategy.plays[sequences.before(set)]) {
        longer.push_back(std::move(strategy));
        continue;
      }
      for (std::size_t move = 0; move < moves.size(); ++move) {
        PureStrategy& next = longer.emplace_back(strategy);
        next.plays[sequences.after(set, move)] = true;
        if (moves.size() == 1) continue;
        next.name +=
            (next.name.empty() ? "" : "-") + (moves[move].empty() ? std::to_string(move + 1) : moves[move]);
      }
    }
    strategies = std::move(longer);
  }
  return strategies;
}

}  // namespace

Sequences::Sequences(const ExtensiveForm& tree, Budget& budget)
    : counts_(tree.players.size(), 1),
      sets_(counts_.size()),
      before_(tree.sets.size(), none),
      first_(tree.sets.size()) {
  const std::size_t players = counts_.size();
  budget.reserve(tree.nodes.size() * players * sizeof(Id));
  at_.resize(tree.nodes.size() * players);
  for (Id node = 0; node < tree.nodes.size(); ++node) {
    const Id set = tree.nodes[node].set;
    if (set == none) continue;
    const Id player = tree.sets[set].player;
    if (player != chance_player && before_[set] == none) {
      before_[set] = at(node, player);
      first_[set] = counts_[player];
      counts_[player] += static_cast<Id>(tree.sets[set].moves.size());
      sets_[player].push_back(set);
    } else if (player != chance_player && before_[set] != at(node, player)) {
      decline(
          "the game has imperfect recall: at '{}', {} has forgotten an earlier move or what was known then. "
          "Such "
          "a game may have no equilibrium in chances of moves",
          shortened(tree.sets[set].seen), shortened(tree.players[player]));
    }
    for (std::size_t move = 0; const Edge& edge : tree.edges_of(tree.nodes[node])) {
      std::copy_n(&at_[node * players], players, &at_[edge.to * players]);
      if (player != chance_player) at_[edge.to * players + player] = after(set, move++);
      budget.tick();
    }
  }
}

NormalForm reduced_normal_form(const ExtensiveForm& tree, Budget& budget) {
  const Sequences sequences(tree, budget);
  std::vector<std::vector<PureStrategy>> strategies;
  std::vector<NormalForm::Side> sides;
  std::uint64_t profiles = 1;
  for (Id player = 0; player < tree.players.size(); ++player) {
    const std::uint64_t count = count_strategies(tree, sequences, player);
    profiles *= count;
    if (count > most_strategies || profiles > most_profiles) {
      decline(
          "this needs the table of all pure strategies, and the tree is too large for one: the limits are {} "
          "strategies a player and {} cells",
          with_commas(most_strategies), with_commas(most_profiles));
    }
    sides.push_back({tree.players[player]});
    for (const PureStrategy& strategy :
         strategies.emplace_back(list_strategies(tree, sequences, player, budget)))
      sides.back().strategies.push_back(strategy.name.empty() ? "1" : strategy.name);
  }
  NormalForm table(std::move(sides));
  table.title = tree.title;
  for (std::size_t profile = 0; profile < table.profile_count(); ++profile) {
    Payoffs total(tree.players.size());
    for (std::vector<std::pair<Edge, Rational>> waiting{{Edge{0}, 1}}; !waiting.empty();) {
      const auto [arrival, chance] = waiting.back();
      waiting.pop_back();
      const Node& node = tree.nodes[arrival.to];
      add_to(total, tree.outcomes[arrival.outcome], chance);
      add_to(total, tree.outcomes[node.outcome], chance);
      const std::span<const Edge> edges = tree.edges_of(node);
      for (std::size_t move = 0; move < edges.size(); ++move) {
        const InformationSet& set = tree.sets[node.set];
        if (set.is_chance()) {
          waiting.emplace_back(edges[move], chance * set.chances[move]);
        } else if (strategies[set.player][table.strategy_in(profile, set.player)]
                       .plays[sequences.after(node.set, move)]) {
          waiting.emplace_back(edges[move], chance);
        }
      }
      budget.tick(4 + edges.size());
    }
    for (std::size_t player = 0; player < total.size(); ++player)
      table.payoff(profile, player) = total[player];
  }
  return table;
}

}  // namespace grundy::detail::extensive
