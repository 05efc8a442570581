#include "analysis/perfect.hpp"

#include <algorithm>

namespace grundy::detail {

std::size_t perfect_choice(Solver& solver, const Position& position, std::vector<Move>& moves,
                           std::uint64_t patience) {
  const bool has_values = objective_of(position).has_value();
  const auto mark = [&] { mark_best(solver, position, moves); };
  if (has_values || solver.result(position, moves.front().player.value_or(Player::left)) != Result::loss) {
    mark();
  } else if (!solver.budget().completes(patience, mark)) {
    return 0;
  }
  const std::vector<std::size_t> indices = safest_of_best(solver, moves);
  return has_values ? indices.front() : quickest_among(solver, moves, indices);
}

std::vector<std::size_t> safest_of_best(Solver& solver, std::span<const Move> moves) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].best) indices.push_back(i);
  }
  const Position& any = moves.front().results.front().to;
  if (indices.size() == 1 || objective_of(any) != Objective::win || features_of(any).solitaire)
    return indices;
  const auto risk = [&](std::size_t index) {
    const Player other = moves[index].player ? opponent(*moves[index].player) : Player::left;
    Rational chance;
    for (const Move::Result& result : moves[index].results)
      chance += result.chance * solver.estimate(result.to, Objective::win, other, !result.again, 0).value;
    return chance;
  };
  const Rational least = risk(std::ranges::min(indices, {}, risk));
  std::erase_if(indices, [&](std::size_t index) { return risk(index) > least; });
  return indices;
}

std::size_t quickest_among(Solver& solver, std::span<const Move> moves,
                           std::span<const std::size_t> indices) {
  std::vector<Move> best;
  for (const std::size_t index : indices) best.push_back(moves[index]);
  return indices[static_cast<std::size_t>(&quickest_of(solver, best) - best.data())];
}

std::size_t index_of(const Forecast& forecast, std::span<const Move> moves) {
  return static_cast<std::size_t>(std::ranges::find(moves, forecast.move, &Move::name) - moves.begin());
}

}  // namespace grundy::detail
