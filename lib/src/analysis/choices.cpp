#include "analysis/choices.hpp"

#include <algorithm>
#include <set>

#include "analysis/circling.hpp"
#include "analysis/quantities.hpp"
#include "core/text.hpp"

namespace grundy {

std::string Move::text() const {
  if (std::ranges::count(results, results.front().to, &Result::to) == std::ssize(results))
    return results.front().to.text();
  if (!name.empty()) return name;
  std::vector<std::string> texts;
  texts.reserve(results.size());
  for (const Result& result : results) texts.push_back(result.to.text());
  return detail::joined(texts, " or ");
}

namespace detail {
namespace {

/// Reads the choice that opens at step `at`, and moves `at` past it.
Move read_move(const Turn& turn, const Position& position, std::size_t& at, std::size_t end,
               Fields& identity) {
  Move move{.name = turn.name(at)};
  Rational total;
  do {
    const Turn::Step step = turn.step(at);
    const Position to = sibling(position, turn.targets()[at]);
    const auto same = std::ranges::find_if(move.results, [&](const Move::Result& result) {
      return result.to == to && result.gain == step.gain && result.again == step.again;
    });
    if (same == move.results.end()) {
      move.results.push_back({to, step.weight, step.gain, step.again});
    } else {
      same->chance += step.weight;
    }
    total += step.weight;
    identity.insert(identity.end(), {static_cast<std::int64_t>(turn.targets()[at]), step.weight, step.gain,
                                     step.again ? 1 : 0});
  } while (++at < end && !turn.step(at).opens_choice);
  for (Move::Result& result : move.results) result.chance /= total;
  return move;
}

/// The dice in the name of a roll, sorted, so that 6-5, 5,6 and 56 are the same.
std::vector<std::string> dice_in(std::string_view name, bool single_digits) {
  std::vector<std::string> dice;
  for (const std::string_view die : split(unbracketed(name), "-, /+x")) {
    if (!single_digits && !die.empty()) dice.emplace_back(die);
    for (std::size_t i = 0; single_digits && i < die.size(); ++i) dice.emplace_back(1, die[i]);
  }
  std::ranges::sort(dice);
  return dice;
}

std::optional<Rational> remoteness_after(Solver& solver, const Move& move) {
  const Player mover = move.player.value_or(Player::left);
  return solver.remoteness(move.results.front().to, move.results.front().again ? mover : opponent(mover));
}

void mark_by_result(Solver& solver, std::span<Move> moves) {
  std::vector<Result> results;
  for (const Move& move : moves) results.push_back(result_of(solver, move));
  for (const Result wanted : {Result::win, Result::draw}) {
    if (std::ranges::count(results, wanted) == 0) continue;
    for (std::size_t i = 0; i < moves.size(); ++i) moves[i].best = results[i] == wanted;
    return;
  }
  std::vector<std::optional<Rational>> delays;
  for (const Move& move : moves) delays.push_back(remoteness_after(solver, move));
  const std::optional<Rational> longest = std::ranges::max(delays);
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i].best = delays[i] == longest;
}

/// False if the bounds at this precision leave it open which moves are best.
bool mark_by_worth(Solver& solver, std::span<Move> moves, Objective objective, unsigned precision) {
  const int side = objective == Objective::time ? -1 : 1;
  std::vector<Estimate> worths;
  std::optional<Rational> bar;  // the most that some move is sure to be worth
  for (const Move& move : moves) {
    const Estimate& worth = worths.emplace_back(worth_of(solver, move, objective, precision));
    if (!worth.infinite) bar = std::max(bar, std::optional(side * worth.value - worth.error));
  }
  std::size_t contenders = 0;
  bool all_exact = true;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    moves[i].best = worths[i].infinite ? !bar : side * worths[i].value + worths[i].error >= bar;
    contenders += moves[i].best ? 1 : 0;
    all_exact &= !moves[i].best || worths[i].error == 0;
  }
  return contenders == 1 || all_exact;
}

void mark(Solver& solver, const Position& position, std::vector<Move>& moves, std::optional<unsigned> digits,
          std::size_t most_explored) {
  const std::optional<Objective> objective = objective_of(position);
  const unsigned precision = precision_for(digits);
  for (const std::span<Move> choices : by_roll(moves)) {
    if (choices.size() == 1) {
      choices.front().best = true;
    } else if (!objective) {
      mark_by_result(solver, choices);
    } else {
      if (!mark_by_worth(solver, choices, *objective, precision))
        mark_by_worth(solver, choices, *objective, 0);
      unmark_circling(solver, position, choices, *objective, most_explored);
    }
  }
}

}  // namespace

