#include "play/dice.hpp"

#include <numeric>

namespace grundy::detail {

std::size_t Dice::pick(std::span<const Rational> weights) {
  if (weights.size() == 1) return 0;
  Rational mark =
      std::accumulate(weights.begin(), weights.end(), Rational()) * engine_() / (Rational(UINT64_MAX) + 1);
  std::size_t index = 0;
  while (mark >= weights[index]) mark -= weights[index++];
  return index;
}

Choices Dice::roll(Choices all) {
  const std::vector<std::span<Move>> rolls = by_roll(all.moves);
  std::vector<Rational> chances;
  chances.reserve(rolls.size() + all.ends.size());
  for (const std::span<Move> moves : rolls) chances.push_back(moves.front().roll_chance);
  for (const Choices::End& end : all.ends) chances.push_back(end.chance);
  const std::size_t index = pick(chances);
  if (index >= rolls.size()) return {.ends = {all.ends[index - rolls.size()]}};
  return {.moves = {std::move_iterator(rolls[index].begin()), std::move_iterator(rolls[index].end())}};
}

const Move::Result& Dice::resolve(const Move& move) {
  std::vector<Rational> chances;
  chances.reserve(move.results.size());
  for (const Move::Result& result : move.results) chances.push_back(result.chance);
  return move.results[pick(chances)];
}

}  // namespace grundy::detail
