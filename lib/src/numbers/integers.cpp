#include "numbers/integers.hpp"

#include <algorithm>
#include <cmath>

#include "numbers/big.hpp"

namespace grundy::detail {

Rational absolute(const Rational& value) { return value.sign() < 0 ? -value : value; }

Rational ceiling(const Rational& value) { return -(-value).floor(); }

Rational power(const Rational& base, std::int64_t exponent) {
  const auto raised = [&](const Rational& n) {
    BigInt result = big_numerator(n);
    mpz_pow_ui(result.backend().data(), result.backend().data(),
               static_cast<std::uint64_t>(std::abs(exponent)));
    return result;
  };
  const BigInt top = raised(base);
  const BigInt bottom = raised(base.denominator());
  return exponent >= 0 ? to_rational(top, bottom) : to_rational(bottom, top);
}

Rational greatest_common_divisor(const Rational& m, const Rational& n) {
  return to_rational(gcd(big_numerator(m), big_numerator(n)));
}

Rational least_common_multiple(const Rational& m, const Rational& n) {
  return to_rational(lcm(big_numerator(m), big_numerator(n)));
}

Rational integer_root(const Rational& n) { return to_rational(sqrt(big_numerator(n))); }

Rational binomial(const Rational& n, std::uint64_t k) {
  BigInt result;
  mpz_bin_ui(result.backend().data(), big_numerator(n).backend().data(), k);
  return to_rational(result);
}

Rational exclusive_or(const Rational& m, const Rational& n) {
  if (const auto a = m.to_int64(), b = n.to_int64(); a && b) return *a ^ *b;
  return to_rational(big_numerator(m) ^ big_numerator(n));
}

std::uint64_t bit_length(const Rational& value) {
  return std::max(bits_in(big_numerator(value)), bits_in(big_numerator(value.denominator())));
}

bool is_dyadic(const Rational& value) {
  return mpz_popcount(big_numerator(value.denominator()).backend().data()) == 1;
}

Rational exactly(double value) {
  constexpr int mantissa_bits = 53;
  int exponent = 0;
  const auto mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent), mantissa_bits));
  return mantissa * power(2, exponent - mantissa_bits);
}

}  // namespace grundy::detail
