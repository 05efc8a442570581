#pragma once

#include <optional>
#include <vector>

#include "chance/factors.hpp"
#include "chance/system.hpp"
#include "core/budget.hpp"

namespace grundy::detail {

/// Solves `matrix` x = `right` exactly; the matrix is that of a Markov chain which ends, up to row scaling.
/// Refuses with `LimitError` if the denominator has more digits than the budget allows.
[[nodiscard]] Fractions solve_exactly(const Matrix<BigInt>& matrix, const std::vector<BigInt>& right,
                                      Budget& budget);

/// The fast way: one factorisation in doubles, refined until the fractions can be recognised, then checked.
/// Nothing if doubles are too coarse for the matrix.
[[nodiscard]] std::optional<Fractions> solve_by_lifting(const Matrix<BigInt>& matrix,
                                                        const std::vector<BigInt>& right, Budget& budget);
/// The slow, sure way: Gaussian elimination in fractions.
[[nodiscard]] Fractions solve_by_elimination(const Matrix<BigInt>& matrix, const std::vector<BigInt>& right,
                                             Budget& budget);

/// Refuses a denominator of `bits` bits if it passes the limit on exact fractions.
void check_fraction_size(std::size_t bits, const Budget& budget);

}  // namespace grundy::detail
