#include "analysis/letters.hpp"

#include <algorithm>
#include <set>

#include "analysis/best_moves.hpp"
#include "analysis/progress.hpp"
#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "rules/transforms/variants.hpp"

namespace grundy::detail {

/// What has been worked out for one space of letters.
struct Formulas {
  Formulas(Graph& game, std::vector<std::string> letters, std::vector<RationalFunction> chances)
      : graph(game), space(std::move(letters), std::move(chances), game.budget()), meter(game.budget()) {}

  FormulaTable& table(std::optional<Objective> objective, Player player, bool misere) {
    FormulaTable* times =
        objective == Objective::variance ? &table(Objective::time, player, misere) : nullptr;
    const FormulaTable::Question question{
        objective, graph.rules().traits().features.partizan ? player : Player::left, misere};
    return tables.try_emplace(question, graph, question, space, meter, times).first->second;
  }

  Graph& graph;
  LetterSpace space;
  FormulaMeter meter;
  std::map<FormulaTable::Question, FormulaTable> tables;
};

namespace {

/// With several letters, the chances that play can reach decide which values the letters can take.
struct FormulasByChances {
  std::map<std::set<std::int64_t>, Formulas> all;
};

std::set<std::int64_t> chances_in_reach(Graph& graph, Key start) {
  std::set<std::int64_t> weights;
  const Region region(graph, graph.add(start), [](Node) { return false; });
  for (Node place = 0; place < region.size(); ++place) {
    const Node node = region[place];
    for (std::size_t edge = 0; edge < graph.targets(node).size(); ++edge)
      weights.insert({graph.tag(node, edge).roll_weight, graph.tag(node, edge).weight});
    for (const Graph::Stop& stop : graph.stops(node)) weights.insert(stop.weight);
  }
  weights.erase(weights.lower_bound(0), weights.end());
  return weights;
}

Formulas& formulas_for(Solver& solver, const Position& start) {
  Workspace& space = solver.workspace(start);
  Graph& graph = space.graph();
  const std::vector<std::string>& all_letters = rules_of(start).traits().letters;
  std::set<std::string> letters;
  std::set<std::int64_t> weights;
  if (all_letters.size() == 1) {
    letters.insert(all_letters.front());
  } else {
    weights = chances_in_reach(graph, Access::key(start));
  }
  std::vector<RationalFunction> chances;
  for (const std::int64_t weight : weights) {
    const RationalFunction& chance = chances.emplace_back(graph.chance(weight));
    letters.insert(chance.letters().begin(), chance.letters().end());
  }
  Formulas& formulas =
      space.parts()
          .get<FormulasByChances>()
          .all.try_emplace(weights, graph, std::vector(letters.begin(), letters.end()), chances)
          .first->second;
  formulas.meter = FormulaMeter(solver.budget());
  return formulas;
}

/// An interval before its ends are written in digits.
struct Answered {
  Root from;
  Root to;
  bool includes_to;
  Datum value;
  std::vector<Datum::Interval::Choice> choices = {};
};

/// Neighbours with the same answer are joined.
std::vector<Answered> answer_stretches(Solver& solver, const Position& start, Formulas& formulas,
                                       const Answerer& answer) {
  std::vector<Answered> all;
  for (Root from;;) {
    InStretch here(solver, start, formulas, from);
    if (here.is_possible()) {
      Datum value = answer(here);
      if (here.stretch().needs_proof()) here.stretch().prove(shortened(start.text()));
      if (all.empty() || !all.back().includes_to || all.back().value.text() != value.text())
        all.push_back({from, from, false, std::move(value)});
      all.back().to = here.stretch().to();
      all.back().includes_to = !here.stretch().is_last() && !here.stretch().ends_in_exception();
    }
    if (here.stretch().is_last()) break;
    from = here.stretch().to();
  }
  if (all.empty())
    refuse("no value of {} makes all the chances of {} positive", formulas.space.letters().front(),
           start.game());
  return all;
}

Datum::Interval::End end_at(const Root& root, unsigned places) {
  const RationalFunction polynomial = root.minimal_polynomial();
  if (polynomial == 0) return {root.lower()};
  const Rational scale = power(10, places);
  while ((root.lower() * scale).floor() != (root.upper() * scale).floor()) root.bisect();
  const int side = polynomial.terms().front().coefficient.sign();
  return {(root.lower() * scale).floor() / scale, places, polynomial * side};
}

/// The ends get more places than were asked for, if it takes more to tell them apart.
std::vector<Datum::Interval> as_intervals(const std::vector<Answered>& answers, const std::string& letter,
                                          Digits digits) {
  constexpr unsigned usual_places = 10;
  for (unsigned places = digits.value_or(usual_places);; ++places) {
    std::vector<Datum::Interval> all;
    all.reserve(answers.size());
    for (const Answered* last = nullptr; const Answered& one : answers) {
      all.push_back({letter, end_at(one.from, places), end_at(one.to, places), one.includes_to, one.value,
                     one.choices, last != nullptr && last->to == one.from});
      last = &one;
    }
    if (std::ranges::all_of(all, [](const Datum::Interval& one) { return one.from.number < one.to.number; }))
      return all;
  }
}

Datum as_one_answer(Solver& solver, const Formulas& formulas, const std::vector<Answered>& answers) {
  if (answers.size() == 1 && answers.front().from == Root() && answers.front().to == Root(1))
    return answers.front().value;
  const std::vector<Datum::Interval> intervals =
      as_intervals(answers, formulas.space.letters().front(), solver.settings().digits);
  if (intervals.size() > 1) return Datum::List{{intervals.begin(), intervals.end()}, "\n"};
  solver.remark_once("the chances are all positive only for " + intervals.front().range());
  return intervals.front().value;
}

/// Unmarks the moves that are not best all the way from one point to another.
void keep_best_between(Solver& solver, const Position& start, Formulas& formulas, const Position& position,
                       std::vector<Move>& moves, Objective objective, Root from, const Root& to) {
  std::vector<Move> marked = moves;
  for (Move& move : moves) move.best = true;
  while (from < to) {
    InStretch here(solver, start, formulas, from);
    if (here.is_possible()) {
      here.mark_best(position, marked, objective);
      if (here.stretch().needs_proof()) here.stretch().prove(shortened(position.text()));
      for (std::size_t i = 0; i < moves.size(); ++i) moves[i].best &= marked[i].best;
    }
    from = here.stretch().to();
  }
}

/// The best moves at the start, if it has one choice, and where best play changes at either end.
void add_choices(Solver& solver, const Position& start, Formulas& formulas, Objective objective,
                 Answered& interval) {
  constexpr std::size_t most_for_an_end = 2;
  const Player player = solver.movers(start).front();
  FormulaTable& table = formulas.table(objective, player, solver.is_misere(start));
  const FormulaTable::State state = table.state_of(Access::key(start), true);
  std::vector<FormulaTable::Turning> turnings;
  if (Choices first = list_choices_in_letters(solver.budget(), start, player);
      by_roll(first.moves).size() == 1)
    turnings.push_back({Access::key(start), player, 0});
  for (const Root& end : {interval.from, interval.to}) {
    if (end == Root() || end == Root(1)) continue;
    for (const FormulaTable::Turning& turning : table.turnings(state, end, most_for_an_end)) {
      if (std::ranges::count(turnings, turning) == 0) turnings.push_back(turning);
    }
  }
  for (const auto& [key, mover, roll] : turnings) {
    const Position position = sibling(start, key);
    Choices choices = list_choices_in_letters(solver.budget(), position, mover);
    const std::span<Move> open = by_roll(choices.moves).at(roll);
    if (open.size() == 1) continue;
    std::vector<Move> moves(open.begin(), open.end());
    keep_best_between(solver, start, formulas, position, moves, objective, interval.from, interval.to);
    std::erase_if(moves, [](const Move& move) { return !move.best; });
    if (!moves.empty()) interval.choices.push_back({position, std::move(moves)});
  }
}

}  // namespace

InStretch::InStretch(Solver& solver, Position start, Formulas& formulas, const Root& from)
    : solver_(solver), start_(std::move(start)), formulas_(formulas), stretch_(formulas.space, from) {}

FormulaMeter& InStretch::meter() const { return formulas_.meter; }

bool InStretch::is_possible() {
  return std::ranges::all_of(solver_.movers(start_), [&](Player player) {
    FormulaTable& table = formulas_.table(std::nullopt, player, false);
    return table.piece(table.state_of(Access::key(start_), true), stretch_).kind !=
           FormulaTable::Piece::Kind::impossible;
  });
}

Datum InStretch::expected(const Position& position, Objective objective, Player player, bool own_turn) {
  FormulaTable& table = formulas_.table(objective, player, solver_.is_misere(position));
  const FormulaTable::Piece& piece = table.piece(table.state_of(Access::key(position), own_turn), stretch_);
  if (piece.kind != FormulaTable::Piece::Kind::finite) return Datum::Infinity{};
  return objective == Objective::score ? piece.value / rules_of(position).traits().parts_per_point
                                       : piece.value;
}

std::optional<RationalFunction> InStretch::finite_worth(const Move& move, Objective objective) {
  const bool opposes = opposes_strategy(solver_, move, objective);
  const Player mover = move.player.value_or(Player::left);
  RationalFunction merit = objective == Objective::time ? 1 : 0;
  for (const Move::Result& result : move.results) {
    const bool moves_again = result.again || features_of(result.to).solitaire;
    const std::optional<RationalFunction> after =
        expected(result.to, objective, opposes ? opponent(mover) : mover, moves_again != opposes).formula();
    if (!after) return std::nullopt;
    meter().add_product(merit, chance_of(result),
                        objective == Objective::score ? *after + result.gain : *after);
  }
  return opposes ? 1 - merit : merit;
}

Datum InStretch::worth(const Move& move, Objective objective) {
  const std::optional<RationalFunction> merit = finite_worth(move, objective);
  return merit ? Datum(*merit) : Datum::Infinity{};
}

void InStretch::mark_best(const Position& position, std::vector<Move>& moves, Objective objective) {
  const int side = objective == Objective::time ? -1 : 1;
  // Where a worse move draws level, it is best too, so that point is left out.
  const Stretch::Purpose purpose =
      formulas_.space.is_line() ? Stretch::Purpose::tie : Stretch::Purpose::choice;
  for (const std::span<Move> open : by_roll(moves)) {
    open.front().best = true;
    if (open.size() == 1) continue;
    std::vector<std::optional<RationalFunction>> merits;
    std::optional<RationalFunction> best;
    Stretch scratch = stretch_;  // How the worse moves rank among themselves does not matter.
    for (const Move& move : open) {
      const auto& merit = merits.emplace_back(finite_worth(move, objective));
      if (merit && (!best || scratch.sign(*merit - *best) == side)) best = merit;
    }
    for (std::size_t i = 0; i < open.size(); ++i)
      open[i].best = merits[i] ? stretch_.sign(*merits[i] - best.value(), purpose) == 0 : !best;
    const bool may_idle = objective != Objective::time && !rules_of(position).traits().short_game &&
                          std::ranges::count_if(open, &Move::best) > 1 &&
                          !opposes_strategy(solver_, open.front(), objective);
    if (may_idle && best != 0 && (objective == Objective::win || stretch_.sign(best.value()) > 0))
      unmark_idle_ties(position, open, objective);
  }
}

/// Whether a tie makes progress depends on the shape of the game alone, so any values of the letters show it.
void InStretch::unmark_idle_ties(const Position& position, std::span<Move> moves, Objective objective) {
  constexpr std::size_t most_explored = 20'000;
  if (!sampled_) {
    sample_ = stretch_.sample();
    for (const std::string& letter : rules_of(position).traits().letters) sample_.try_emplace(letter, 1, 2);
    sampled_ = with_values(Access::rules(position), sample_);
  }
  const RationalFunction::Values values(sample_.begin(), sample_.end());
  std::vector<Move> in_numbers(moves.begin(), moves.end());
  for (Move& move : in_numbers) {
    for (Move::Result& result : move.results) {
      result = {Access::position(sampled_, Access::key(result.to)), *chance_of(result).at(values).number(),
                result.gain, result.again};
    }
  }
  keep_ties_that_progress(solver_, Access::position(sampled_, Access::key(position)), in_numbers, objective,
                          most_explored);
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i].best = in_numbers[i].best;
}

