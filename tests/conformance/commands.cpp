// Every game against every command and quantity: each either answers, or refuses with a reason.
#include <set>

#include "conformance/out_of_reach.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

/// Returns whether it answered.
bool answers(const Folder& folder, const std::string& command) {
  const std::string printed = folder.run("grundy " + command);
  CAPTURE(command, printed);
  if (!mentions(printed, "[exit ")) return true;
  CHECK(printed.starts_with("grundy: "));
  CHECK(printed.size() > 40);
  CHECK((printed.ends_with("[exit 2]\n") || (printed.ends_with("[exit 3]\n") && mentions(printed, " --"))));
  return false;
}

}  // namespace

TEST_CASE("every game meets every quantity in every command that takes one") {
  const std::set<std::string> only_some_values_have{"atomic_weight", "temperature", "mean", "birthday"};
  const Folder folder;
  const std::vector<CatalogueEntry> with_graphs = games_of_turns();
  for (const CatalogueEntry& game : catalogue()) {
    const bool has_graph = std::ranges::count(with_graphs, game.name, &CatalogueEntry::name) > 0;
    const std::string words = fmt::format("{} '{}'", game.example_game, game.example_position);
    int answered = 0;
    for (const QuantityInfo& quantity : quantities()) {
      if (is_out_of_reach(game, quantity)) continue;
      CAPTURE(words, quantity.name);
      const bool has_meaning = answers(folder, fmt::format("solve {} --of {}", words, quantity.name));
      answered += has_meaning ? 1 : 0;
      for (const char* command : {"solve --json", "draw --depth 1", "seq", "table"}) {
        if (mentions(command, "draw") && !has_graph) continue;
        const bool answers_too = answers(folder, fmt::format("{} {} --of {}", command, words, quantity.name));
        // A diagram labels the options too, and they may be loopy or have no atomic weight.
        const bool depends_on_options = has_meaning && mentions(command, "draw") &&
                                        only_some_values_have.contains(std::string(quantity.name));
        if (quantity.name != "best" && !depends_on_options) CHECK(answers_too == has_meaning);
      }
      for (const char* command : {"find --where", "check --that"}) {
        const bool answers_too =
            answers(folder, fmt::format("{0} '{1} == {1}' {2}", command, quantity.name, words));
        if (quantity.name != "best") CHECK(answers_too == has_meaning);
      }
    }
    if (has_graph) CHECK(answered >= 2);
  }
}

TEST_CASE("every game meets every other command, and every variant of play") {
  const Folder folder;
  for (const CatalogueEntry& game : games_of_turns()) {
    const std::string words = fmt::format("{} '{}'", game.example_game, game.example_position);
    CHECK(answers(folder, "games " + game.name));
    for (const char* command :
         {"solve", "play --seed 1", "draw --depth 2 -o a.html", "draw --depth 1 --tree -o a.tex"})
      CHECK(answers(folder, fmt::format("{} {}", command, words)));
    for (const char* variant :
         {"", "--misere", "--impartial", "--random-turn", "--follow random", "--player right", "+ nim 1"}) {
      for (const char* command : {"solve --explain", "draw --strategy --depth 2", "play", "lengths --moves 3",
                                  "match --first lookahead:2 --second perfect --games 3"})
        answers(folder, fmt::format("{} {} {}", command, words, variant));
    }
    answers(folder, "period --limit 200 " + game.example_game);
    answers(folder, "quotient --limit 8 " + game.example_game);
    answers(folder, fmt::format("db build {} --up-to 2 -o {}", game.example_game, game.name));
    answers(folder, fmt::format("calc '{}(\"{}\")'", game.example_game, game.example_position));
  }
}

}  // namespace grundy::testing
