#include "strategic/extensive/pruning.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace grundy::detail::extensive {
namespace {

/// The least and the greatest payoff that can follow, each by its rank among all payoffs.
struct RankRange {
  std::int64_t worst;
  std::int64_t best;
};

/// Filled in for the ends of play.
std::vector<RankRange> rank_endings(const ExtensiveForm& tree, Id payee) {
  std::vector<Rational> paid(tree.nodes.size());
  std::map<Rational, std::int64_t> ranks;
  for (Id index = 0; index < tree.nodes.size(); ++index) {
    const Node& node = tree.nodes[index];
    if (node.outcome != 0) paid[index] += tree.outcomes[node.outcome][payee];
    if (node.set == none) ranks[paid[index]];
    for (const Edge& edge : tree.edges_of(node))
      paid[edge.to] = edge.outcome == 0 ? paid[index] : paid[index] + tree.outcomes[edge.outcome][payee];
  }
  for (std::int64_t next = 0; auto& [payoff, rank] : ranks) rank = next++;
  std::vector<RankRange> ranges(tree.nodes.size());
  for (Id index = 0; index < tree.nodes.size(); ++index) {
    if (tree.nodes[index].set == none) ranges[index].worst = ranges[index].best = ranks[paid[index]];
  }
  return ranges;
}

class Pruner {
 public:
  Pruner(const ExtensiveForm& tree, Id payee, Budget& budget)
      : tree_(tree),
        payee_(payee),
        budget_(budget),
        pruning_(nothing_pruned(tree)),
        ranges_(rank_endings(tree, payee)) {}

  Pruning prune() {
    for (bool changed = true; changed;) {
      const std::vector<Id> live = live_nodes();
      budget_.tick(4 * live.size());
      for (const Id node : live | std::views::reverse) bound(node);
      const Lists members(tree_.sets.size(), [&](const auto& add) {
        for (const Id node : live) add(tree_.nodes[node].set, node);
      });
      changed = false;
      for (Id set = 0; set < tree_.sets.size(); ++set) {
        pruning_.reached[set] = !members[set].empty();
        if (pruning_.reached[set] && !tree_.sets[set].is_chance() && prune_set(set, members[set]))
          changed = true;
      }
    }
    return std::move(pruning_);
  }

 private:
  template <class Visit>
  void each_child(Id index, const Visit& visit) const {
    const Node& node = tree_.nodes[index];
    for (std::size_t move = 0; const Edge& edge : tree_.edges_of(node)) {
      if (pruning_.allowed[node.set][move++]) visit(edge.to);
    }
  }

  /// The inner nodes that allowed moves reach, parents first.
  [[nodiscard]] std::vector<Id> live_nodes() const {
    std::vector<Id> live;
    const auto add = [&](Id node) {
      if (tree_.nodes[node].set != none) live.push_back(node);
    };
    add(0);
    for (std::size_t next = 0; next < live.size();) each_child(live[next++], add);
    return live;
  }

  void bound(Id node) {
    RankRange range{INT64_MAX, INT64_MIN};
    each_child(node, [&](Id child) {
      range = {std::min(range.worst, ranges_[child].worst), std::max(range.best, ranges_[child].best)};
    });
    ranges_[node] = range;
  }

  /// Compares each move with the safest one.
  bool prune_set(Id set, std::span<const Id> nodes) {
    std::vector<bool>& allowed = pruning_.allowed[set];
    const auto prospect = [&](Id node, std::size_t move) {
      const RankRange range = ranges_[tree_.edges[tree_.nodes[node].first_edge + move].to];
      return tree_.sets[set].player == payee_ ? range : RankRange{-range.best, -range.worst};
    };
    std::size_t safest = 0;
    std::pair<std::int64_t, std::int64_t> greatest(INT64_MIN, 0);
    for (std::size_t move = 0; move < allowed.size(); ++move) {
      if (!allowed[move]) continue;
      std::pair<std::int64_t, std::int64_t> sums;
      for (const Id node : nodes)
        sums = {sums.first + prospect(node, move).worst, sums.second + prospect(node, move).best};
      if (sums > greatest) safest = move;
      greatest = std::max(greatest, sums);
    }
    bool changed = false;
    for (std::size_t move = 0; move < allowed.size(); ++move) {
      const auto is_no_better = [&](Id node) {
        return prospect(node, move).best <= prospect(node, safest).worst;
      };
      if (move == safest || !allowed[move] || !std::ranges::all_of(nodes, is_no_better)) continue;
      allowed[move] = false;
      changed = true;
    }
    return changed;
  }

  const ExtensiveForm& tree_;
  Id payee_;
  Budget& budget_;
  Pruning pruning_;
  std::vector<RankRange> ranges_;  // by node
};

}  // namespace

Pruning nothing_pruned(const ExtensiveForm& tree) {
  Pruning pruning{.reached = std::vector<bool>(tree.sets.size(), true)};
  for (const InformationSet& set : tree.sets) pruning.allowed.emplace_back(set.moves.size(), true);
  return pruning;
}

Pruning prune_dominated_moves(const ExtensiveForm& tree, Id payee, Budget& budget) {
  budget.reserve(tree.nodes.size() * (sizeof(Rational) + sizeof(RankRange)));
  return Pruner(tree, payee, budget).prune();
}

}  // namespace grundy::detail::extensive