Datum over_letters(Solver& solver, const Position& start, const Answerer& answer) {
  Formulas& formulas = formulas_for(solver, start);
  return as_one_answer(solver, formulas, answer_stretches(solver, start, formulas, answer));
}

Datum expected_in_letters(Solver& solver, const Position& start, Objective objective) {
  Formulas& formulas = formulas_for(solver, start);
  const Player player = solver.movers(start).front();
  std::vector<Answered> answers = answer_stretches(solver, start, formulas, [&](InStretch& here) {
    return here.expected(start, objective, player, true);
  });
  if (answers.size() > 1 && objective != Objective::variance) {
    for (Answered& interval : answers) add_choices(solver, start, formulas, objective, interval);
  }
  return as_one_answer(solver, formulas, answers);
}

void mark_best_throughout(Solver& solver, const Position& position, std::vector<Move>& moves,
                          Objective objective) {
  keep_best_between(solver, position, formulas_for(solver, position), position, moves, objective, Root(),
                    Root(1));
}

std::vector<Datum::Interval> possible_intervals(Solver& solver, const Position& start) {
  Formulas& formulas = formulas_for(solver, start);
  if (!formulas.space.is_line()) return {};
  return as_intervals(answer_stretches(solver, start, formulas, [](InStretch&) { return Datum(); }),
                      formulas.space.letters().front(), std::nullopt);
}

}  // namespace grundy::detail
