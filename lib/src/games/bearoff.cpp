// The end of a backgammon game, for one side alone or as a race between two.
#include <algorithm>
#include <set>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "rules/bearoff_rule.hpp"

namespace grundy::detail {
namespace {

bool is_empty(const Fields& side) {
  return std::ranges::all_of(side, [](std::int64_t checkers) { return checkers == 0; });
}

Fields parse_side(std::string_view text) {
  Fields side = parse_counts(text, "the number of checkers on a point");
  check_total(side, "checkers");
  return side;
}

/// Rolls the dice, and offers a move to `position(result)` for each way that `side` can play the roll.
void roll_and_play(const BearoffRule& rule, const Fields& side, Moves<Fields>& move, const auto& position) {
  const auto play = [&](const std::set<Fields>& sides, std::int64_t die) {
    std::set<Fields> results;
    for (Fields before : sides) rule.play_die(before, die, [&](const Fields& after) { results.insert(after); });
    return results;
  };
  for (const auto [weight, high, low] : rule.throws()) {
    std::set<Fields> results = play({side}, high);
    if (low == high) {
      results = play(play(play(results, high), high), high);
    } else if (low != 0) {
      results = play(results, low);
      results.merge(play(play({side}, low), high));
    }
    move.roll(weight, low == 0 ? std::to_string(high) : fmt::format("{}-{}", high, low));
    for (const Fields& result : results) move(position(result));
  }
}

struct Bearoff : BearoffRule {
  using State = Fields;

  [[nodiscard]] static Features features() { return {.solitaire = true, .chance = true}; }
  [[nodiscard]] static State parse(std::string_view text) { return parse_side(text); }

  void moves(const State& side, Moves<State>& move) const {
    if (!is_empty(side)) roll_and_play(*this, side, move, std::identity());
  }
};

template <class Ruleset>
Ruleset with_dice(std::int64_t dice, std::int64_t faces) {
  Ruleset game;
  game.dice = dice;
  game.faces = faces;
  return game;
}

template <class Ruleset>
std::shared_ptr<Family> make_with_options(const Options& options) {
  return make_family(options, with_dice<Ruleset>(options.integer("dice", 1, 2), options.integer("faces", 1, 1000)));
}

Options::Declared dice_options() { return {{"dice", "2", "1 or 2"}, {"faces", "6", "faces of a die, 1 to 1000"}}; }

}  // namespace

Builtin bearoff_game() {
  return {{.name = "bearoff",
           .summary = "bear off backgammon checkers in the fewest rolls",
           .rules = "A die d moves a checker d points, or bears one off from point d. A die larger than the "
                    "farthest occupied point bears off from that point. Checkers beyond point `faces` must come "
                    "home before any is borne off. Two dice are played in either order, and a double four times.",
           .notation = "the checkers on each point, farthest point first: 0,1,0,0,1,0",
           .options = dice_options(),
           .example_position = "0,1,0,0,1,0"},
          make_with_options<Bearoff>};
}

Builtin bacterial_game() {
  return {{.name = "bacterial",
           .summary = "the smallest bear-off, with one two-faced die",
           .rules = "The same as bearoff:dice=1:faces=2, from Doron Zeilberger's Experimental Mathematics class.",
           .notation = "the checkers two steps from home, then those one step away: 3,0",
           .example_position = "3,0"},
          [](const Options& options) { return make_family(options, with_dice<Bearoff>(1, 2)); }};
}

}  // namespace grundy::detail
