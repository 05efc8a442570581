#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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
  Factors(const Matrix<double>& matrix, Budget& budget);
  Factors(Factors&&) noexcept;
  Factors& operator=(Factors&&) noexcept;
  ~Factors();

  /// Nothing if the matrix is singular as far as doubles can tell.
  [[nodiscard]] std::optional<std::vector<double>> solve(const std::vector<double>& right) const;

 private:
  struct Lu;
  std::unique_ptr<Lu> lu_;
};

}  // namespace grundy::detail
