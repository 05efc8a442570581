// The distribution of the length of play.
#include <algorithm>
#include <map>

#include <grundy/strategy.hpp>

#include "analysis/best_moves.hpp"
#include "analysis/quantities.hpp"
#include "core/text.hpp"

namespace grundy {

using namespace detail;

namespace {

using State = std::pair<Key, Player>;

/// What happens in one state under best play.
struct Step {
  Rational ends;
  std::vector<std::pair<State, Rational>> next;
};

Step step_from(Solver& solver, const Position& position, Player mover, bool& had_ties) {
  Choices choices = list_choices(solver.budget(), position, mover);
  mark_best(solver, position, choices.moves);
  Step step;
  for (const Choices::End& end : choices.ends) step.ends += end.chance;
  for (const std::span<Move> moves : by_roll(choices.moves)) {
    had_ties |= std::ranges::count_if(moves, &Move::best) > 1;
    const Move& move = *std::ranges::find_if(moves, &Move::best);
    for (const Move::Result& result : move.results) {
      const Player next = result.again || !features_of(position).partizan ? mover : opponent(mover);
      step.next.emplace_back(State{Access::key(result.to), next}, move.roll_chance * result.chance);
    }
  }
  return step;
}

}  // namespace

LengthDistribution length_distribution(Analysis& analysis, const Position& position,
                                       std::optional<std::uint64_t> moves) {
  constexpr std::uint64_t usual_most = 1000;
  const Rational negligible(1, 1000);
  Solver& solver = Solver::of(analysis);
  const Position start = solver.adapt(position);
  require(quantity::best, solver, start);
  if (!objective_of(start))
    refuse("{} has no chance, so the length of best play is one number: ask for `quantity` remoteness",
           start.game());

  LengthDistribution lengths{.title = start.game() + " from " + start.text(), .longer = 1};
  std::map<State, Step> steps;
  std::map<State, Rational> now;
  const std::vector<Player> starters = solver.movers(start);
  for (const Player starter : starters) now[{Access::key(start), starter}] = Rational(1) / starters.size();
  if (!solver.settings().follow.empty() && !features_of(start).solitaire)
    solver.remark_once("the opponent makes the replies that are worst for the strategy");
  const bool must_end = rules_of(start).traits().short_game;
  while (!now.empty() && lengths.chances.size() <= moves.value_or(usual_most) &&
         (moves || must_end || lengths.longer >= negligible)) {
    std::map<State, Rational> next;
    Rational& ends = lengths.chances.emplace_back();
    for (const auto& [state, chance] : now) {
      const auto [step, is_new] = steps.try_emplace(state);
      if (is_new)
        step->second = step_from(solver, sibling(start, state.first), state.second, lengths.had_ties);
      ends += chance * step->second.ends;
      for (const auto& [target, share] : step->second.next) next[target] += chance * share;
      solver.budget().tick(32 * step->second.next.size());
    }
    lengths.longer -= ends;
    now = std::move(next);
  }
  return lengths;
}

}  // namespace grundy
