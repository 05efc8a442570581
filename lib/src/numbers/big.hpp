#pragma once

#include <boost/multiprecision/gmp.hpp>

#include <grundy/rational.hpp>

// Boost's types, for loops that must not reduce a fraction at every step. Slow to compile: prefer `Rational`.
namespace grundy::detail {

using BigInt = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

[[nodiscard]] BigInt big_numerator(const Rational& value);
[[nodiscard]] Rational to_rational(const BigInt& numerator, const BigInt& denominator = 1);

}  // namespace grundy::detail
