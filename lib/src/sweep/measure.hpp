#pragma once

#include <optional>
#include <string>

#include <grundy/sweep.hpp>

#include "sweep/expression.hpp"
#include "sweep/scope.hpp"

namespace grundy::detail {

[[nodiscard]] Scope scope_at(Solver& solver, const Sweep& sweep, const Sweep::Point& point);
/// The exact result of an expression as `Settings::digits` would have it.
[[nodiscard]] Datum rounded_if_number(Datum exact, const Solver& solver);

/// What a sweep gives at each point: a quantity, an expression, or if neither is named the natural quantity.
class Measure {
 public:
  Measure(std::string_view text, const Sweep& sweep, Solver& solver);

  /// That of the natural quantity is known only after the first value.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether it is the same for all positions of a game.
  [[nodiscard]] bool is_about_game() const;
  [[nodiscard]] const Expression* expression() const { return expression_ ? &*expression_ : nullptr; }

  [[nodiscard]] Datum exact_at(const Sweep::Point& point, const Scope& scope);
  /// Rounded as the settings say.
  [[nodiscard]] Datum at(const Sweep::Point& point, const Scope& scope);

 private:
  [[nodiscard]] const Quantity& quantity_at(const Position& adapted);

  Solver& solver_;
  std::string name_;
  const Quantity* quantity_ = nullptr;
  std::optional<Expression> expression_;
  bool has_remarked_ = false;
};

}  // namespace grundy::detail
