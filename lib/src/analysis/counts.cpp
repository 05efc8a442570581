// Quantities that count moves and plays.

#include <algorithm>

#include "analysis/best_moves.hpp"
#include "analysis/quantities.hpp"
#include "analysis/routes/route.hpp"

namespace grundy::detail {

Datum find_play_count(Solver& solver, const Position& position, Digits /*digits*/) {
  return count_plays({solver, position});
}

Datum find_plays_won(Solver& solver, const Position& position, Digits /*digits*/) {
  return count_plays({.solver = solver, .position = position, .ending = Result::win});
}

Datum find_plays_lost(Solver& solver, const Position& position, Digits /*digits*/) {
  return count_plays({.solver = solver, .position = position, .ending = Result::loss});
}

Datum find_plays_drawn(Solver& solver, const Position& position, Digits /*digits*/) {
  return count_plays({.solver = solver, .position = position, .ending = Result::draw});
}

Datum find_longest(Solver& solver, const Position& position, Digits /*digits*/) {
  Rational most;
  for (const Player first : solver.movers(position)) {
    const Longest moves = longest_play({solver, position, first});
    if (!moves) return Datum::Infinity{};
    most = std::max(most, *moves);
  }
  return most;
}

Datum find_move_count(Solver& solver, const Position& position, Digits /*digits*/) {
  Rational count;
  for (const Player player : solver.movers(position)) {
    if (const std::optional<Rational> known = solver.kernel(position).move_count(Access::key(position)))
      return *known;
    Choices choices = list_choices_in_letters(solver.budget(), position, player);
    keep_roll(choices, solver.settings().roll);
    count += choices.moves.size();
  }
  return count;
}

Datum find_best_count(Solver& solver, const Position& position, Digits /*digits*/) {
  return Rational(best_moves(solver, position).size());
}

}  // namespace grundy::detail
