// Quantities that count moves and plays.

#include <algorithm>
#include <map>

#include "analysis/best_moves.hpp"
#include "analysis/quantities.hpp"
#include "analysis/routes/route.hpp"
#include "rules/transforms/sum.hpp"
#include "solve/counting.hpp"

namespace grundy::detail {
namespace {

/// A counter for each ending that is asked about.
struct EndingCounters {
  std::map<Result, PlayCounter> by_result;
};

Datum plays_ending_in(Result result, Solver& solver, const Position& position) {
  if (result == Result::draw && !solver.settings().plain && rules_of(position).traits().short_game &&
      has_plain_moves(features_of(position)))
    return Rational(0);
  if (const std::optional<std::vector<Rational>> counts = plays_of_each_length(solver, position)) {
    const std::size_t shortest = (result == Result::win) != solver.is_misere(position) ? 1 : 0;
    Rational total;
    for (std::size_t moves = shortest; moves < counts->size() && result != Result::draw; moves += 2)
      total += (*counts)[moves];
    return total;
  }
  solver.reject_if_too_large(position);
  Workspace& space = solver.workspace(position);
  auto& counters = space.parts().get<EndingCounters>().by_result;
  const PlayCounter::Wanted wanted{result, solver.is_misere(position)};
  PlayCounter& counter = counters.try_emplace(result, space.exact_graph(), wanted).first->second;
  Rational total;
  for (const Player first : solver.movers(position)) total += counter.plays(Access::key(position), first);
  return total;
}

}  // namespace

Datum find_plays_won(Solver& solver, const Position& position, Digits /*digits*/) {
  return plays_ending_in(Result::win, solver, position);
}

Datum find_plays_lost(Solver& solver, const Position& position, Digits /*digits*/) {
  return plays_ending_in(Result::loss, solver, position);
}

Datum find_plays_drawn(Solver& solver, const Position& position, Digits /*digits*/) {
  return plays_ending_in(Result::draw, solver, position);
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