Choices list_choices(Budget& budget, const Position& position, Player player, std::size_t most) {
  Choices choices;
  Turn turn(budget);
  turn.keep_names();
  if (!features_of(position).chance) turn.truncate_at(most);
  try {
    rules_of(position).expand(Access::key(position), player, turn);
  } catch (const Turn::Truncated&) {
    choices.complete = false;
  }
  budget.reserve(turn.targets().size() * 2 * sizeof(Move));
  std::vector<Turn::Roll> rolls = turn.rolls();
  if (rolls.empty()) rolls.emplace_back();
  Rational total;
  for (const Turn::Roll& roll : rolls) total += roll.weight;
  std::set<std::string> names;
  for (std::size_t index = 0; index < rolls.size(); ++index) {
    Turn::Roll& roll = rolls[index];
    if (!names.insert(roll.name).second) roll.name += fmt::format(" #{}", index + 1);
    const std::size_t end = turn.end_of_roll(index);
    if (roll.first == end) choices.ends.push_back({roll.name, roll.weight / total, roll.ending, roll.points});
    std::set<Fields> seen;
    for (std::size_t at = roll.first; at < end; budget.tick(16)) {
      Fields identity;
      Move move = read_move(turn, position, at, end, identity);
      move.roll = roll.name;
      move.roll_chance = roll.weight / total;
      if (features_of(position).partizan) move.player = player;
      if (seen.insert(std::move(identity)).second) choices.moves.push_back(std::move(move));
    }
  }
  return choices;
}

Choices list_for_playing(Budget& budget, const Position& position, Player player) {
  constexpr std::size_t most_moves = 100'000;
  Choices all = list_choices(budget, position, player, most_moves);
  if (all.complete) return all;
  throw LimitError(LimitError::Cause::size,
                   fmt::format("a position has over {} moves to choose from; start from a smaller one",
                               with_commas(most_moves)));
}

void keep_roll(Choices& choices, const std::string& name) {
  if (name.empty()) return;
  std::vector<std::string> rolls;
  for (const std::span<Move> moves : by_roll(choices.moves)) rolls.push_back(moves.front().roll);
  for (const Choices::End& end : choices.ends) rolls.push_back(end.roll);
  std::erase(rolls, "");
  if (rolls.empty() && choices.moves.empty()) return;
  if (rolls.empty()) refuse("--roll {} was given, but no roll comes before the move in this position", name);
  auto found = std::ranges::find(rolls, name);
  for (const bool single_digits : {false, true}) {
    if (found != rolls.end()) break;
    found = std::ranges::find(rolls, dice_in(name, single_digits),
                              [](const std::string& roll) { return dice_in(roll, false); });
  }
  if (found == rolls.end())
    refuse("there is no roll '{}'; the rolls are {}", shortened(name), shortened(joined(rolls, ", "), 200));
  std::erase_if(choices.moves, [&](const Move& move) { return move.roll != *found; });
  std::erase_if(choices.ends, [&](const Choices::End& end) { return end.roll != *found; });
}

std::vector<std::span<Move>> by_roll(std::vector<Move>& moves) {
  std::vector<std::span<Move>> runs;
  for (auto first = moves.begin(); first != moves.end();) {
    const auto end =
        std::find_if(first, moves.end(), [&](const Move& move) { return move.roll != first->roll; });
    runs.emplace_back(first, end);
    first = end;
  }
  return runs;
}

Result result_of(Solver& solver, const Move& move) {
  const Move::Result& only = move.results.front();
  const Player mover = move.player.value_or(Player::left);
  return only.again ? solver.result(only.to, mover)
                    : seen_by_opponent(solver.result(only.to, opponent(mover)));
}

Estimate worth_of(Solver& solver, const Move& move, Objective objective, unsigned precision) {
  Estimate worth{.value = objective == Objective::time ? 1 : 0};
  for (const Move::Result& result : move.results) {
    const bool moves_again = result.again || features_of(result.to).solitaire;
    const Estimate after =
        solver.estimate(result.to, objective, move.player.value_or(Player::left), moves_again, precision);
    worth.value += result.chance * (objective == Objective::score ? after.value + result.gain : after.value);
    worth.error += result.chance * after.error;
    if (after.infinite && objective == Objective::score && after.value > 0) decline("{}", after.cause);
    if (after.infinite) return after;
  }
  return worth;
}

