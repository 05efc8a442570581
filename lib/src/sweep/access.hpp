#pragma once

#include <span>

#include <grundy/sweep.hpp>

#include "sweep/expression.hpp"

namespace grundy::detail {

/// The library's door to the insides of `Sweep` and `Formula`.
struct SweepAccess {
  /// Parses an expression over the sweep's variables, and counts those in it as used.
  [[nodiscard]] static Expression expression_over(const Sweep& sweep, std::string_view text);
  [[nodiscard]] static const Expression& expression(const Formula& formula) { return *formula.expression_; }
};

/// Remarks on the settings that these expressions have no use for. They are exact, though a result may be
/// `rounded`.
void remark_on_tests(Solver& solver, std::span<const Expression* const> expressions, bool rounded);

}  // namespace grundy::detail
