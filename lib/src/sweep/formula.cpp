#include <grundy/sweep.hpp>

#include "sweep/access.hpp"
#include "sweep/measure.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using namespace detail;

namespace {

template <class Work>
auto in_scope_of(Solver& solver, const std::optional<Sweep>& sweep, const Sweep::Point& point,
                 const Work& work) {
  const BudgetScope arithmetic(solver.budget());
  if (sweep) return work(scope_at(solver, *sweep, point));
  std::optional<Game> game;
  return work(Scope(solver, point.position, [&]() -> const Game& {
    return game ? *game : game.emplace(point.position.game(), solver.settings().limits);
  }));
}

}  // namespace

Formula::Formula(std::string_view text, const Sweep& sweep)
    : expression_(std::make_shared<Expression>(SweepAccess::expression_over(sweep, text))), sweep_(sweep) {}

Formula::Formula(std::string_view text)
    : expression_(std::make_shared<Expression>(std::string(text), 0, text.size(),
                                               std::span<const std::string>(), true)) {}

Datum Formula::evaluate(Analysis& analysis, const Sweep::Point& point) const {
  Solver& solver = Solver::of(analysis);
  return rounded_if_number(
      in_scope_of(solver, sweep_, point,
                  [&](const Scope& scope) { return expression_->evaluate(point.values, &scope); }),
      solver);
}

bool Formula::holds(Analysis& analysis, const Sweep::Point& point) const {
  expression_->require_test();
  return value(analysis, point) == 1;
}

Rational Formula::value(Analysis& analysis, const Sweep::Point& point) const {
  return in_scope_of(Solver::of(analysis), sweep_, point,
                     [&](const Scope& scope) { return expression_->number(point.values, &scope); });
}

}  // namespace grundy
