// No command takes a strategic game for a game of turns, and each answers or gives a reason.
#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("strategic: every built-in game of tables meets every command") {
  const Folder folder;
  for (const std::string words : {"matrix -2,3/3,-4", "matrix 3:2,1:1/0:0,2:3", "matrix 0", "blotto 3,2",
                                  "offers 0.9,0.8", "offers:rounds=3 1,1", "prisoners:rounds=1"}) {
    const auto run = [&](const std::string& command) {
      return folder.run(fmt::format("grundy {} {}", command, words));
    };
    for (const char* command : {"solve", "solve --explain", "solve --json --digits 2", "solve --of payoffs",
                                "play --seed 1", "draw -o a.svg", "draw --blank --monochrome -o a.tex"}) {
      CAPTURE(words, command, run(command));
      CHECK(!mentions(run(command), "[exit "));
    }
    for (const char* command :
         {"solve --of outcome", "solve --of best", "solve --of positions", "solve --of win", "solve --misere",
          "solve --random-turn", "solve --roll 1", "solve --player left", "solve nim 1 +",
          "lengths --moves 2", "draw --tree -o a.svg", "draw -o a.html", "draw --thermograph",
          "match --first greedy --second greedy"}) {
      const std::string printed = run(command);
      CAPTURE(words, command, printed);
      CHECK(printed.starts_with("grundy: "));
      CHECK(printed.ends_with("[exit 2]\n"));
    }
  }
}

}  // namespace grundy::testing
