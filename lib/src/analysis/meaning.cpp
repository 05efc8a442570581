// Which quantities have a meaning for a position.
#include <algorithm>

#include "analysis/answers_ahead.hpp"
#include "analysis/quantities.hpp"
#include "core/text.hpp"
#include "rules/graphs/graph_rules.hpp"

namespace grundy::detail {
namespace {

Circumstances circumstances_of(const Position& position, const Features& used, const Solver& solver) {
  return {features_of(position), used, solver.settings(), is_strategic(position),
          rules_of(position).traits().minimax};
}

/// Why no question about the position has a meaning; empty if some has.
std::string_view conflict_in(const Position& position, const Circumstances& game) {
  if (game.settings.player && !game.possible.partizan) return "`player` is for partizan games";
  if (!game.settings.threat.empty() && !game.strategic)
    return "`threat` is for bargaining in strategic games";
  return conflict_among(aspects_of(position, game.used, game.settings));
}

/// Why the quantity has no meaning; empty if it has one.
std::string_view objection_for(const Quantity& quantity, const Position& position,
                               const Circumstances& game) {
  const Aspects unwanted = aspects_of(position, game.used, game.settings) & ~quantity.allows;
  if (unwanted != 0) return objection_to(unwanted);
  return quantity.lack == nullptr ? "" : quantity.lack(game);
}

}  // namespace

const Quantity& quantity_of(Objective objective) {
  return objective == Objective::time  ? quantity::time
         : objective == Objective::win ? quantity::win
                                       : quantity::score;
}

const Quantity& natural_quantity(const Solver& solver, const Position& position) {
  if (const Traits::Strategic& kind = rules_of(position).traits().strategic; kind.any())
    return kind.own_payoffs || kind.many_players ? quantity::payoffs : quantity::score;
  if (const auto objective = objective_of(position)) return quantity_of(*objective);
  if (features_of(position) == Features{}) return quantity::grundy;
  return has_plain_moves(features_of(position)) && !solver.is_misere(position) ? quantity::value
                                                                               : quantity::outcome;
}

const Quantity& main_quantity(const Solver& solver, const Position& position) {
  const bool may_be_endless =
      !is_strategic(position) && !objective_of(position) && !rules_of(position).traits().short_game;
  // On a graph that never falls apart, as in geography, who wins is far easier to find than a value.
  const bool stays_whole =
      graph_rules_of(position) != nullptr && !rules_of(position).traits().splits && !objective_of(position);
  return may_be_endless || stays_whole ? quantity::outcome : natural_quantity(solver, position);
}

const Quantity& named_or_natural(std::string_view name, const Solver& solver, const Position& position) {
  return name.empty() ? natural_quantity(solver, position) : find_quantity(name);
}

bool applies(const Quantity& quantity, const Solver& solver, const Position& position) {
  const Circumstances game = circumstances_of(position, features_of(position), solver);
  return objection_for(quantity, position, game).empty() && conflict_in(position, game).empty();
}

bool is_usually_shown(const Quantity& quantity, const Solver& solver, const Position& position) {
  const bool wanted = quantity.shown == Quantity::Shown::always ||
                      (quantity.shown == Quantity::Shown::if_partizan && features_of(position).partizan) ||
                      (quantity.shown == Quantity::Shown::if_solitaire && features_of(position).solitaire) ||
                      (quantity.shown == Quantity::Shown::if_numeric && objective_of(position));
  return wanted && applies(quantity, solver, position);
}

void require(const Quantity& quantity, Solver& solver, const Position& position) {
  if (applies(quantity, solver, position)) return;
  const Circumstances game = circumstances_of(position, solver.features_in_use(position), solver);
  if (const std::string_view conflict = conflict_in(position, game); !conflict.empty())
    refuse("{}: {}", position.game(), conflict);
  const std::string_view objection = objection_for(quantity, position, game);
  if (objection.empty()) return;
  const Quantity& natural = natural_quantity(solver, position);
  refuse("'{}' has no meaning for {}: {}{}", quantity.name, position.game(), objection,
         applies(natural, solver, position) ? fmt::format(" (try `quantity` {})", natural.name) : "");
}

void check_settings_are_used(std::span<const Quantity* const> asked, Solver& solver, bool is_rounded) {
  const Settings& settings = solver.settings();
  const std::string subject = asked.size() == 1 ? fmt::format("'{}'", asked.front()->name) : "this question";
  const auto any = [&](bool Quantity::* has) { return std::ranges::any_of(asked, has); };
  for (const Quantity* quantity : asked) {
    if (!settings.roll.empty() && !quantity->uses_roll && (quantity->rounds || !any(&Quantity::uses_roll))) {
      refuse(
          "'{}' is taken before the roll, so leave out `roll`; for one roll, leave out `quantity` and see "
          "its moves rated",
          quantity->name);
    }
    if (settings.player && settings.random_turn && quantity->rounds)
      refuse("with `random_turn` a coin says who starts, and '{}' is Left's; leave out `player`",
             quantity->name);
  }
  if (settings.player && asked.size() == 1 && asked.front()->name == "positions")
    refuse("'positions' counts those that the players' moves reach in any order; leave out `player`");
  if (!settings.threat.empty() && !any(&Quantity::uses_threat))
    refuse("`threat` is for the quantities bargain and side_payments, not for {}", subject);
  if (settings.digits && !is_rounded && !any(&Quantity::rounds) && !any(&Quantity::uses_roll))
    solver.remark_once(fmt::format("`digits` has no effect on {}: it is never rounded", subject));
}

Datum ask(const Quantity& quantity, Solver& solver, const Position& position, Digits digits) {
  require(quantity, solver, position);
  if (auto* ahead = solver.parts().find<AnswersAhead>()) {
    if (std::optional<Datum> answer = ahead->take(position, {&quantity, digits}, solver.budget()))
      return *std::move(answer);
  }
  return quantity.compute(solver, position, quantity.rounds ? digits : std::nullopt);
}

}  // namespace grundy::detail
