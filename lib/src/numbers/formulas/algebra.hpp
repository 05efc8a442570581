#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <grundy/rational_function.hpp>

#include "core/budget.hpp"
#include "numbers/formulas/polynomial.hpp"

// What solvers need of rational functions, beyond their arithmetic.
namespace grundy::detail {

/// Those of the numerator that depend on a letter, with their exponents.
[[nodiscard]] std::vector<std::pair<RationalFunction, std::int64_t>> factors_of(
    const RationalFunction& function, Polynomial::Factors kind);

/// Reports the work of making it, and gives that. Refuses one beyond `Limits::max_formula_digits`.
std::uint64_t count_formula(const RationalFunction& function, Budget& budget);

/// Calls `add` on pairs, then on pairs of those. One by one, a long polynomial would take the square of its
/// length.
template <class Add>
[[nodiscard]] RationalFunction balanced_sum(std::span<const RationalFunction> terms, const Add& add) {
  if (terms.size() <= 1) return terms.empty() ? RationalFunction() : terms.front();
  const std::size_t half = terms.size() / 2;
  return add(balanced_sum(terms.first(half), add), balanced_sum(terms.subspan(half), add));
}

/// Whether it may be the name of a letter.
[[nodiscard]] bool is_letter_name(std::string_view name);

struct FormulaHash {
  std::size_t operator()(const RationalFunction& function) const { return function.hash(); }
};

}  // namespace grundy::detail
