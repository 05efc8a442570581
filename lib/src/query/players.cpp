#include "query/players.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "query/choices.hpp"
#include "query/perfect.hpp"
#include "query/quantities.hpp"
#include "query/variants.hpp"
#include "rules/sowing_rule.hpp"

namespace grundy::detail {
namespace {

/// The indices at which `values` is largest.
std::vector<std::size_t> peaks(const std::vector<Rational>& values) {
  const Rational most = std::ranges::max(values);
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == most) indices.push_back(i);
  }
  return indices;
}

std::size_t any_of(const std::vector<std::size_t>& indices, Dice& dice) {
  return indices[dice.below(indices.size())];
}

/// `random`, and the game's own strategies.
class Follower final : public Contestant {
 public:
  Follower(std::string name, Budget& budget) : name_(std::move(name)), budget_(budget) {}

  std::size_t choose(const Position& position, std::span<const Move> moves, Dice& dice) override {
    const std::span<const Move> picked = picked_by(name_, position, moves, budget_);
    return static_cast<std::size_t>(picked.data() - moves.data()) + dice.below(picked.size());
  }

 private:
  std::string name_;
  Budget& budget_;
};

class Greedy final : public Contestant {
 public:
  std::size_t choose(const Position& position, std::span<const Move> moves, Dice& dice) override {
    std::vector<Rational> gains(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      for (const Move::Result& result : moves[i].results) gains[i] += result.chance * result.gain;
    }
    const std::vector<std::size_t> largest = peaks(gains);
    if (gains[largest.front()] > 0) return largest.front();
    if (dynamic_cast<const SowingRule*>(rules_of(position).blueprint()) == nullptr)
      return any_of(largest, dice);
    Fields board;
    rules_of(position).packer().unpack(Access::key(position), board);
    std::vector<Rational> cubes;
    for (std::size_t hole = 0; cubes.size() < moves.size(); ++hole) {
      if (moves[cubes.size()].name == SowingRule::name_of(hole))
        cubes.push_back(Rational(board[hole]) * board[hole] * board[hole]);
    }
    return dice.pick(cubes);
  }
};

/// The best margin within some moves, counting what lies beyond as even.
class Lookahead final : public Contestant {
 public:
  static constexpr std::int64_t deepest = 100;

  Lookahead(std::size_t depth, Solver& solver, Position start)
      : solver_(solver), start_(std::move(start)), turns_(depth, Turn(solver.budget())) {}

  std::size_t choose(const Position& /*position*/, std::span<const Move> moves, Dice& dice) override {
    std::vector<Rational> worths;
    Window window;
    for (const Move& move : moves) {
      Rational& worth = worths.emplace_back();
      for (const Move::Result& result : move.results) {
        worth += result.chance * after(Access::key(result.to), {.gain = result.gain, .again = result.again},
                                       move.player.value_or(Player::left), 0,
                                       move.results.size() == 1 ? window : Window());
      }
      window.low = std::max(window.low, std::optional(worth));
    }
    return any_of(peaks(worths), dice);
  }

 private:
  /// Values strictly outside it need only be shown to be so.
  struct Window {
    std::optional<Rational> low;
    std::optional<Rational> high;
  };

  // NOLINTBEGIN(misc-no-recursion): at most `deepest` levels
  Rational after(Key key, const Turn::Step& step, Player mover, std::size_t level, const Window& window) {
    const int side = step.again ? 1 : -1;
    const auto seen = [&](const std::optional<Rational>& bound) {
      return bound ? std::optional((*bound - step.gain) * side) : std::nullopt;
    };
    const Window next = step.again ? Window{seen(window.low), seen(window.high)}
                                   : Window{seen(window.high), seen(window.low)};
    return value(key, step.again ? mover : opponent(mover), level, next) * side + step.gain;
  }

  Rational value(Key key, Player mover, std::size_t level, const Window& window) {
    Turn& turn = turns_[level];
    rules_of(start_).expand(key, mover, turn);
    solver_.budget().tick(16 + turn.targets().size());
    if (turn.rolls().size() <= 1) return value_of_roll(turn, 0, mover, level, window);
    Rational sum;
    Rational weights;
    for (std::size_t roll = 0; roll < turn.rolls().size(); ++roll) {
      sum += value_of_roll(turn, roll, mover, level, {}) * turn.rolls()[roll].weight;
      weights += turn.rolls()[roll].weight;
    }
    return sum / weights;
  }

