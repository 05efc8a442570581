#include <vector>

#include <grundy/rational.hpp>

#include "baselines.hpp"

namespace baseline {

std::string scramble(std::size_t size) {
  using grundy::Rational;
  // Row i is the equation of square i + 1, times 6; the last column is its right-hand side.
  std::vector<std::vector<Rational>> rows(size, std::vector<Rational>(size + 1));
  for (std::size_t square = 1; square <= size; ++square) {
    std::vector<Rational>& row = rows[square - 1];
    row[square - 1] = row[size] = 6;
    if (square > 1) row[square - 2] -= 1;
    for (std::size_t face = 2; face <= 6; ++face)
      row[(face * square * square + 7 * square + face * face) % size] -= 1;
  }
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t row = pivot + 1; row < size; ++row) {
      const Rational factor = rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = pivot; column <= size && factor != 0; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  return (rows.back()[size] / rows.back()[size - 1]).text();
}

}  // namespace baseline
