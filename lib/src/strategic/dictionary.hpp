#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "numbers/big.hpp"

namespace grundy::detail {

/// A simplex dictionary under integer pivoting. Row i says
///   determinant * basic(i) = at(i, 0) - sum over j >= 1 of at(i, j) * cobasic(j),
/// and row 0 is the objective. Entries are 128-bit words while they fit, and GMP's integers while they do
/// not.
class Dictionary {
 public:
  using Indices = std::span<const std::size_t>;

  Dictionary() = default;
  /// `entries` go row by row, and the determinant is 1. The variable of column j is j - 1, and those of the
  /// rows follow.
  Dictionary(std::size_t rows, std::size_t columns, std::vector<BigInt> entries);

  [[nodiscard]] std::size_t rows() const { return basic_.size(); }
  [[nodiscard]] std::size_t columns() const { return cobasic_.size(); }
  [[nodiscard]] std::size_t basic(std::size_t row) const { return basic_[row]; }
  [[nodiscard]] std::size_t cobasic(std::size_t column) const { return cobasic_[column]; }
  [[nodiscard]] bool is_in_words() const { return big_.empty(); }

  [[nodiscard]] BigInt at(std::size_t row, std::size_t column) const {
    return entry(row * columns() + column);
  }
  [[nodiscard]] int sign(std::size_t row, std::size_t column) const { return sign(row * columns() + column); }
  [[nodiscard]] int determinant_sign() const { return sign(rows() * columns()); }
  /// The sign of at(top, left) * at(bottom, right) - at(top, right) * at(bottom, left).
  [[nodiscard]] int minor_sign(std::size_t top, std::size_t bottom, std::size_t left,
                               std::size_t right) const {
    const std::size_t upper = top * columns();
    const std::size_t lower = bottom * columns();
    const double falling = rough_[upper + left] * rough_[lower + right];
    const double rising = rough_[upper + right] * rough_[lower + left];
    if (std::abs(falling - rising) > std::abs(falling) * tolerance) return falling > rising ? 1 : -1;
    return close_minor_sign(upper + left, lower + right, upper + right, lower + left);
  }

  /// Becomes `from`, another dictionary, after the variables of a row and a column have changed places.
  void assign_pivoted(const Dictionary& from, std::size_t row, std::size_t column);
  /// Becomes the listed rows and columns of `from`, another dictionary. Both lists begin with 0.
  void assign_part(const Dictionary& from, Indices kept_rows, Indices kept_columns);
  /// The objective becomes: minimise the sum of the basic variables of these rows.
  void minimise_rows(Indices summed);
  /// The objective becomes: minimise the sum of the cobasic variables.
  void minimise_cobasis();

 private:
  __extension__ using Word = __int128;
  /// Far above the rounding error of a product of two entries of `rough_`.
  static constexpr double tolerance = 0x1p-44;

  [[nodiscard]] int sign(std::size_t index) const {
    if (!is_in_words()) return big_[index].sign();
    return static_cast<int>(rough_[index] > 0) - static_cast<int>(rough_[index] < 0);
  }
  [[nodiscard]] BigInt entry(std::size_t index) const;
  [[nodiscard]] std::vector<BigInt> entries() const;
  [[nodiscard]] int close_minor_sign(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const;
  [[nodiscard]] bool pivot_in_words(const Dictionary& from, std::size_t row, std::size_t column);
  void pivot_in_big(const Dictionary& from, std::size_t row, std::size_t column);
  void store(std::vector<BigInt> entries);
  void round_words();

  std::vector<std::size_t> basic_;    // place 0 is unused
  std::vector<std::size_t> cobasic_;  // likewise
  // The entries, and after them the determinant.
  std::vector<Word> words_;
  std::vector<BigInt> big_;
  std::vector<double> rough_;  // NaN where a product might overflow
  double largest_ = 0;         // no word is larger
};

}  // namespace grundy::detail