  Rational value_of_roll(const Turn& turn, std::size_t index, Player mover, std::size_t level,
                         Window window) {
    const Turn::Roll roll = turn.rolls().empty() ? Turn::Roll() : turn.rolls()[index];
    const std::size_t end = turn.end_of_roll(index);
    if (roll.first == end) return final_margin(solver_, start_, roll.ending, roll.points);
    std::optional<Rational> best;
    for (std::size_t at = roll.first;
         at < end && level + 1 < turns_.size() && !(window.high && best > window.high);) {
      const bool is_sure = at + 1 == end || turn.step(at + 1).opens_choice;
      Rational sum;
      Rational weights;
      do {
        const Turn::Step step = turn.step(at);
        sum += after(turn.targets()[at], step, mover, level + 1, is_sure ? window : Window()) * step.weight;
        weights += step.weight;
      } while (++at < end && !turn.step(at).opens_choice);
      best = std::max(best, std::optional(sum / weights));
      window.low = std::max(window.low, best);
    }
    return best.value_or(0);
  }
  // NOLINTEND(misc-no-recursion)

  Solver& solver_;
  Position start_;
  std::vector<Turn> turns_;
};

class Perfect final : public Contestant {
 public:
  explicit Perfect(Solver& solver) : solver_(solver) {}

  std::size_t choose(const Position& position, std::span<const Move> moves, Dice& dice) override {
    constexpr std::uint64_t visits_above_database = 20'000;
    if (const auto forecast =
            solver_.kernel(position).forecast(Access::key(position), visits_above_database)) {
      guesses_ += forecast->proved() ? 0 : 1;
      return index_of(*forecast, moves);
    }
    const auto [known, is_new] =
        best_.try_emplace({Access::key(position), moves.front().player, moves.front().roll});
    if (is_new) known->second = best_among(position, {moves.begin(), moves.end()});
    return any_of(known->second, dice);
  }

  [[nodiscard]] std::uint64_t guesses() const override { return guesses_; }

 private:
  std::vector<std::size_t> best_among(const Position& position, std::vector<Move> moves) {
    mark_best(solver_, position, moves, 0);
    std::vector<std::size_t> indices;
    std::vector<Move> best;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (moves[i].best) indices.push_back(i), best.push_back(moves[i]);
    }
    const bool may_dither = !objective_of(position) && !rules_of(position).traits().short_game &&
                            result_of(solver_, best.front()) == Result::win;
    if (may_dither) return {indices[static_cast<std::size_t>(&quickest_of(solver_, best) - best.data())]};
    return indices;
  }

  Solver& solver_;
  std::map<std::tuple<Key, std::optional<Player>, std::string>, std::vector<std::size_t>> best_;
  std::uint64_t guesses_ = 0;
};

}  // namespace

std::int64_t final_margin(const Solver& solver, const Position& position, Ending ending,
                          std::int64_t points) {
  if (features_of(position).scores) return points;
  if (ending == Ending::draw) return 0;
  return (ending == Ending::win) != solver.settings().misere ? 1 : -1;
}

std::unique_ptr<Contestant> make_contestant(const std::string& name, Solver& solver, const Position& start) {
  constexpr std::string_view lookahead = "lookahead:";
  if (name == "perfect") return std::make_unique<Perfect>(solver);
  if (name.starts_with(lookahead)) {
    const std::int64_t depth = to_integer(name.substr(lookahead.size())).value_or(0);
    if (depth < 1 || depth > Lookahead::deepest)
      refuse("lookahead:N needs a number of moves from 1 to {}, not '{}'", Lookahead::deepest,
             shortened(name));
    return std::make_unique<Lookahead>(depth, solver, start);
  }
  std::vector<std::string> names = fixed_strategies(rules_of(start));
  if (is_among(name, names)) return std::make_unique<Follower>(name, solver.budget());
  if (features_of(start).scores && name == "greedy") return std::make_unique<Greedy>();
  if (features_of(start).scores) names.emplace_back("greedy");
  names.insert(names.end(), {"lookahead:N", "perfect"});
  refuse("{} has no strategy '{}'; choose from {}", start.game(), shortened(name), joined(names, ", "));
}

}  // namespace grundy::detail
