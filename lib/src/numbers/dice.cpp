#include "numbers/dice.hpp"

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

}  // namespace grundy::detail
