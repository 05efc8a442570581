#include "chance/factors.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/SparseLU>

#include "core/machine.hpp"

namespace grundy::detail {

/// Not Eigen's usual `int`, so that what is specialised below stays apart from a program's own use of Eigen.
using FactorIndex = long long;  // NOLINT(google-runtime-int)
using SparseDoubles = Eigen::SparseMatrix<double, Eigen::ColMajor, FactorIndex>;

namespace {

Budget*& budget_of_factorisation() {
  thread_local Budget* budget =
      nullptr;  // NOLINT(*-avoid-non-const-global-variables): Eigen passes no context
  return budget;
}

/// Does the work of `SparseLUImpl::expand`, which makes room for fill-in without any bound, and frees a block
/// twice if an allocation fails.
template <class Vector>
Eigen::Index expand_within_budget(Vector& vector, Eigen::Index& length, Eigen::Index used, bool keeps_length,
                                  Eigen::Index& expansions) {
  // Eigen begins with room for twenty times the matrix, which would count against the limit.
  Eigen::Index wanted = length;
  if (!keeps_length) wanted = expansions == 0 ? length / 8 + 64 : length + length / 2 + 1;
  budget_of_factorisation()->check();
  budget_of_factorisation()->reserve(static_cast<std::uint64_t>(wanted) * sizeof(typename Vector::Scalar));
  Vector grown(wanted);
  grown.head(used) = vector.head(used);
  vector.swap(grown);
  length = wanted;
  if (expansions != 0) ++expansions;
  return 0;
}

}  // namespace
}  // namespace grundy::detail

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
template <>
template <>
Eigen::Index Eigen::internal::SparseLUImpl<double, grundy::detail::FactorIndex>::expand(
    ScalarVector& vector, Index& length, Index used, Index keeps_length, Index& expansions) {
  return grundy::detail::expand_within_budget(vector, length, used, keeps_length != 0, expansions);
}
template <>
template <>
Eigen::Index Eigen::internal::SparseLUImpl<double, grundy::detail::FactorIndex>::expand(
    IndexVector& vector, Index& length, Index used, Index keeps_length, Index& expansions) {
  return grundy::detail::expand_within_budget(vector, length, used, keeps_length != 0, expansions);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace grundy::detail {

struct Factors::Lu {
  Eigen::SparseLU<SparseDoubles, Eigen::COLAMDOrdering<FactorIndex>> lu;
};

Factors::Factors(const Matrix<double>& matrix, Budget& budget) : lu_(std::make_unique<Lu>()) {
  // Copies of the matrix, and the work space of its ordering and of one panel of columns.
  budget.reserve(96 * std::uint64_t{matrix.entries.size()} + 640 * std::uint64_t{matrix.size()});
  budget_of_factorisation() = &budget;
  const Finally forget([] { budget_of_factorisation() = nullptr; });
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(matrix.entries.size());
  for (std::uint32_t row = 0; row < matrix.size(); ++row) {
    for (const auto& [column, value] : matrix.row(row)) entries.emplace_back(row, column, value);
  }
  SparseDoubles sparse(matrix.size(), matrix.size());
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
