#include "support/testing.hpp"

namespace grundy::testing {
namespace {

MatchResult match(const std::string& game, const std::string& position, const MatchOptions& options,
                  const Settings& settings = {}) {
  Analysis analysis(settings);
  return play_match(analysis, Game(game).position(position), options);
}

using Margins = std::map<std::int64_t, std::uint64_t>;

}  // namespace

TEST_CASE("perfect players reach the score, and perfect play never falls short of it") {
  for (const std::string game : {"oware", "awale", "kalah"}) {
    for (const std::string board : {"2,2,2/2,2,2", "1,1,1,1/1,1,1,1", "3,3/3,3"}) {
      CAPTURE(game, board);
      const std::int64_t score = std::stoll(ask(game, board, "score"));
      CHECK(match(game, board, {.games = 30}).margins == Margins{{score, 30}});
    }
  }
  for (const std::string game : {"oware", "kalah"}) {
    const std::int64_t score = std::stoll(ask(game, "2,2,2/2,2,2", "score"));
    for (const std::string other : {"random", "greedy", "lookahead:2"}) {
      CHECK(match(game, "2,2,2/2,2,2", {.second = other, .games = 100}).margins.begin()->first >= score);
      CHECK(match(game, "2,2,2/2,2,2", {.first = other, .games = 100}).margins.rbegin()->first <= score);
    }
  }
}

TEST_CASE("a lookahead to the end of the game is perfect") {
  CHECK(match("kalah", "2,2/2,2", {.first = "lookahead:40", .games = 20}).mean() ==
        Rational::parse(ask("kalah", "2,2/2,2", "score")));
  CHECK(match("nim", "1,2,4", {.first = "lookahead:8", .games = 20}).margins == Margins{{1, 20}});
  CHECK(match("nim", "1,1,3", {.first = "lookahead:6", .games = 20}, {.misere = true}).margins ==
        Margins{{1, 20}});
}

TEST_CASE("a match is fixed by its seed") {
  const auto margins = [](std::uint64_t seed) {
    return match("awale", "3,3,3/3,3,3", {"greedy", "random", 200, seed}).margins;
  };
  CHECK(margins(5) == margins(5));
  CHECK(margins(5) != margins(6));
}

TEST_CASE("a match of chance comes near the exact chance to win") {
  const MatchResult result = match("pig:goal=10", "0,0,0", {.games = 3000});
  const Rational gap = result.mean() - (2 * Rational::parse(ask("pig:goal=10", "0,0,0", "win")) - 1);
  CHECK(gap * gap < 16 * result.squared_error());
}

TEST_CASE("a match ends where a position comes again, and its statistics are exact") {
  const MatchResult chase = match("oware", "1,0,0/1,0,0", {.games = 4});
  CHECK(chase.repeated == 4);
  CHECK(chase.count(0) == 4);
  MatchResult result = chase;
  result.margins = {{-2, 1}, {0, 1}, {4, 2}};
  CHECK(result.mean() == Rational(3, 2));
  CHECK(result.squared_error() == Rational(9, 4));
}

}  // namespace grundy::testing
