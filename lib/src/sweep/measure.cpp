#include "sweep/measure.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "lang/functions.hpp"
#include "sweep/plan.hpp"
#include "values/short/universe.hpp"

namespace grundy {
namespace detail {
namespace {

/// Null if `text` is an expression. A variable hides a quantity of its name.
const Quantity* quantity_asked(std::string_view text, std::span<const std::string> variables) {
  const std::string_view name = trimmed(text);
  if (!is_name(name) || std::ranges::count(variables, name) > 0) return nullptr;
  if (const Function* constant = lookup_function(name); constant != nullptr && constant->takes(0))
    return nullptr;
  return &find_quantity(name);
}

}  // namespace

std::string quantity_named(std::string_view text) {
  const Quantity* quantity = quantity_asked(text, {});
  return quantity == nullptr ? "" : std::string(quantity->name);
}

Scope scope_at(Solver& solver, const Sweep& sweep, const Sweep::Point& point) {
  return {solver, point.position,
          [&sweep, &point]() -> const Game& { return SweepPlan::of(sweep).game_at(point.values); }};
}

Datum as_term(Datum exact, const Solver& solver) {
  if (const auto* truth = exact.as<Datum::Truth>()) exact = Rational(truth->holds);
  const Digits digits = solver.settings().digits;
  if (digits && exact.as<Number>() != nullptr)
    return Datum::Decimal{exact.as<Number>()->rounded(*digits), *digits};
  return digits && exact.as<Rational>() != nullptr ? rounded(*exact.as<Rational>(), digits)
                                                   : std::move(exact);
}

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the height
std::vector<const Quantity*> quantities_in(const Syntax& node) {
  if (node.kind == Syntax::Kind::quantity && node.parts.empty()) return {&all_quantities()[node.index]};
  std::vector<const Quantity*> used;
  if (node.kind == Syntax::Kind::over_moves || node.kind == Syntax::Kind::over_rolls) return used;
  for (const Syntax& part : node.parts) {
    for (const Quantity* quantity : quantities_in(part)) {
      if (std::ranges::count(used, quantity) == 0) used.push_back(quantity);
    }
  }
  return used;
}

void Uses::add(const Quantity& quantity) {
  if (std::ranges::count(quantities_, &quantity) == 0) quantities_.push_back(&quantity);
}

void Uses::add(const Expression& expression) {
  looks_at_moves_ |= looks_at_moves(expression.root());
  static_cast<void>(expression.root().has([&](const Syntax& node) {
    if (node.kind == Syntax::Kind::quantity) add(all_quantities()[node.index]);
    return false;
  }));
}

void Uses::check_settings(Solver& solver, bool rounds) const {
  if (looks_at_moves_) return;
  if (quantities_.empty() && !solver.settings().roll.empty())
    refuse("nothing here is about moves, so leave out `roll`");
  if (quantities_.empty() && !solver.settings().follow.empty())
    refuse("nothing here depends on a strategy, so leave out `follow`");
  check_settings_are_used(quantities_, solver, rounds);
}

Measure::Measure(std::string_view text, const Sweep& sweep, Solver& solver)
    : solver_(solver), name_(trimmed(text)) {
  if (name_.empty()) return;
  quantity_ = quantity_asked(name_, sweep.variables());
  if (quantity_ == nullptr) expression_ = SweepPlan::of(sweep).expression(text);
}

bool Measure::is_about_game() const {
  if (!expression_) return quantity_ != nullptr && quantity_->of_whole_game;
  const std::vector<const Quantity*> used = quantities_in(expression_->root());
  return !used.empty() && std::ranges::all_of(used, &Quantity::of_whole_game);
}

const Quantity& Measure::quantity_at(const Position& adapted) {
  if (quantity_ == nullptr) {
    quantity_ = &natural_quantity(solver_, adapted);
    name_ = quantity_->name;
  }
  return *quantity_;
}

void Measure::add_to(Uses& uses, const Scope& scope) {
  expression_ ? uses.add(*expression_) : uses.add(quantity_at(scope.position()));
}

Datum Measure::exact_at(const Sweep::Point& point, const Scope& scope) {
  return expression_ ? expression_->evaluate({point.values, &scope})
                     : scope.ask(quantity_at(scope.position()));
}

Datum Measure::at(const Sweep::Point& point, const Scope& scope) {
  if (expression_) return as_term(exact_at(point, scope), solver_);
  return ask(quantity_at(scope.position()), solver_, scope.position(), solver_.settings().digits);
}

}  // namespace detail

using namespace detail;

Formula::Formula(std::string_view text, const Sweep& sweep)
    : expression_(std::make_shared<Expression>(SweepPlan::of(sweep).expression(text))), sweep_(sweep) {}

Formula::Formula(std::string_view text)
    : expression_(std::make_shared<Expression>(std::string(text), Names{.vocabulary = &vocabulary()})) {}

Formula::Formula(std::string_view text, const Position& position)
    : expression_(std::make_shared<Expression>(
          std::string(text),
          Names{.vocabulary = &vocabulary(), .letters = rules_of(position).traits().letters})) {}

Datum Formula::evaluate(Analysis& analysis, const Sweep::Point& point) const {
  Solver& solver = Solver::of(analysis);
  const BudgetScope arithmetic(solver.budget());
  std::optional<Game> game;
  const auto own_game = [&]() -> const Game& {
    return game ? *game : game.emplace(point.position.game(), solver.settings().limits);
  };
  const Scope scope = sweep_ ? scope_at(solver, *sweep_, point) : Scope(solver, point.position, own_game);
  Uses uses;
  uses.add(*expression_);
  uses.check_settings(solver, true);
  return as_term(expression_->evaluate({point.values, &scope}), solver);
}

}  // namespace grundy
