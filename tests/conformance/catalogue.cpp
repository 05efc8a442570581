// What every game must do: the catalogue's examples, a few more shapes, and the example files.
#include <set>

#include "analysis/routes/route.hpp"
#include "conformance/out_of_reach.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

std::vector<std::pair<std::string, std::string>> samples() {
  std::vector<std::pair<std::string, std::string>> all{
      {"subtraction:squares", "9,14"},
      {"octal:0.3F", "9"},
      {"octal:4.7", "7"},
      {"coins:ruler", "HTTHTH"},
      {"coins:turnips", "HTHTTHTHH"},
      {"chomp", "70,2"},
      {"seed-walk:ring=yes", "2,1,2"},
      {"domineering", "3x4"},
      {"domineering", "4x3"},
      {"domineering", "..#..#" + std::string(30, '#') + "/....#." + std::string(30, '#')},
      {"cram", "3x4"},
      {"toads-and-frogs", "T.TTF.F.F"},
      {"hackenbush", "0-1:E,1-2:L,1-3:R,3-4:E,0-5:R"},
      {"hackenbush", "0-1:L,1-2:R,2-0:E,2-2:L"},
      {"col", "2x3"},
      {"snort", "L../..R"},
      {"snort", "0-1,1-2,2-0,2-3,4:."},
      {"col", "0-1,1-2,2-3,1:L"},
      {"node-kayles", "grid(2,4)"},
      {"arc-kayles", "g6:FxCGO"},
      {"geography:use=edges", "0>1,1>2,2>0,0-2,2-2@0"},
      {"poset", "hypercube(3)"},
      {"maker-breaker", "path(4)"},
      {"cops:cops=2", "cycle(4)"},
      {"clobber", "2x4"},
      {"cutcake", "3x2"},
      {"value", "^3*2"},
      {"bearoff:faces=3", "1,0,2,1,0"},
      {"bearoff:dice=1", "2,0,1,1"},
      {"race:dice=1:faces=3", "1,2,0/0,2,2"},
      {"race:faces=2", "2,1,0/1,1,2"}};
  for (const CatalogueEntry& entry : games_of_turns())
    all.emplace_back(entry.example_game, entry.example_position);
  for (const auto& [file, position] : {std::pair("rules/halving.lua", "12"),
                                       {"rules/kayles.lua", "6"},
                                       {"rules/moore-nim.lua", "[1,2,3]"},
                                       {"rules/shove.lua", "L.RL"},
                                       {"rules/coin-pig.lua", "0,0,0"},
                                       {"rules/coins-in-a-row.lua", "[3,9,1,2]"},
                                       {"rules/shut-the-box.lua", "[1,1,1]"},
                                       {"rules/coupons.lua", "0"},
                                       {"graphs/maze.dot", "hall"},
                                       {"graphs/partizan.csv", "a"}}) {
    all.emplace_back(std::string(SOURCE_DIR "/examples/") + file, position);
  }
  return all;
}

/// The start and up to a dozen others, spread over the graph.
std::vector<Position> some_positions(const Position& start) {
  const GameGraph graph(start);
  std::vector<Position> positions;
  for (std::size_t vertex = 0; vertex < graph.position_count(); vertex += graph.position_count() / 12 + 1) {
    positions.push_back(graph.position(static_cast<GameGraph::Vertex>(vertex)));
  }
  return positions;
}

/// A route's name begins with what it finds.
std::vector<std::string> quantities_served_by(std::string_view route) {
  const std::string found(route.substr(0, route.find(' ')));
  if (found == "result") return {"outcome", "best"};
  if (found == "expectation") return {"time", "win", "score"};
  if (found == "plays") return {"plays", "plays_won", "plays_lost", "plays_drawn"};
  return {found};
}

std::string answer_or_refusal(Analysis& analysis, const Position& position, const std::string& quantity) {
  try {
    std::istringstream lines(analysis.evaluate(position, quantity).text());
    std::multiset<std::string> sorted;
    for (std::string line; std::getline(lines, line);) sorted.insert(line);
    std::string text;
    for (const std::string& line : sorted) text += line + "\n";
    return text;
  } catch (const InputError&) {
    return "refused";
  }
}

}  // namespace

