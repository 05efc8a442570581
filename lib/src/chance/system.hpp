#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "graph/components.hpp"
#include "numbers/big.hpp"

namespace grundy::detail {

/// The optimality equations of one strongly connected set of states, in integers. What lies outside the
/// set is already valued, and folded into constants:
///
///     value(state)  = sum over its rolls of  weight * (the best worth of a choice) / total weight
///     worth(choice) = (constant + sum over its terms of  weight * value(term.state)) / total weight
///
/// An ending is a roll with one choice and no terms. Play that never leaves is worth nothing further.
struct System {
  struct Term {
    std::uint32_t state;
    std::int64_t weight;
  };
  struct Choice {
    BigInt constant;
    std::int64_t total = 1;
    std::uint32_t first_term = 0;
    std::uint32_t end_term = 0;
    std::uint32_t roll = 0;
    bool leaves = false;  ///< some of its weight leads out of the set
    bool gains = false;   ///< it collects something, which matters if it is repeated for ever
  };
  struct Roll {
    std::int64_t weight;
    std::uint32_t state;
    std::uint32_t first_choice;
    std::uint32_t end_choice;
  };
  struct State {
    std::int64_t total = 0;
    std::uint32_t first_roll = 0;
    std::uint32_t end_roll = 0;
    bool maximises = true;
  };

  std::vector<State> states;
  std::vector<Roll> rolls;
  std::vector<Choice> choices;
  std::vector<Term> terms;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(states.size()); }
  [[nodiscard]] auto rolls_of(std::uint32_t state) const {
    return std::views::iota(states[state].first_roll, states[state].end_roll);
  }
  [[nodiscard]] auto choices_of(std::uint32_t roll) const {
    return std::views::iota(rolls[roll].first_choice, rolls[roll].end_choice);
  }
  [[nodiscard]] std::span<const Term> terms_of(std::uint32_t choice) const {
    return {terms.data() + choices[choice].first_term, terms.data() + choices[choice].end_term};
  }
  [[nodiscard]] bool maximises(std::uint32_t roll) const { return states[rolls[roll].state].maximises; }

  /// For each state, the choices that have a term for it.
  [[nodiscard]] Lists choices_into() const {
    return {size(), [&](const auto& add) {
              for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
                for (const Term& term : terms_of(choice)) add(term.state, choice);
              }
            }};
  }
};

/// The choice made after each roll.
using Policy = std::vector<std::uint32_t>;

/// Fractions with one positive denominator.
struct Fractions {
  std::vector<BigInt> numerators;
  BigInt denominator = 1;
};

/// `sum += factor * weight`, without a temporary.
inline void add_product(BigInt& sum, const BigInt& factor, std::int64_t weight) {
  mpz_addmul_ui(sum.backend().data(), factor.backend().data(), static_cast<std::uint64_t>(weight));
}

[[nodiscard]] inline std::size_t bits_in(const BigInt& number) {
  return mpz_sizeinbase(number.backend().data(), 2);
}

/// `number` / 2^`shift`, which stays within a double's range where `number` alone would not.
[[nodiscard]] inline double scaled_down(const BigInt& number, std::int64_t shift) {
  long exponent = 0;  // NOLINT(google-runtime-int): GMP's type
  const double mantissa = mpz_get_d_2exp(&exponent, number.backend().data());
  return std::ldexp(mantissa, static_cast<int>(std::clamp<std::int64_t>(exponent - shift, -4000, 4000)));
}

/// `value` * 2^`exponent`, rounded down to a whole number.
[[nodiscard]] inline BigInt times_power_of_two(double value, std::int64_t exponent) {
  constexpr int kept_bits = 60;
  int own_exponent = 0;
  const BigInt mantissa(static_cast<std::int64_t>(std::ldexp(std::frexp(value, &own_exponent), kept_bits)));
  const std::int64_t shift = exponent + own_exponent - kept_bits;
  return shift >= 0 ? mantissa << shift : mantissa >> -shift;
}

}  // namespace grundy::detail
