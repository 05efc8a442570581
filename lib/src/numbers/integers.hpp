#pragma once

#include <cstdint>

#include <grundy/rational.hpp>

// Number theory on `Rational`s. Arguments named like integers must be integers.
namespace grundy::detail {

[[nodiscard]] Rational absolute(const Rational& value);
[[nodiscard]] Rational ceiling(const Rational& value);
[[nodiscard]] Rational power(const Rational& base, std::int64_t exponent);
[[nodiscard]] Rational greatest_common_divisor(const Rational& m, const Rational& n);
[[nodiscard]] Rational least_common_multiple(const Rational& m, const Rational& n);
/// The floor of the square root of `n` >= 0.
[[nodiscard]] Rational integer_root(const Rational& n);
[[nodiscard]] Rational binomial(const Rational& n, std::uint64_t k);
[[nodiscard]] Rational exclusive_or(const Rational& m, const Rational& n);
/// The bits in the longer of numerator and denominator.
[[nodiscard]] std::uint64_t bit_length(const Rational& value);
/// True if the denominator is a power of two.
[[nodiscard]] bool is_dyadic(const Rational& value);
/// The exact value of a finite double.
[[nodiscard]] Rational exactly(double value);

}  // namespace grundy::detail