TEST_CASE("every printed game and position reads back") {
  for (const auto& [name, text] : samples()) {
    const Game game(name);
    CHECK(Game(game.name()).name() == game.name());
    const GameGraph graph(game.position(text));
    for (GameGraph::Vertex vertex = 0; vertex < graph.position_count(); ++vertex) {
      CAPTURE(name, graph.position(vertex).text());
      REQUIRE(game.position(graph.position(vertex).text()) == graph.position(vertex));
    }
  }
}

TEST_CASE("every quantity is the same with the short cuts as on the plain graph") {
  for (const auto& [name, text] : samples()) {
    int answered = 0;
    for (const bool misere : {false, true}) {
      Analysis tuned({.misere = misere});
      Analysis plain({.misere = misere, .plain = true});
      for (const Position& position : some_positions(Game(name).position(text))) {
        for (const QuantityInfo& quantity : quantities()) {
          if (is_about_period(quantity)) continue;  // It is about the whole game, and has no plain route.
          CAPTURE(name, position.text(), quantity.name, misere);
          const std::string answer = answer_or_refusal(tuned, position, quantity.name);
          REQUIRE(answer == answer_or_refusal(plain, position, quantity.name));
          answered += answer == "refused" ? 0 : 1;
        }
      }
    }
    CHECK(answered >= 4);
  }
}

TEST_CASE("every route, wherever it suits, agrees with the plain graph") {
  std::vector<Position> positions{Game("nim").position("1,3") + Game("kayles").position("4"),
                                  Game("domineering").position("2x3") + Game("hackenbush").position("LRE")};
  for (const auto& [name, text] : samples()) positions.push_back(Game(name).position(text));
  for (const bool misere : {false, true}) {
    Analysis plain({.misere = misere, .plain = true});
    for (const std::string_view route : detail::route_names()) {
      Analysis forced({.misere = misere});
      detail::RouteLog& log = detail::Solver::of(forced).route_log();
      log.preferred = route;
      for (const Position& position : positions) {
        for (const std::string& quantity : quantities_served_by(route)) {
          CAPTURE(route, position.game(), position.text(), quantity, misere);
          REQUIRE(answer_or_refusal(forced, position, quantity) ==
                  answer_or_refusal(plain, position, quantity));
        }
      }
      CAPTURE(route);
      if (route == "expectation by iteration") continue;  // It needs digits and a large game.
      if (misere == mentions(std::string(route), "quotient")) CHECK(log.times_taken > 0);
    }
  }
}

TEST_CASE("sums of different games agree with the plain graph of the sum") {
  const std::vector<Position> summands{
      Game("nim").position("1,3"), Game("kayles").position("4"), Game("domineering").position("2x3"),
      Game("hackenbush").position("LRE"), Game(SOURCE_DIR "/examples/graphs/maze.dot").start()};
  Analysis tuned;
  Analysis plain({.plain = true});
  for (const Position& first : summands) {
    for (const Position& second : summands) {
      const Position sum = first + second;
      for (const std::string quantity : {"outcome", "grundy", "value", "best", "positions"}) {
        CAPTURE(sum.text(), quantity);
        CHECK(answer_or_refusal(tuned, sum, quantity) == answer_or_refusal(plain, sum, quantity));
      }
    }
  }
}

TEST_CASE("every game gets a report, an explanation and a diagram") {
  for (const auto& [name, text] : samples()) {
    CAPTURE(name, text);
    const Position position = Game(name).position(text);
    Analysis analysis;
    const std::string natural = natural_quantity(analysis, position);
    const std::string value = analysis.evaluate(position, natural).text();
    CHECK(mentions(report(analysis, position, {.explain = true, .all = true}), value));
    CHECK(mentions(report(analysis, position, {.json = true}), fmt::format(R"("{}": "{}")", natural, value)));
    CHECK(mentions(draw_as(analysis, {position}, "dot", {.depth = 1}),
                   fmt::format("position=\"{}\"", position.text())));
  }
}

}  // namespace grundy::testing