void mark_best(Solver& solver, const Position& position, std::vector<Move>& moves) {
  constexpr std::size_t most_explored = 20'000;
  mark(solver, position, moves, solver.settings().digits, most_explored);
}

void mark_some_best(Solver& solver, const Position& position, std::vector<Move>& moves) {
  constexpr unsigned digits = 4;
  mark(solver, position, moves, features_of(position).chance ? std::optional(digits) : std::nullopt, 0);
}

const Move& quickest_of(Solver& solver, std::span<const Move> best) {
  if (best.size() == 1 || result_of(solver, best.front()) != Result::win) return best.front();
  const auto quickest = [&] {
    return &*std::ranges::min_element(best, {},
                                      [&](const Move& move) { return remoteness_after(solver, move); });
  };
  if (!rules_of(best.front().results.front().to).traits().short_game) return *quickest();
  constexpr std::uint64_t most_work = 1'000'000;  // Without cycles any winning move will do.
  return *solver.budget().attempt(most_work, quickest).value_or(best.data());
}

std::optional<std::vector<Move>> shortlist(Solver& solver, const Position& position) {
  const Traits& traits = rules_of(position).traits();
  const bool misere = solver.settings().misere;
  const std::vector<Position> summands = summands_of(position);
  const auto counts_moves = [&](const Position& summand) {
    return solver.kernel(summand).move_count(Access::key(summand)).has_value();
  };
  if (traits.features != Features{} || std::ranges::none_of(summands, counts_moves) ||
      (misere && is_sum(position)))
    return std::nullopt;
  const std::optional<std::uint64_t> total = solver.grundy(position).finite;
  if (!total || (total == 0 && is_sum(position))) return std::nullopt;

  std::vector<Move> moves;
  for (std::size_t index = 0; index < summands.size(); ++index) {
    const Position& summand = summands[index];
    const std::uint64_t wanted = solver.grundy(summand).finite.value_or(0) ^ *total;
    if (auto keys = solver.kernel(summand).shortlist(Access::key(summand), wanted, misere)) {
      std::set<Key> seen;
      for (const Key key : *keys) {
        if (seen.insert(key).second)
          moves.push_back({.results = {{with_summand(position, index, sibling(summand, key))}}});
      }
      continue;
    }
    for (Move& move : list_choices(solver.budget(), summand, Player::left).moves) {
      move.results.front().to = with_summand(position, index, move.results.front().to);
      moves.push_back(std::move(move));
    }
  }
  return moves;
}

std::vector<Move> some_winning_moves(Solver& solver, const Position& position) {
  std::vector<Move> moves;
  if (features_of(position) != Features{} || solver.settings().misere) return moves;
  const std::uint64_t total = solver.grundy(position).finite.value_or(0);
  const std::vector<Position> summands = summands_of(position);
  for (std::size_t index = 0; index < summands.size() && total != 0; ++index) {
    const Position& summand = summands[index];
    for (const Key key : solver.kernel(summand).some_options_worth(
             Access::key(summand), solver.grundy(summand).finite.value_or(0) ^ total)) {
      moves.push_back({.results = {{with_summand(position, index, sibling(summand, key))}}});
    }
  }
  return moves;
}

std::vector<Move> best_moves(Solver& solver, const Position& position) {
  constexpr std::size_t many_moves = 10'000;
  std::vector<Move> best;
  for (const Player player : solver.movers(position)) {
    std::optional<std::vector<Move>> few = shortlist(solver, position);
    // A heap that splits, or may lose any amount, has about as many moves as positions.
    const auto has_many_moves = [&](const Position& summand) {
      return !list_choices(solver.budget(), summand, player, many_moves).complete;
    };
    for (const Position& summand : few ? std::vector<Position>() : summands_of(position)) {
      if (fewest_positions(summand) > 0 && has_many_moves(summand)) solver.foresee_search(summand);
    }
    Choices choices =
        few ? Choices{.moves = *std::move(few)} : list_choices(solver.budget(), position, player);
    keep_roll(choices, solver.settings().roll);
    mark_best(solver, position, choices.moves);
    std::ranges::copy_if(choices.moves, std::back_inserter(best), &Move::best);
  }
  return best;
}

}  // namespace detail
}  // namespace grundy
