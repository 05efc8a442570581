#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <span>

#include <grundy/rational.hpp>

namespace grundy::detail {

/// Seeded draws that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  [[nodiscard]] std::size_t below(std::size_t count) { return count == 1 ? 0 : engine_() % count; }

  /// A fraction from 0 up to 1.
  [[nodiscard]] Rational luck() { return Rational(engine_()) / (Rational(UINT64_MAX) + 1); }

  /// An index, with a chance in proportion to its weight.
  [[nodiscard]] std::size_t pick(std::span<const Rational> weights) {
    if (weights.size() == 1) return 0;
    Rational mark = std::accumulate(weights.begin(), weights.end(), Rational()) * luck();
    std::size_t index = 0;
    while (mark >= weights[index]) mark -= weights[index++];
    return index;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace grundy::detail
