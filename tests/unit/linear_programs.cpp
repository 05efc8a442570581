#include <algorithm>
#include <map>

#include "numbers/linear_program.hpp"
#include "support/testing.hpp"

namespace linear_programs {

using grundy::Rational;
using grundy::detail::Budget;
using grundy::detail::LinearProgram;
using grundy::detail::LinearSolution;
using Relation = LinearProgram::Relation;
using Status = LinearSolution::Status;

bool is_free(const LinearProgram& program, std::size_t variable) {
  return std::ranges::count(program.free_variables, variable) > 0;
}

bool is_feasible(const LinearProgram& program, const std::vector<Rational>& point) {
  for (std::size_t variable = 0; variable < point.size(); ++variable) {
    if (point[variable] < 0 && !is_free(program, variable)) return false;
  }
  return std::ranges::all_of(program.constraints, [&](const LinearProgram::Constraint& constraint) {
    Rational excess = -constraint.bound;
    for (const auto& [variable, coefficient] : constraint.terms) excess += coefficient * point[variable];
    return excess == 0 || constraint.relation == (excess < 0 ? Relation::at_most : Relation::at_least);
  });
}

/// Its variables are the shadow prices, and its optimum is minus that of `program`.
LinearProgram dual_of(const LinearProgram& program) {
  LinearProgram dual;
  for (std::size_t variable = 0; variable < program.objective.size(); ++variable) {
    dual.constraints.push_back(
        {{}, is_free(program, variable) ? Relation::equal : Relation::at_least, program.objective[variable]});
  }
  for (std::uint32_t row = 0; row < program.constraints.size(); ++row) {
    const auto& [terms, relation, bound] = program.constraints[row];
    dual.objective.push_back(-bound);
    dual.free_variables.push_back(row);
    for (const auto& [variable, coefficient] : terms)
      dual.constraints[variable].terms.push_back({row, coefficient});
    if (relation != Relation::equal)
      dual.constraints.push_back({{{row, relation == Relation::at_most ? -1 : 1}}, Relation::at_most, 0});
  }
  return dual;
}

TEST_CASE("linear programs: every verdict agrees with that of the dual") {
  grundy::testing::Dice dice(1);
  const auto small = [&] { return Rational(dice.below(5) - 2, 1 + dice.below(2)); };
  std::map<Status, int> seen;
  Budget budget;
  for (int trial = 0; trial < 400; ++trial) {
    LinearProgram program;
    const auto variables = 1 + static_cast<std::uint32_t>(dice.below(7));
    for (std::uint32_t variable = 0; variable < variables; ++variable) {
      program.objective.push_back(small());
      if (dice.below(5) == 0) program.free_variables.push_back(variable);
    }
    for (auto rows = dice.below(7); rows > 0; --rows) {
      auto& constraint = program.constraints.emplace_back();
      for (std::uint32_t term = 0; term < variables; ++term)
        constraint.terms.push_back(
            {static_cast<std::uint32_t>(dice.below(static_cast<int>(variables))), small()});
      constraint.relation = static_cast<Relation>(dice.below(3));
      constraint.bound = small();
    }
    CAPTURE(trial);
    const LinearSolution solution = maximise(program, budget);
    const LinearSolution opposite = maximise(dual_of(program), budget);
    ++seen[solution.status];
    REQUIRE((solution.status == Status::optimal) == (opposite.status == Status::optimal));
    if (solution.status == Status::unbounded) REQUIRE(opposite.status == Status::infeasible);
    if (solution.status != Status::optimal) continue;
    REQUIRE(is_feasible(program, solution.primal));
    REQUIRE(is_feasible(dual_of(program), solution.dual));
    REQUIRE(solution.value == -opposite.value);
  }
  CHECK(seen.size() == 3);
}

TEST_CASE("linear programs: the floating guide changes no answer, even among ties and near ties") {
  grundy::testing::Dice dice(2);
  Budget budget;
  std::uint64_t repairs = 0;
  for (int trial = 0; trial < 12; ++trial) {
    constexpr std::uint32_t size = 18;
    const Rational nudge = trial % 2 == 0 ? Rational() : Rational(1, 1'000'000'000'000'000'000);
    LinearProgram program{.objective = std::vector<Rational>(size, 1)};
    for (std::uint32_t row = 0; row < size; ++row) {
      auto& constraint = program.constraints.emplace_back(LinearProgram::Constraint{.bound = 1});
      for (std::uint32_t column = 0; column < size; ++column) {
        const Rational entry = row < 9 && column % 9 == row ? 3 : 1 + dice.below(9) / 8;
        constraint.terms.push_back({column, entry + nudge * dice.below(3)});
      }
    }
    const LinearSolution guided = maximise(program, budget);
    const LinearSolution alone = maximise(program, budget, {.guide = false});
    REQUIRE(guided.guided);
    REQUIRE_FALSE(alone.guided);
    REQUIRE(guided.primal == alone.primal);
    REQUIRE(is_feasible(program, guided.primal));
    REQUIRE(is_feasible(dual_of(program), guided.dual));
    repairs += guided.exact_pivots;
  }
  CHECK(repairs > 0);
}

}  // namespace linear_programs
