#include "solve/play_lengths.hpp"

#include <algorithm>

#include "numbers/big.hpp"

namespace grundy::detail {
namespace {

using ByLength = std::vector<BigInt>;

/// `counts` keeps those of the graph's other nodes; it is empty where they are not yet known.
const ByLength& count_by_length(Graph& graph, Node root, std::vector<ByLength>& counts) {
  for (std::vector<Node> waiting{root}; !waiting.empty();) {
    const Node node = waiting.back();
    if (!graph.expanded(node)) graph.expand(node);
    counts.resize(graph.size());
    const std::size_t before = waiting.size();
    const auto is_open = [&](Node other) { return counts[other].empty(); };
    if (is_open(node)) std::ranges::copy_if(graph.targets(node), std::back_inserter(waiting), is_open);
    if (waiting.size() > before) continue;
    waiting.pop_back();
    if (!is_open(node)) continue;
    std::vector<Node> options(graph.targets(node).begin(), graph.targets(node).end());
    std::ranges::sort(options);
    options.erase(std::ranges::unique(options).begin(), options.end());
    ByLength own{options.empty() ? 1 : 0};
    for (const Node option : options) {
      const ByLength& after = counts[option];
      own.resize(std::max(own.size(), after.size() + 1));
      for (std::size_t moves = 0; moves < after.size(); ++moves) own[moves + 1] += after[moves];
      graph.budget().tick(after.size());
    }
    counts[node] = std::move(own);
  }
  return counts[root];
}

/// Plays of m and n moves can be shuffled together in (m + n choose n) ways.
ByLength shuffled_together(const ByLength& first, const ByLength& second, Budget& budget) {
  ByLength both(first.size() + second.size() - 1);
  for (std::size_t m = 0; m < first.size(); ++m) {
    BigInt ways = first[m];
    for (std::size_t n = 0; n < second.size() && !ways.is_zero(); ++n) {
      mpz_addmul(both[m + n].backend().data(), ways.backend().data(), second[n].backend().data());
      ways *= m + n + 1;
      mpz_divexact_ui(ways.backend().data(), ways.backend().data(), n + 1);
      budget.tick(2 + mpz_size(ways.backend().data()));
    }
  }
  return both;
}

}  // namespace

std::uint64_t LongestByParts::moves(Key key) {
  const auto sum_over = [&](std::span<const Key> parts) {
    std::uint64_t sum = 0;
    for (const Key part : parts) sum += longest_.at(part);
    return sum;
  };
  const auto finish = [&](Key part, const Parts& options) {
    std::uint64_t most = 0;
    for (std::size_t option = 0; option < options.option_count(); ++option)
      most = std::max(most, 1 + sum_over(options.keys_of(option)));
    longest_.emplace(part, most);
    budget_.hold(longest_.size());
    return true;
  };
  const std::vector<Key> parts = walk_.parts_of(key);
  for (const Key part : parts) walk_.visit(part, [&](Key other) { return longest_.contains(other); }, finish);
  return sum_over(parts);
}

std::vector<Rational> plays_by_length(std::span<const Factor> factors, Budget& budget) {
  std::unordered_map<const Graph*, std::vector<ByLength>> known;
  ByLength all{1};
  for (const auto& [graph, key] : factors)
    all = shuffled_together(all, count_by_length(*graph, graph->add(key), known[graph]), budget);
  std::vector<Rational> counts;
  counts.reserve(all.size());
  for (const BigInt& count : all) counts.push_back(to_rational(count));
  return counts;
}

}  // namespace grundy::detail
