// How many positions, and how many complete games.
#include "analysis/routes/route.hpp"
#include "solve/counting.hpp"

namespace grundy::detail {

std::optional<Rational> positions_of_sum(const Query& query) {
  Rational product = 1;
  for (const Position& summand : summands_of(query.position)) product *= query.solver.position_count(summand);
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
  auto& counter = space.parts().get<PlayCounter>(space.exact_graph());
  Rational total;
  for (const Player first : query.solver.movers(query.position)) total += counter.plays(query.key(), first);
  return total;
}

}  // namespace grundy::detail
