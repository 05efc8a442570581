#include "sweep/measure.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "sweep/access.hpp"

namespace grundy::detail {
namespace {

/// Null if `text` is an expression. A variable hides a quantity of its name.
const Quantity* quantity_asked(std::string_view text, std::span<const std::string> variables) {
  const std::string_view name = trimmed(text);
  const bool is_word = !name.empty() && is_letter(name.front()) &&
                       std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); });
  if (!is_word || std::ranges::count(variables, name) > 0 || is_expression_word(name)) return nullptr;
  return &find_quantity(name);
}

}  // namespace

std::string quantity_named(std::string_view text) {
  const Quantity* quantity = quantity_asked(text, {});
  return quantity == nullptr ? "" : std::string(quantity->name);
}

Scope scope_at(Solver& solver, const Sweep& sweep, const Sweep::Point& point) {
  return {solver, point.position,
          [&sweep, &point]() -> const Game& { return SweepAccess::game_at(sweep, point.values); }};
}

Datum rounded_if_number(Datum exact, const Solver& solver) {
  const auto* number = exact.as<Rational>();
  return number != nullptr && solver.settings().digits ? rounded(*number, solver.settings().digits)
                                                       : std::move(exact);
}

Measure::Measure(std::string_view text, const Sweep& sweep, Solver& solver)
    : solver_(solver), name_(trimmed(text)) {
  if (name_.empty()) return;
  quantity_ = quantity_asked(name_, sweep.variables());
  if (quantity_ == nullptr) expression_ = SweepAccess::expression_over(sweep, text);
}

bool Measure::is_about_game() const {
  if (!expression_) return quantity_ != nullptr && quantity_->of_whole_game;
  const std::vector<const Quantity*> used = expression_->quantities();
  return !used.empty() && std::ranges::all_of(used, &Quantity::of_whole_game);
}

const Quantity& Measure::quantity_at(const Position& adapted) {
  if (quantity_ == nullptr) {
    quantity_ = &natural_quantity(solver_, adapted);
    name_ = quantity_->name;
  }
  return *quantity_;
}

Datum Measure::exact_at(const Sweep::Point& point, const Scope& scope) {
  return expression_ ? expression_->evaluate(point.values, &scope) : scope.ask(quantity_at(scope.position()));
}

Datum Measure::at(const Sweep::Point& point, const Scope& scope) {
  if (expression_) return rounded_if_number(exact_at(point, scope), solver_);
  Datum value = ask(quantity_at(scope.position()), solver_, scope.position(), solver_.settings().digits);
  if (!std::exchange(has_remarked_, true)) remark_on_idle_settings({&quantity_, 1}, solver_);
  return value;
}

}  // namespace grundy::detail
