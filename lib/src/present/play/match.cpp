#include <array>
#include <set>

#include <grundy/match.hpp>

#include "analysis/best_moves.hpp"
#include "analysis/quantities.hpp"
#include "core/text.hpp"
#include "present/play/follower_turn.hpp"
#include "present/play/lookahead.hpp"
#include "present/play/players.hpp"

namespace grundy {

using namespace detail;

namespace {

class Referee {
 public:
  Referee(Solver& solver, MatchResult& result)
      : solver_(solver),
        result_(result),
        dice_(result.options.seed),
        contestants_{make_contestant(result.options.first, solver, result.start),
                     make_contestant(result.options.second, solver, result.start)},
        has_chance_(solver.features_in_use(result.start).chance),
        follower_turn_(rules_of(result.start), {describe_side(0), describe_side(1)}, !has_chance_, dice_,
                       solver.budget()) {}

  void play_all() {
    for (std::uint64_t game = 0; game < result_.options.games; ++game) {
      const std::optional<std::int64_t> margin = play_one().to_int64();
      if (!margin) throw LimitError(LimitError::Cause::overflow, "the margin of a game does not fit 64 bits");
      ++result_.margins[*margin];
    }
    result_.guessed = contestants_[0]->guesses() + contestants_[1]->guesses();
  }

 private:
  [[nodiscard]] FollowerTurn::Follower describe_side(std::size_t side) const {
    const Player starter = solver_.movers(result_.start).front();
    return {side == 0 ? starter : opponent(starter),
            solver_.settings().plain ? nullptr : contestants_[side]->fixed_strategy()};
  }

  PlayedTurn play_turn(FollowerTurn::Progress& game) {
    const FollowerTurn::Follower& side = follower_turn_.side(game.side);
    if (side.strategy != nullptr) {
      if (const std::optional<PlayedTurn> played = follower_turn_.play(game, result_.options.max_moves))
        return *played;
    }
    const Position position = sibling(result_.start, game.key);
    const Choices choices = after_roll(dice_, list_for_playing(solver_.budget(), position, side.player));
    if (choices.moves.empty())
      return {std::nullopt, choices.ends.front().ending, choices.ends.front().points};
    if (game.moves == result_.options.max_moves) return {};
    const std::span<const Move> moves = choices.moves;
    const Move::Result& outcome = chance_result(
        dice_, moves[moves.size() == 1 ? 0 : contestants_[game.side]->choose(position, moves, dice_)]);
    return {Access::key(outcome.to), std::nullopt, parts_of(position, outcome.gain), outcome.again};
  }

  Rational play_one() {
    const Position& start = result_.start;
    std::set<std::pair<Key, std::size_t>> seen;
    Rational margin;
    for (FollowerTurn::Progress game{Access::key(start)};
         has_chance_ || seen.emplace(game.key, game.side).second; ++game.moves) {
      const std::uint64_t moves_before = game.moves;
      const PlayedTurn turn = play_turn(game);
      solver_.budget().tick(64 * (1 + game.moves - moves_before));
      const int sign = game.side == 0 ? 1 : -1;
      if (turn.ending)
        return margin +
               points_in(start, final_margin(solver_, sibling(start, game.key), *turn.ending, turn.parts)) *
                   sign;
      if (!turn.to) {
        ++result_.stopped;
        return margin;
      }
      if (turn.parts != 0) margin += points_in(start, turn.parts) * sign;
      game.key = *turn.to;
      if (!turn.again) game.side = 1 - game.side;
    }
    ++result_.repeated;
    return margin;
  }

  Solver& solver_;
  MatchResult& result_;
  Dice dice_;
  std::array<std::unique_ptr<Contestant>, 2> contestants_;
  bool has_chance_;
  FollowerTurn follower_turn_;
};

}  // namespace

MatchResult play_match(Analysis& analysis, const Position& start, const MatchOptions& options) {
  Solver& solver = Solver::of(analysis);
  const Settings& settings = solver.settings();
  if (settings.random_turn || !settings.follow.empty() || !settings.roll.empty())
    refuse("a match takes none of `random_turn`, `follow` and `roll`");
  if (features_of(start).solitaire)
    refuse("a match needs two players, and {} is a solitaire; solve it with `follow` STRATEGY", start.game());
  if (options.games == 0) refuse("a match needs at least one game");
  require(quantity::best, solver, start);
  if (!settings.database.empty()) static_cast<void>(solver.kernel(start).forecast(Access::key(start), 1));
  MatchResult result{solver.adapt(start), options};
  Referee(solver, result).play_all();
  return result;
}

std::uint64_t MatchResult::wins() const {
  std::uint64_t games = 0;
  for (const auto& [margin, times] : margins) games += margin > 0 ? times : 0;
  return games;
}

Rational MatchResult::mean() const {
  Rational sum;
  for (const auto& [margin, times] : margins) sum += Rational(margin) * times;
  return sum / options.games;
}

Rational MatchResult::squared_error() const {
  const Rational centre = mean();
  Rational squares;
  for (const auto& [margin, times] : margins) squares += (margin - centre) * (margin - centre) * times;
  return options.games == 1 ? 0 : squares / options.games / (options.games - 1);
}

}  // namespace grundy
