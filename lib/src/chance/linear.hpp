#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "chance/system.hpp"
#include "core/budget.hpp"

namespace grundy::detail {

/// A square sparse matrix. In each row the diagonal comes first, and no column comes twice.
template <class Number>
struct Matrix {
  struct Entry {
    std::uint32_t column;
    Number value;
  };
  std::vector<Entry> entries;
  std::vector<std::size_t> starts{0};

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts.size() - 1); }
  [[nodiscard]] std::span<const Entry> row(std::size_t index) const {
    return {entries.data() + starts[index], entries.data() + starts[index + 1]};
  }
};

/// An LU factorisation in doubles, by Eigen. Its answers guide a search; none is trusted.
class Factors {
 public:
  explicit Factors(const Matrix<double>& matrix);
  Factors(Factors&&) noexcept;
  Factors& operator=(Factors&&) noexcept;
  ~Factors();

  /// Nothing if the matrix is singular as far as doubles can tell.
  [[nodiscard]] std::optional<std::vector<double>> solve(const std::vector<double>& right) const;

 private:
  struct Lu;
  std::unique_ptr<Lu> lu_;
};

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
