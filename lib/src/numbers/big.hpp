#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <boost/multiprecision/gmp.hpp>

#include <grundy/rational.hpp>

// Boost's types, for loops that must not reduce a fraction at every step. Slow to compile: prefer `Rational`.
namespace grundy::detail {

using BigInt = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

[[nodiscard]] BigInt big_numerator(const Rational& value);
[[nodiscard]] Rational to_rational(const BigInt& numerator, const BigInt& denominator = 1);

/// `sum += whole`, without a temporary.
void add_whole(BigInt& sum, const Rational& whole);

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

[[nodiscard]] inline std::int64_t signed_bits(const BigInt& number) {
  return static_cast<std::int64_t>(bits_in(number));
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
