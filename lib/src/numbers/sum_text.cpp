#include "numbers/sum_text.hpp"

#include "core/text.hpp"
#include "numbers/integers.hpp"

namespace grundy::detail {

void add_term(std::string& sum, const Rational& coefficient, const std::string& factor) {
  if (coefficient == 0) return;
  sum += sum.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
  const Rational size = absolute(coefficient);
  sum += factor.empty() ? size.text() : size == 1 ? factor : size.text() + "*" + factor;
}

std::string or_zero(const std::string& sum) { return sum.empty() ? "0" : sum; }

std::string power_text(std::string_view base, std::int64_t exponent) {
  return exponent == 0 ? "" : exponent == 1 ? std::string(base) : fmt::format("{}^{}", base, exponent);
}

std::string product_text(const std::string& a, const std::string& b) {
  return a.empty() || b.empty() ? a + b : a + "*" + b;
}

std::string polynomial_text(std::span<const Rational> coefficients, std::string_view variable) {
  std::string sum;
  for (std::int64_t exponent = 0; const Rational& coefficient : coefficients)
    add_term(sum, coefficient, power_text(variable, exponent++));
  return or_zero(sum);
}

}  // namespace grundy::detail
