// How the quantities of the turn model are worked out.
#include "analysis/best_moves.hpp"
#include "analysis/letters.hpp"
#include "analysis/loopy.hpp"
#include "analysis/markov_chain.hpp"
#include "analysis/quantities.hpp"
#include "analysis/strategic.hpp"
#include "core/text.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {

namespace {

Datum expected(Objective objective, Solver& solver, const Position& position, Digits digits) {
  if (objective <= Objective::variance && (!features_of(position).solitaire || is_strategic(position)))
    return rounded_throughout(length_of_best_play(solver, position, objective), digits);
  if (has_letters(position))
    return rounded_throughout(expected_in_letters(solver, position, objective), digits);
  const Player player = solver.movers(position).front();
  const auto estimate = [&](unsigned precision) {
    Estimate found = solver.estimate(position, objective, player, true, precision);
    if (!found.cause.empty()) decline("{}", found.cause);
    return found;
  };
  return settle(estimate, digits);
}

/// Left's chance to win before the coin of `Settings::random_turn` is tossed.
Estimate before_toss(Solver& solver, const Position& position, unsigned precision) {
  const Estimate first = solver.estimate(position, Objective::win, Player::left, true, precision);
  const Estimate second = solver.estimate(position, Objective::win, Player::left, false, precision);
  return {(first.value + second.value) / 2, (first.error + second.error) / 2};
}

Choices choices_after_one_roll(Solver& solver, const Position& position, Player mover) {
  Choices choices = list_choices_in_letters(solver.budget(), position, mover);
  keep_roll(choices, solver.settings().roll);
  std::vector<std::string> rolls;
  for (const std::span<Move> same_roll : by_roll(choices.moves)) rolls.push_back(same_roll.front().roll);
  if (rolls.size() > 1)
    refuse("the best move depends on the roll; name one with `roll`: {}",
           shortened(joined(rolls, ", "), 200));
  return choices;
}

}  // namespace

Datum find_outcome(Solver& solver, const Position& position, Digits /*digits*/) {
  return solver.outcome(position);
}

Datum find_grundy(Solver& solver, const Position& position, Digits /*digits*/) {
  return solver.grundy(position);
}

Datum find_temperature(Solver& solver, const Position& position, Digits digits) {
  return rounded(solver.theory().temperature(short_value(solver, position, "a temperature")), digits);
}

Datum find_mean(Solver& solver, const Position& position, Digits digits) {
  return rounded(solver.theory().mean(short_value(solver, position, "a mean")), digits);
}

Datum find_atomic_weight(Solver& solver, const Position& position, Digits /*digits*/) {
  return ValueAccess::copy_of(solver.theory().store, solver.theory().atomic_weight(
                                                         short_value(solver, position, "an atomic weight")));
}

Datum find_birthday(Solver& solver, const Position& position, Digits /*digits*/) {
  return solver.theory().birthday(short_value(solver, position, "a birthday"));
}

Datum find_remoteness(Solver& solver, const Position& position, Digits /*digits*/) {
  const std::optional<Rational> moves = solver.remoteness(position, solver.movers(position).front());
  return moves ? Datum(*moves) : Datum::Infinity{};
}

Datum find_time(Solver& solver, const Position& position, Digits digits) {
  return expected(Objective::time, solver, position, digits);
}

Datum find_variance(Solver& solver, const Position& position, Digits digits) {
  return expected(Objective::variance, solver, position, digits);
}

Datum find_score(Solver& solver, const Position& position, Digits digits) {
  if (is_strategic(position)) return ask_strategic(&StrategicGame::score, solver, position, digits);
  return expected(Objective::score, solver, position, digits);
}

Datum find_win(Solver& solver, const Position& position, Digits digits) {
  if (!solver.settings().random_turn) return expected(Objective::win, solver, position, digits);
  return settle([&](unsigned precision) { return before_toss(solver, position, precision); }, digits);
}

Datum find_richman(Solver& solver, const Position& position, Digits digits) {
  const auto threshold = [&](unsigned precision) {
    const Estimate chance = before_toss(solver, position, precision);
    return Estimate{1 - chance.value, chance.error};
  };
  return settle(threshold, digits);
}

Datum find_best(Solver& solver, const Position& position, Digits /*digits*/) {
  const std::vector<Player> movers = solver.movers(position);
  if (!has_letters(position)) {
    // A missing roll is refused before the long work.
    for (const Player mover : features_of(position).chance ? movers : std::vector<Player>())
      choices_after_one_roll(solver, position, mover);
    return Datum::MoveList{best_moves(solver, position), movers.size() > 1};
  }
  const Choices choices = choices_after_one_roll(solver, position, movers.front());
  return over_letters(solver, position, [&](InStretch& here) {
    std::vector<Move> moves = choices.moves;
    here.mark_best(position, moves, objective_of(position).value());
    std::erase_if(moves, [](const Move& move) { return !move.best; });
    return Datum(Datum::MoveList{std::move(moves), movers.size() > 1});
  });
}

Datum find_position_count(Solver& solver, const Position& position, Digits /*digits*/) {
  return solver.position_count(position);
}

}  // namespace grundy::detail
