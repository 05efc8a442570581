#pragma once

#include <cstdint>
#include <span>

#include <boost/random/mersenne_twister.hpp>

#include <grundy/rational.hpp>

#include "core/hash.hpp"

namespace grundy::detail {

/// Seeded draws that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  [[nodiscard]] std::size_t below(std::size_t count) { return count == 1 ? 0 : engine_() % count; }
  /// An index, with a chance in proportion to its weight.
  [[nodiscard]] std::size_t pick(std::span<const Rational> weights);
  /// The same index, sooner.
  [[nodiscard]] std::size_t pick(std::span<const std::int64_t> weights);

  /// The same again, where all weights are 1 and there are at least two.
  [[nodiscard]] std::size_t pick_evenly(std::size_t count) {
    return static_cast<std::size_t>(scale_to(engine_(), count));
  }

 private:
  boost::random::mt19937_64 engine_;  // the standard one's numbers, without its unpredictable branch
};

}  // namespace grundy::detail
