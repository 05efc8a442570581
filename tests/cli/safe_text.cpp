#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("safe text: escape codes in names never reach the terminal") {
  const Folder folder;
  static_cast<void>(folder.write("g.json", R"({"\u001b[2Ja": ["\u009b1m"], "b\u0007": ["\u001b[2Ja"]})"));
  for (const std::string command :
       {"solve g.json", "solve g.json --json", "solve g.json --of best", "solve g.json nowhere",
        "table g.json", "table g.json --csv", "table g.json --markdown", "draw g.json"}) {
    const std::string output = folder.run("grundy " + command);
    CAPTURE(command, output);
    CHECK(output.find_first_of("\x1B\x07\x9B") == std::string::npos);
    CHECK(mentions(output, "\\u009b1m"));
  }
  static_cast<void>(folder.write("r.lua", "print('\\27[2J') function moves(n) end\n"));
  CHECK(folder.run("grundy solve r.lua 0 --of outcome").starts_with("\\u001b[2J\n"));
  CHECK(folder.run(R"(grundy solve g.json '\u009b1m' --of outcome)") == "P\n");
}

TEST_CASE("safe text: an SVG holds only what XML allows") {
  const Folder folder;
  static_cast<void>(folder.write("g.json", R"({"a\uffff": ["b\ufffe\u0001"]})"));
  const std::string svg = folder.run("grundy draw g.json -o g.svg && cat g.svg");
  CHECK(mentions(svg, ">a?<"));
  CHECK(svg.find_first_of("\x01\xEF") == std::string::npos);
}

TEST_CASE("safe text: columns line up under wide letters and accents") {
  const Folder folder;
  static_cast<void>(folder.write("g.csv", "from,to\n東京,q\u0301\n"));
  CHECK(folder.run("grundy table g.csv --of grundy") == "position  grundy\n東京      1\nq\u0301         0\n");
}

TEST_CASE("safe text: output never replaces its own input") {
  const Folder folder;
  const std::string graph = folder.write("g.csv", "from,to\na,b\n");
  const std::string rules =
      folder.write("rules.txt", "function moves(n) if n > 0 then move(n - 1) end end\n");
  const std::string before = contents_of(graph) + contents_of(rules);
  for (const std::string command :
       {"grundy table g.csv -o g.csv", "grundy table g.csv:format=edges -o ./g.csv",
        "grundy table - -o g.csv < g.csv", "ln -s g.csv l.csv; grundy table g.csv -o l.csv",
        "grundy seq rules.txt n n=0..3 -o rules.txt"}) {
    const std::string output = folder.run(command);
    CAPTURE(command, output);
    CHECK((mentions(output, "would replace the input") && mentions(output, "[exit 2]")));
  }
  CHECK(contents_of(graph) + contents_of(rules) == before);
  CHECK(folder.run("grundy table g.csv -o t.csv && grundy table g.csv -o t.csv").empty());
}

TEST_CASE("safe text: a rules file may name its encoding") {
  const Folder folder;
  static_cast<void>(
      folder.write("r.lua", "function moves(n) if n > 0 then move(0):named('\xE7\xE0\xEB') end end\n"));
  CHECK(mentions(folder.run("grundy solve r.lua:encoding=cp1251 1"), "зал"));
}

}  // namespace grundy::testing
