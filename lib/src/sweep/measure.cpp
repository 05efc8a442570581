#include "sweep/measure.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "sweep/access.hpp"

namespace grundy::detail {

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
  const bool is_word = is_letter(name_.front()) &&
                       std::ranges::all_of(name_, [](char c) { return is_letter(c) || is_digit(c); });
  if (std::ranges::count(sweep.variables(), name_) == 0) quantity_ = lookup_quantity(name_);
  try {
    if (quantity_ == nullptr) expression_ = SweepAccess::expression_over(sweep, text);
  } catch (const InputError&) {
    if (is_word) static_cast<void>(find_quantity(name_));  // Its refusal lists the quantities.
    throw;
  }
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
