#include "chance/factors.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/SparseLU>

namespace grundy::detail {

struct Factors::Lu {
  Eigen::SparseLU<Eigen::SparseMatrix<double>> lu;
};

Factors::Factors(const Matrix<double>& matrix) : lu_(std::make_unique<Lu>()) {
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(matrix.entries.size());
  for (std::uint32_t row = 0; row < matrix.size(); ++row) {
    for (const auto& [column, value] : matrix.row(row)) entries.emplace_back(row, column, value);
  }
  Eigen::SparseMatrix<double> sparse(matrix.size(), matrix.size());
  sparse.setFromTriplets(entries.begin(), entries.end());
  lu_->lu.compute(sparse);
}

Factors::Factors(Factors&&) noexcept = default;
Factors& Factors::operator=(Factors&&) noexcept = default;
Factors::~Factors() = default;

std::optional<std::vector<double>> Factors::solve(const std::vector<double>& right) const {
  if (lu_->lu.info() != Eigen::Success) return std::nullopt;
  const Eigen::VectorXd solution =
      lu_->lu.solve(Eigen::Map<const Eigen::VectorXd>(right.data(), std::ssize(right)));
  if (!solution.allFinite()) return std::nullopt;
  return std::vector<double>(solution.begin(), solution.end());
}

}  // namespace grundy::detail
