#include "analysis/quantities.hpp"

#include <algorithm>
#include <array>

#include "analysis/choices.hpp"
#include "core/text.hpp"
#include "values/short/printer.hpp"

namespace grundy {
namespace detail {
namespace {

using Digits = std::optional<unsigned>;

Answer number(const Rational& value) { return {value.text(), value}; }
Answer infinity(int sign = 1) { return {sign < 0 ? "-inf" : "inf", std::nullopt}; }

const char* for_any_game(const Circumstances& game) {
  if (game.sum && !has_plain_moves(game.used)) {
    return "a sum is defined only for two-player games without chance, scores, extra turns or endings of "
           "their own";
  }
  if (game.settings.misere && (game.used.solitaire || game.used.scores)) {
    return "--misere swaps winning and losing, and this game is not played for that";
  }
  if (game.settings.player && !game.possible.partizan) return "--player is for partizan games";
  return nullptr;
}

const char* for_won_or_lost(const Circumstances& game) {
  if (game.settings.random_turn) return "--random-turn makes it a game of chance";
  if (!game.settings.follow.empty() && !game.used.solitaire) return "--follow asks what a strategy achieves";
  if (game.used.chance) return "it is a game of chance";
  if (game.used.solitaire) return "it is a solitaire";
  if (game.used.scores) return "it is played for points";
  return for_any_game(game);
}

const char* for_one_starter(const Circumstances& game) {
  if (const char* objection = for_won_or_lost(game)) return objection;
  return game.used.partizan && !game.settings.player
             ? "it depends on who starts; add --player left or --player right"
             : nullptr;
}

const char* for_last_move_wins(const Circumstances& game) {
  if (const char* objection = for_won_or_lost(game)) return objection;
  if (game.used.endings) return "it ends in wins or draws of its own, not by a player being unable to move";
  return game.used.extra_turns ? "it has extra turns" : nullptr;
}

const char* for_impartial(const Circumstances& game) {
  if (const char* objection = for_last_move_wins(game)) return objection;
  return game.used.partizan ? "it is partizan" : nullptr;
}

const char* for_conway(const Circumstances& game) {
  if (const char* objection = for_last_move_wins(game)) return objection;
  return game.settings.misere ? "Conway values are for normal play, not --misere" : nullptr;
}

const char* for_solitaire(const Circumstances& game) {
  return game.used.solitaire ? for_any_game(game) : "it is a game for two, not a solitaire";
}

const char* for_winnable(const Circumstances& game) {
  if (game.used.solitaire && !game.possible.endings)
    return "it is a solitaire that cannot be won, only ended";
  if (game.used.scores && !game.possible.endings) return "it is played for points";
  if (game.used.partizan && !game.possible.chance && !game.settings.player)
    return "it depends on who starts; add --player or --random-turn";
  return for_any_game(game);
}

const char* for_random_turns(const Circumstances& game) {
  return game.settings.random_turn ? for_any_game(game) : "it needs --random-turn";
}

const char* for_scored(const Circumstances& game) {
  return game.possible.scores ? for_any_game(game) : "it is not played for points";
}

Answer outcome(Solver& solver, const Position& position, Digits /*digits*/) {
  return {std::string(1, static_cast<char>(solver.outcome(position))), std::nullopt};
}

Answer remoteness(Solver& solver, const Position& position, Digits /*digits*/) {
  const std::optional<Rational> moves = solver.remoteness(position, solver.movers(position).front());
  return moves ? number(*moves) : infinity();
}

Answer grundy_value(Solver& solver, const Position& position, Digits /*digits*/) {
  const GrundyValue value = solver.grundy(position);
  return {value.text(), value.finite};
}

Answer answer_of(Theory& theory, ValueId game) {
  return {print_value(theory, game),
          theory.store.is_number(game) ? std::optional(theory.store.stop(game, Player::left)) : std::nullopt};
}

Answer conway_value(Solver& solver, const Position& position, Digits /*digits*/) {
  return answer_of(solver.theory(), solver.value(position));
}

Answer atomic_weight(Solver& solver, const Position& position, Digits /*digits*/) {
  return answer_of(solver.theory(), solver.theory().atomic_weight(solver.value(position)));
}

template <Rational (Theory::*invariant)(ValueId)>
Answer of_value(Solver& solver, const Position& position, Digits digits) {
  return settle([&](unsigned) { return Estimate{(solver.theory().*invariant)(solver.value(position))}; },
                digits);
}

template <Player player>
Answer stop(Solver& solver, const Position& position, Digits digits) {
  return settle(
      [&](unsigned) { return Estimate{solver.theory().store.stop(solver.value(position), player)}; }, digits);
}

template <Objective objective>
Answer expected(Solver& solver, const Position& position, Digits digits) {
  const Player hero = solver.movers(position).front();
  const auto estimate = [&](unsigned precision) {
    Estimate found = solver.estimate(position, objective, hero, true, precision);
    if (!found.cause.empty()) decline("{}", found.cause);
    return found;
  };
  return settle(estimate, digits);
}

/// Before the coin is tossed; `side` is 1 for Left's chance and -1 for the rest.
template <int side>
Answer after_toss(Solver& solver, const Position& position, Digits digits) {
  const auto mean = [&](unsigned precision) {
    const Estimate first = solver.estimate(position, Objective::win, Player::left, true, precision);
    const Estimate second = solver.estimate(position, Objective::win, Player::left, false, precision);
    const Rational chance = (first.value + second.value) / 2;
    return Estimate{side > 0 ? chance : 1 - chance, (first.error + second.error) / 2};
  };
  return settle(mean, digits);
}

Answer win(Solver& solver, const Position& position, Digits digits) {
  return (solver.settings().random_turn ? after_toss<1> : expected<Objective::win>)(solver, position, digits);
}

Answer best(Solver& solver, const Position& position, Digits /*digits*/) {
  const std::vector<Move> moves = best_moves(solver, position);
  std::vector<std::string> rolls;
  std::vector<std::string> lines;
  for (const Move& move : moves) {
    if (rolls.empty() || rolls.back() != move.roll) rolls.push_back(move.roll);
    const bool says_whose = move.player && solver.movers(position).size() > 1;
    lines.push_back(says_whose ? fmt::format("{}: {}", name_of(*move.player), move.text()) : move.text());
  }
  if (rolls.size() > 1)
    refuse("the best move depends on the roll; name one with --roll: {}",
           shortened(joined(rolls, ", "), 200));
  return {joined(lines, "\n"), std::nullopt};
}

Answer positions(Solver& solver, const Position& position, Digits /*digits*/) {
  return number(solver.position_count(position));
}

Answer plays(Solver& solver, const Position& position, Digits /*digits*/) {
  return number(solver.play_count(position));
}

using enum Quantity::Shown;
using enum Quantity::Form;

constexpr auto table = std::to_array<Quantity>({
    {"outcome", "N the mover wins, P the mover loses, D draw; L or R: Left or Right wins, whoever starts",
     for_won_or_lost, outcome, if_cheap, exact, true, true},
    {"grundy", "the Sprague-Grundy value", for_impartial, grundy_value, if_cheap, exact, true},
    {"value", "the Conway value, in canonical form", for_conway, conway_value, if_partizan, exact, true},
    {"temperature", "the temperature of that value; integers have -1", for_conway,
     of_value<&Theory::temperature>, if_partizan, fraction},
    {"mean", "its mean", for_conway, of_value<&Theory::mean>, if_partizan, fraction},
    {"left_stop", "the number that play reaches if Left starts", for_conway, stop<Player::left>, if_partizan,
     fraction},
    {"right_stop", "the number that play reaches if Right starts", for_conway, stop<Player::right>,
     if_partizan, fraction},
    {"atomic_weight", "about how many ups an all-small value is worth", for_conway, atomic_weight,
     if_partizan},
    {"birthday", "the day on which the value is born", for_conway, of_value<&Theory::birthday>, if_partizan},
    {"remoteness", "moves left when the winner hurries and the loser delays", for_one_starter, remoteness,
     if_cheap, exact, true, true},
    {"time", "the least expected number of turns until a solitaire ends", for_solitaire,
     expected<Objective::time>, if_cheap, fraction},
    {"variance", "the variance of that number of turns", for_solitaire, expected<Objective::variance>,
     if_cheap, fraction},
    {"win", "the mover's chance to win with best play; with --random-turn, Left's", for_winnable, win,
     if_cheap, fraction, false, true},
    {"richman", "with --random-turn: the share of all money above which Left wins when moves are auctioned",
     for_random_turns, after_toss<-1>, if_cheap, fraction},
    {"score", "the mover's expected future gain, minus the opponent's", for_scored,
     expected<Objective::score>, if_cheap, fraction, false, true},
    {"best", "where the best moves lead", for_any_game, best, on_request},
    {"positions", "how many positions can be reached, the start included", for_any_game, positions},
    {"plays", "how many complete games there are", for_any_game, plays, in_json, exact, false, true},
});

}  // namespace

unsigned precision_for(Digits digits) {
  constexpr unsigned spare_bits = 44;
  return digits ? *digits * 10 / 3 + spare_bits : 0;
}

Answer settle(const std::function<Estimate(unsigned)>& estimate, Digits digits) {
  if (digits) {
    for (const unsigned precision : {precision_for(digits), 2 * precision_for(digits) + 64}) {
      const Estimate bounds = estimate(precision);
      if (bounds.infinite) return infinity(bounds.value.sign());
      const std::string low = (bounds.value - bounds.error).decimal(*digits);
      if (low == (bounds.value + bounds.error).decimal(*digits)) return {low, Rational::parse(low)};
    }
  }
  const Estimate exactly = estimate(0);
  if (exactly.infinite) return infinity(exactly.value.sign());
  if (!digits) return number(exactly.value);
  return {exactly.value.decimal(*digits), Rational::parse(exactly.value.decimal(*digits))};
}

std::span<const Quantity> all_quantities() { return table; }

const Quantity* lookup_quantity(std::string_view name) {
  const auto* const found = std::ranges::find(table, name, &Quantity::name);
  return found == table.end() ? nullptr : found;
}

const Quantity& find_quantity(std::string_view name) {
  if (const Quantity* quantity = lookup_quantity(name)) return *quantity;
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const Quantity& quantity : table) names.emplace_back(quantity.name);
  refuse("there is no quantity '{}'; {}", shortened(name), suggestion(name, names));
}

std::optional<Objective> objective_of(const Position& position) {
  const Features& features = features_of(position);
  if (features.scores) return Objective::score;
  if (features.solitaire) return features.endings ? Objective::win : Objective::time;
  return features.chance ? std::optional(Objective::win) : std::nullopt;
}

const Quantity& natural_quantity(Solver& solver, const Position& position) {
  const Position adapted = solver.adapt(position);
  if (const auto objective = objective_of(adapted)) {
    return find_quantity(objective == Objective::score ? "score"
                         : objective == Objective::win ? "win"
                                                       : "time");
  }
  if (features_of(adapted) == Features{}) return find_quantity("grundy");
  return find_quantity(has_plain_moves(features_of(adapted)) && !solver.settings().misere ? "value"
                                                                                          : "outcome");
}

bool applies(const Quantity& quantity, Solver& solver, const Position& position) {
  const Position adapted = solver.adapt(position);
  const Features& possible = features_of(adapted);
  return quantity.objection({possible, possible, is_sum(adapted), solver.settings()}) == nullptr;
}

void require(const Quantity& quantity, Solver& solver, const Position& position) {
  const Position adapted = solver.adapt(position);
  if (applies(quantity, solver, adapted)) return;
  const char* objection = quantity.objection(
      {features_of(adapted), solver.features_in_use(adapted), is_sum(adapted), solver.settings()});
  if (objection == nullptr) return;
  if (std::string_view(objection).starts_with("--")) refuse("{}: {}", adapted.game(), objection);
  const Quantity& natural = natural_quantity(solver, adapted);
  refuse("'{}' has no meaning for {}: {}{}", quantity.name, adapted.game(), objection,
         applies(natural, solver, adapted) ? fmt::format(" (try --of {})", natural.name) : "");
}

Answer ask(const Quantity& quantity, Solver& solver, const Position& position, Digits digits) {
  const Position adapted = solver.adapt(position);
  require(quantity, solver, adapted);
  return quantity.compute(solver, adapted, quantity.form == fraction ? digits : std::nullopt);
}

}  // namespace detail

std::vector<QuantityInfo> quantities() {
  std::vector<QuantityInfo> list;
  for (const detail::Quantity& quantity : detail::all_quantities()) {
    list.push_back({std::string(quantity.name), std::string(quantity.meaning)});
  }
  return list;
}

}  // namespace grundy
