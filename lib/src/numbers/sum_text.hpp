#pragma once

#include <span>
#include <string>
#include <string_view>

#include <grundy/rational.hpp>

// Sums of products, written so that an expression reads them.
namespace grundy::detail {

/// Adds `coefficient` times `factor` to a sum that is being written out.
void add_term(std::string& sum, const Rational& coefficient, const std::string& factor);
[[nodiscard]] std::string or_zero(const std::string& sum);
/// Empty for the exponent 0.
[[nodiscard]] std::string power_text(std::string_view base, std::int64_t exponent);
[[nodiscard]] std::string product_text(const std::string& a, const std::string& b);
/// The constant comes first, in the coefficients and in the text.
[[nodiscard]] std::string polynomial_text(std::span<const Rational> coefficients, std::string_view variable);

}  // namespace grundy::detail
