#include "query/perfect.hpp"

#include "query/quantities.hpp"

namespace grundy::detail {

std::size_t perfect_choice(Solver& solver, const Position& position, std::vector<Move>& moves,
                           std::uint64_t patience) {
  const bool has_worths = objective_of(position).has_value();
  const auto mark = [&] { return mark_best(solver, position, moves), true; };
  if (has_worths || solver.result(position, moves.front().player.value_or(Player::left)) != Result::loss) {
    mark();
  } else if (!solver.budget().attempt(patience, mark)) {
    return 0;
  }
  std::vector<Move> best;
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].best) best.push_back(moves[i]), indices.push_back(i);
  }
  return indices[has_worths ? 0 : static_cast<std::size_t>(&quickest_of(solver, best) - best.data())];
}

std::size_t index_of(const Forecast& forecast, std::span<const Move> moves) {
  return static_cast<std::size_t>(std::ranges::find(moves, forecast.move, &Move::name) - moves.begin());
}

}  // namespace grundy::detail
