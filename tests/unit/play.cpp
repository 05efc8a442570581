#include "support/testing.hpp"

namespace grundy::testing {
namespace {

/// Plays to the end, and returns all that was said. `choose` gives each line to type.
std::string play_out(Play& play, const std::function<std::string()>& choose) {
  std::string said = play.opening();
  for (int moves = 0; !play.over() && moves < 500; ++moves) said += play.respond(choose());
  REQUIRE(play.over());
  return said + play.review();
}

std::string hinted_number(Play& play) {
  const std::string hint = play.respond("hint");
  const std::size_t start = hint.find("Try ") + 4;
  return hint.substr(start, hint.find(')') - start);
}

std::string random_number(Play& play, Dice& dice) {
  const std::string list = play.respond("list");
  int count = 1;
  while (mentions(list, fmt::format(" {})", count + 1))) ++count;
  return std::to_string(1 + dice.below(count));
}

}  // namespace

TEST_CASE("whoever the solver says wins, wins in play, and the review agrees") {
  Dice dice(8);
  const std::vector<Position> starts{
      Game("nim").position("1,2,3"),       Game("kayles").position("7"),
      Game("domineering").position("3x4"), Game("hackenbush").position("LRR") + Game("nim").position("2"),
      Game("chomp").position("4,4,3"),     Game("toads-and-frogs").position("TT..FF")};
  int thrown_away = 0;
  for (const Position& start : starts) {
    for (int variant = 0; variant < 8; ++variant) {
      const bool partizan = Analysis().moves(start).front().player.has_value();
      const bool misere = variant % 2 == 1;
      const Player side = variant / 4 == 0 ? Player::left : Player::right;
      const PlayOptions options{.second = variant / 2 % 2 == 1,
                                .side = partizan ? std::optional(side) : std::nullopt};
      Settings settings{.misere = misere};
      if (partizan) settings.player = options.second ? opponent(side) : side;
      const bool can_win = (Analysis(settings).outcome(start) == Outcome::next) != options.second;
      CAPTURE(start.text(), variant);

      Play careful(start, options, {.misere = misere});
      const std::string best = play_out(careful, [&] { return hinted_number(careful); });
      CHECK(mentions(best, can_win ? "You win.\nYou made no mistake." : "I win.\nNo move of yours"));

      Play careless(start, options, {.misere = misere});
      const std::string any = play_out(careless, [&] { return random_number(careless, dice); });
      CHECK((can_win || mentions(any, "I win.")));
      CHECK(mentions(any, "threw away the win") == (can_win && mentions(any, "I win.")));
      thrown_away += mentions(any, "threw away the win") ? 1 : 0;
    }
  }
  CHECK(thrown_away > 5);
}

TEST_CASE("the program wins a game with cycles, rather than circling among won positions") {
  const Folder folder;
  const Position start =
      Game(folder.write("g.json", R"({"a": ["b", "c"], "b": ["a"], "c": ["d"], "d": ["end"]})")).start();
  Play play(start, {.second = true});
  CHECK(mentions(play_out(play, [] { return ""; }), "I win."));
}

TEST_CASE("dice fall as often as they should, and again the same after an undo") {
  const Position start = Game("gambler:goal=2:p=1/5").position("1");
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Play play(start, {.seed = seed});
    const std::string result = play.respond("stake 1");
    wins += mentions(result, "You win.") ? 1 : 0;
    static_cast<void>(play.respond("undo"));
    CHECK(play.respond("1") == result);
  }
  CHECK(std::abs(wins - 100) < 30);
}

TEST_CASE("a move that is refused leaves the game as it was") {
  Play play(Game("subtraction:1,2").position("3"));
  CHECK(mentions(refusal([&] { return play.respond("undo"); }), "no move to undo"));
  CHECK(mentions(refusal([&] { return play.respond("to 0"); }), "not a move here"));
  CHECK(play.respond("to 1").starts_with("You move to 1\n"));
  CHECK(refusal([&] { return play.respond("1"); }) == "the game is over");
  static_cast<void>(play.respond("undo"));
  CHECK(play.respond("1").starts_with("You move to 2\n"));
}

}  // namespace grundy::testing
