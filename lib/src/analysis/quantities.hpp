#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// What decides whether a question has a meaning.
struct Circumstances {
  Features possible;  ///< all that the rules might use
  Features used;      ///< all that they use from this position on, or more
  bool sum;
  const Settings& settings;
};

/// One line of the table that every command reads.
struct Quantity {
  /// When a report shows it.
  enum class Shown : std::uint8_t { if_cheap, if_partizan, in_json, on_request };
  /// Whether `--digits` rounds it.
  enum class Form : std::uint8_t { exact, fraction };

  std::string_view name;
  std::string_view meaning;
  /// Why it has no meaning, or nullptr if it has one.
  const char* (*objection)(const Circumstances&);
  /// With `digits`, the answer may be a rounded decimal.
  Answer (*compute)(Solver&, const Position&, std::optional<unsigned> digits);
  Shown shown = Shown::if_cheap;
  Form form = Form::exact;
  bool rates_moves = false;       ///< a text report has a column of it
  bool depends_on_mover = false;  ///< in a partizan game
};

[[nodiscard]] std::span<const Quantity> all_quantities();
/// Nothing if there is no such quantity.
[[nodiscard]] const Quantity* lookup_quantity(std::string_view name);
/// Refuses an unknown name with a suggestion.
[[nodiscard]] const Quantity& find_quantity(std::string_view name);
/// The quantity that says most about a game: grundy, value, outcome, time, win or score.
[[nodiscard]] const Quantity& natural_quantity(Solver& solver, const Position& position);
/// The objective that the players pursue, or nothing in a game that is simply won or lost.
[[nodiscard]] std::optional<Objective> objective_of(const Position& position);

/// Judges by what the rules might use.
[[nodiscard]] bool applies(const Quantity& quantity, Solver& solver, const Position& position);
/// Refuses, with the reason, a quantity that has no meaning for `position`.
void require(const Quantity& quantity, Solver& solver, const Position& position);

/// Checks, computes, and rounds to `digits` if the quantity is a fraction.
[[nodiscard]] Answer ask(const Quantity& quantity, Solver& solver, const Position& position,
                         std::optional<unsigned> digits);

/// Gives the exact value of any quantity at `position`, which must outlive the result.
[[nodiscard]] inline auto exact_quantities(Solver& solver, const Position& position) {
  return [&solver, &position](const Quantity& quantity) {
    return ask(quantity, solver, position, std::nullopt);
  };
}

/// An exact answer, or with `digits` a decimal all of whose places are proved. `estimate` takes the
/// precision.
[[nodiscard]] Answer settle(const std::function<Estimate(unsigned)>& estimate,
                            std::optional<unsigned> digits);
/// The first precision that `settle` tries.
[[nodiscard]] unsigned precision_for(std::optional<unsigned> digits);

}  // namespace grundy::detail
