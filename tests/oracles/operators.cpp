// The operators of a first course, against their defining properties.
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

std::vector<Value> some_born_by_day_three(unsigned seed, int count) {
  static const std::vector<Value> all = born_by(3);
  Dice dice(seed);
  std::vector<Value> some;
  some.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i)
    some.push_back(all[static_cast<std::size_t>(dice.below(static_cast<int>(all.size())))]);
  return some;
}

/// The height of a wall at a temperature.
Rational wall_at(const std::vector<Thermograph::Corner>& wall, const Rational& temperature) {
  const auto above = std::ranges::upper_bound(wall, temperature, {}, &Thermograph::Corner::temperature);
  const Thermograph::Corner& below = *std::prev(above);
  if (above == wall.end()) return below.value;
  return below.value + (above->value - below.value) * (temperature - below.temperature) /
                           (above->temperature - below.temperature);
}

}  // namespace

TEST_CASE("the games born by each day are as many as published") {
  CHECK(born_by(1).size() == 4);
  CHECK(born_by(2).size() == 22);
  const std::vector<Value> third = born_by(3);
  CHECK(third.size() == 1474);
  CHECK(std::ranges::count_if(third, [](const Value& game) { return is_all_small(game); }) == 67);
  CHECK(std::ranges::all_of(third, [](const Value& game) { return game.birthday() <= 3; }));
}

TEST_CASE("a Norton product by a positive unit keeps sums and order") {
  const std::vector<Value> games = some_born_by_day_three(1, 24);
  for (const Value& unit : {Value::up(), Value::parse("1*"), Value::parse("1/2")}) {
    for (std::size_t i = 0; i + 1 < games.size(); i += 2) {
      CAPTURE(games[i], games[i + 1], unit);
      const Value first = norton(games[i], unit);
      const Value second = norton(games[i + 1], unit);
      REQUIRE(norton(games[i] + games[i + 1], unit) == first + second);
      REQUIRE((first <=> second) == (games[i] <=> games[i + 1]));
    }
  }
  CHECK(norton(-3, games[0]) == -games[0] - games[0] - games[0]);
  CHECK(norton(1'000'000'000'000, Value::up()) == Value::up(1'000'000'000'000));
  CHECK(overheated(Value::parse("{3||2*|1*}"), Value::star(), Value::parse("1*")) ==
        Value::parse("{1||+-(1*)|-1,{-1|-3}}"));
}

TEST_CASE("the walls below zero are the stops of the game cooled that far") {
  for (const Value& game : some_born_by_day_three(2, 80)) {
    const Thermograph graph = subzero_thermograph(game);
    CHECK(graph.left_wall.back() == Thermograph::Corner{game.temperature(), game.mean()});
    for (const Rational& temperature : {Rational(0), Rational(1, 4), Rational(1)}) {
      CAPTURE(game, temperature);
      REQUIRE(wall_at(graph.left_wall, temperature) == game.cooled(temperature).stop(Player::left));
    }
    for (const Rational& temperature : {Rational(-7, 8), Rational(-1, 2), Rational(-1, 8)}) {
      CAPTURE(game, temperature);
      REQUIRE(wall_at(graph.left_wall, temperature) == game.cooled(temperature).stop(Player::left));
      REQUIRE(wall_at(graph.right_wall, temperature) == game.cooled(temperature).stop(Player::right));
    }
    CHECK(is_infinitesimal(frozen(game) - game.mean()));
  }
}

TEST_CASE("an uptimal is printed as it was read") {
  Dice dice(3);
  for (int round = 0; round < 40; ++round) {
    std::string text =
        std::array{"0", "*", "*2", "1/2*"}[static_cast<std::size_t>(dice.below(4))] + std::string(".");
    for (int places = dice.below(3); places >= 0; --places) {
      const int digit = places == 0 ? 1 + dice.below(2) : dice.below(3);
      text += std::to_string(digit) + (digit > 0 && dice.below(2) == 0 ? "-" : "");
    }
    REQUIRE(uptimal_text(parse_uptimal(text)) == text);
  }
  CHECK(parse_uptimal("*.12-") == Value::parse("* + ^ - ^<2> - ^<2>"));
  CHECK(uptimal_text(parse_uptimal("0.(12)-1")) == "0.(12)-1");
  for (const char* other : {"Tiny(1)", "+-1", "+-(^^)"})
    CHECK(mentions(refusal([&] { return uptimal_text(Value::parse(other)); }), "no uptimal"));
}

TEST_CASE("atomic weights add, also where a game is not all-small") {
  int not_all_small = 0;
  for (const Value& game : some_born_by_day_three(4, 400)) {
    if (!is_infinitesimal(game)) continue;
    CAPTURE(game);
    const Value tiny = Value::parse("Tiny(2)");
    not_all_small += is_all_small(game + tiny) ? 0 : 1;
    if (refusal([&] { return game.atomic_weight(); }) != "(nothing was refused)") continue;
    // By definition: beside a remote star, nothing tells the game from that many ups.
    const Value ups = norton(game.atomic_weight(), Value::up());
    for (const Value& other : born_by(2))
      REQUIRE((game + other + Value::star(16)).outcome() == (ups + other + Value::star(16)).outcome());
    if (!game.atomic_weight().is_number()) continue;
    const Value ahead = game + Value::up(2);
    REQUIRE(ahead.atomic_weight() == game.atomic_weight() + 2);
    if (game.atomic_weight() >= 0) REQUIRE(ahead > 0);
    if (is_all_small(game)) REQUIRE((game + tiny).atomic_weight() == game.atomic_weight());
  }
  CHECK(not_all_small > 10);
}

TEST_CASE("companions, followers, stops and nim division") {
  for (const Value& game : some_born_by_day_three(5, 60)) {
    CAPTURE(game);
    CHECK(companion(companion(game)) == game);
    CHECK(companion(-game) == -companion(game));
  }
  CHECK(companion(Value::up()) == Value::parse("^*"));
  CHECK(followers(Value::parse("{2|*}")) ==
        std::vector<Value>{0, Value::star(), 1, 2, Value::parse("{2|*}")});
  CHECK(stop_count(Value::star(3)) == 18);
  Dice dice(6);
  for (int round = 0; round < 10; ++round) {
    const auto a = static_cast<std::uint64_t>(dice.below(1 << 30)) << static_cast<unsigned>(3 * round);
    const auto b = static_cast<std::uint64_t>(1 + dice.below(1 << 30))
                   << static_cast<unsigned>(30 - 3 * round);
    CHECK(nim_product(nim_quotient(a, b), b) == a);
  }
}

}  // namespace grundy::testing
