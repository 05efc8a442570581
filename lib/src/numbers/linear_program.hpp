#pragma once

#include <cstdint>
#include <vector>

#include <grundy/rational.hpp>

#include "core/budget.hpp"

namespace grundy::detail {

/// Maximise `objective` . x subject to `constraints`, where x >= 0 except for `free_variables`.
struct LinearProgram {
  struct Term {
    std::uint32_t variable;
    Rational coefficient;
  };
  enum class Relation : std::uint8_t { at_most, equal, at_least };
  struct Constraint {
    std::vector<Term> terms;  ///< In any order; terms of one variable add up.
    Relation relation = Relation::at_most;
    Rational bound;
  };

  std::vector<Rational> objective;  ///< One entry a variable.
  std::vector<Constraint> constraints;
  std::vector<std::uint32_t> free_variables;
  /// If not empty, a bounded objective that a canonical solution maximises among the optimal ones.
  std::vector<Rational> second_objective = {};
};

struct LinearSolution {
  enum class Status : std::uint8_t { optimal, infeasible, unbounded };

  Status status = Status::optimal;
  Rational value;
  std::vector<Rational> primal;
  /// A shadow price for each constraint: >= 0 for `at_most`, <= 0 for `at_least`. Where several sets of
  /// prices are optimal, this is any of them; solve the dual program to get a canonical one.
  std::vector<Rational> dual;
  std::uint64_t exact_pivots = 0;
  bool guided = false;  ///< Whether a floating simplex proposed the basis.
};

struct SimplexOptions {
  /// Among several optimal `primal`s, return a vertex that depends on the program alone, and not on the path
  /// to it. Costs a second solve; switch it off where only the value matters.
  bool canonical = true;
  /// Let COIN-OR Clp, if it is installed, propose the basis of a large program.
  bool guide = true;
};

/// Exact. An optimum is returned only when both it and its prices are feasible in exact arithmetic.
[[nodiscard]] LinearSolution maximise(const LinearProgram& program, Budget& budget,
                                      SimplexOptions options = {});

}  // namespace grundy::detail
