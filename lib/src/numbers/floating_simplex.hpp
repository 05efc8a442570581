#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "numbers/sparse_lu.hpp"

namespace grundy::detail {

/// The values that a variable of a linear program may take.
enum class Domain : std::uint8_t { nonnegative, free, zero };

/// Maximise `objective` . x where `columns` x + slacks = `right`, in doubles of size at most 1.
/// Variables are numbered with the slacks last.
struct FloatingProgram {
  std::vector<SparseVector<double>> columns;
  std::vector<double> right;
  std::vector<double> objective;
  std::vector<Domain> domains;
};

/// Whether COIN-OR Clp is installed. It is loaded on first use, since it brings LAPACK with it, and loading
/// those takes longer than most commands do.
[[nodiscard]] bool has_floating_simplex();

/// The variables of a basis that looks optimal to Clp, which starts from the feasible basis `start` unless
/// that is empty. Nothing about the result can be trusted, not even its size.
[[nodiscard]] std::vector<std::uint32_t> propose_basis(const FloatingProgram& program,
                                                       const std::vector<std::uint32_t>& start,
                                                       Budget& budget);

}  // namespace grundy::detail
