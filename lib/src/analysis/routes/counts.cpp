// How many positions, and how many complete games.

#include <map>

#include "analysis/routes/route.hpp"
#include "solve/counting.hpp"
#include "solve/play_lengths.hpp"

namespace grundy::detail {

namespace {

/// The summands, each in as many factors as its rules know of.
std::vector<Position> factors_of(const Position& position) {
  std::vector<Position> factors;
  for (const Position& summand : summands_of(position)) {
    Rules& rules = rules_of(summand);
    const KernelHint* hint = rules.kernel_hint();
    const Key whole = Access::key(summand);
    for (const Key key : hint == nullptr ? std::vector{whole} : hint->factors(rules.packer(), whole))
      factors.push_back(sibling(summand, key));
  }
  return factors;
}

/// How many complete games have 0, 1, 2, ... moves. Nothing unless the position is a sum of impartial games
/// for which that is quicker than its graph.
std::optional<std::vector<Rational>> plays_of_each_length(Solver& solver, const Position& position) {
  const std::vector<Position> parts = factors_of(position);
  const auto is_tree = [](const Position& part) { return rules_of(part).traits().is_tree; };
  if (parts.size() < 2 || std::ranges::any_of(parts, is_tree)) return std::nullopt;
  // A move of a part costs its longest play here; in the graph, it costs the positions of all other parts.
  constexpr int graph_overhead = 8;
  std::vector<Factor> factors;
  std::vector<Rational> costs;
  Rational positions = 1;
  for (const Position& part : parts) {
    const Longest longest = longest_play({solver, part});
    if (!longest) return std::nullopt;
    const Rational own = solver.position_count(part);
    positions *= own;
    costs.push_back(own * *longest);
    factors.push_back({&solver.workspace(part).exact_graph(), Access::key(part)});
  }
  if (std::ranges::max(costs) > graph_overhead * positions) return std::nullopt;
  return plays_by_length(factors, solver.budget());
}

/// One for each ending that is asked about.
struct PlayCounters : std::map<std::optional<Result>, PlayCounter> {};

}  // namespace

std::optional<Rational> plays_without_draws(const Query& query) {
  return query.ending == Result::draw ? std::optional<Rational>(0) : std::nullopt;
}

std::optional<Rational> plays_of_sum(const Query& query) {
  const std::optional<std::vector<Rational>> counts = plays_of_each_length(query.solver, query.position);
  if (!counts) return std::nullopt;
  Rational total;
  for (std::size_t moves = 0; moves < counts->size(); ++moves) {
    const Result ending = (moves % 2 == 1) != query.misere() ? Result::win : Result::loss;
    if (query.ending.value_or(ending) == ending) total += (*counts)[moves];
  }
  return total;
}

std::optional<Longest> longest_of_sum(const Query& query) {
  Rational total;
  for (const Position& summand : summands_of(query.position)) {
    const Longest moves = longest_play({query.solver, summand});
    if (!moves) return std::make_optional<Longest>();
    total += *moves;
  }
  return Longest(total);
}

std::optional<Longest> longest_by_parts(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  return Longest(
      query.workspace().parts().get<LongestByParts>(query.rules(), query.budget()).moves(query.key()));
}

std::optional<Longest> longest_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  Workspace& space = query.workspace();
  const std::optional<std::uint32_t> moves =
      space.parts().get<LongestPlay>(space.graph()).moves(query.key(), query.player);
  return moves ? Longest(*moves) : Longest();
}

std::optional<Rational> positions_of_sum(const Query& query) {
  const std::vector<Position> factors = factors_of(query.position);
  if (factors.size() < 2) return std::nullopt;
  Rational product = 1;
  for (const Position& factor : factors) product *= query.solver.position_count(factor);
  return product;
}

std::optional<Rational> positions_by_kernel(const Query& query) {
  return query.workspace().kernel().position_count(query.key());
}

std::optional<Rational> positions_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  return count_positions(query.workspace().exact_graph(), query.key());
}

std::optional<Rational> plays_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  Workspace& space = query.workspace();
  std::optional<PlayCounter::Wanted> wanted;
  if (query.ending) wanted = {*query.ending, query.misere()};
  PlayCounter& counter =
      space.parts().get<PlayCounters>().try_emplace(query.ending, space.exact_graph(), wanted).first->second;
  Rational total;
  for (const Player first : query.solver.movers(query.position)) total += counter.plays(query.key(), first);
  return total;
}

}  // namespace grundy::detail
