#include "support/testing.hpp"

namespace grundy::testing {
namespace {

std::string asked_of_file(const std::string& name, const std::string& contents, const std::string& quantity) {
  const Folder folder;
  const std::string path = folder.write(name, contents);
  return ask(name.ends_with(".nfg") ? path : path + ":format=payoffs", "", quantity);
}

}  // namespace

TEST_CASE("strategic: a table of payoffs is read as people save it") {
  for (const char* contents :
       {"-2,3\n3,-4\n", "-2 3\n3 -4", ",heads,tails\nheads,-2,3\ntails,3,-4\n", "heads,tails\n-2,3\n3,-4\n",
        "a;-2;3\r\n\r\nb;+3;-4.0\r\n", "Odd or even\n\nme\\you\th\tt\nh\t-2\t3\nt\t3\t−4\n",
        ",1,2\n1,-2,3\n2,3,-4\n", "\"h\",\"t\"\n\"1\",\"-2\",\"3\"\n\"2\",\"3\",\"-4\"\n",
        ",,,\n,,h,t\n,h,-4/2,3e0\n,t,3,-4\n", "-2:2,3:-3\n3:-3,-4:4\n",
        "\"(-2, 2)\",\"(3, -3)\"\n\"(3, -3)\",\"(-4, 4)\"\n"}) {
    CAPTURE(contents);
    CHECK(asked_of_file("game.csv", contents, "equilibria") == "7/12,5/12 | 7/12,5/12");
  }
}

TEST_CASE("strategic: a doubtful table of payoffs is refused with its place") {
  for (const auto& [contents, words] : {std::pair("1,2\n3\n", "line 2: this row has 1 payoff"),
                                        {"1,,2\n3,4,5\n", "line 1, column 2: a payoff is missing"},
                                        {"1,2x\n3,4\n", "'2x' is no payoff"},
                                        {"1x,2\n3,4\n", "'1x' is no payoff"},
                                        {"(1),2\n3,4\n", "'(1)' is ambiguous"},
                                        {"a;b\n1,5;2\n3;4\n", "ambiguous"},
                                        {"1:2,3\n3,4\n", "every cell"},
                                        {",a\nx,1,2\n", "the header names 1 column"},
                                        {"a,b\n", "no payoffs"}}) {
    const std::string message =
        refusal([text = contents] { return asked_of_file("game.csv", text, "score"); });
    CAPTURE(contents, message);
    CHECK(mentions(message, words));
  }
}

TEST_CASE("strategic: in a .nfg file the first player's strategy changes fastest") {
  const std::string head = R"(NFG 1 R "a \"b\"" { "A" "B" } )";
  for (const char* body :
       {"{ 3 2 } 1 0  2 0  0 0  0 0  3 1/2  0 0",
        R"({ { "x" "y" "" } { "l" "l" } } "note" { { "" 1, 0 } { "" 2.0 0 } { "" 3, .5 } } 1 2 0 0 3 0)"}) {
    CHECK(asked_of_file("game.nfg", head + body, "equilibria") == "0,1,0 | 0,1");
    CHECK(asked_of_file("game.nfg", head + body, "payoffs") == "3,1/2");
  }
  for (const auto& [body, words] :
       {std::pair("{ 1 1 }\n1", "game.nfg:2: the file ends where a payoff should follow"),
        {"{ 1 1 } 1 2\n\n3", "game.nfg:3: expected the end of the file"},
        {"{ 1 } 1 2", "the strategies of B"},
        {"{ 1 1 1 } 1 2", "expected '}'"},
        {"{ 0 1 }", "the strategies of A"},
        {"{ 30 30 }", "too short"},
        {"{ 1 1 } 1 1/0", "'1/0'"},
        {"{ 1 1 } \"open", "a closing quote"},
        {"{ 1 1 } { { \"\" 1 2 } } 2", "from 0 to 1"}}) {
    const std::string message =
        refusal([text = head + body] { return asked_of_file("game.nfg", text, "payoffs"); });
    CAPTURE(body, message);
    CHECK(mentions(message, words));
  }
}

TEST_CASE("strategic: a game written as .nfg reads back, and its names stay text in figures") {
  const Folder folder;
  const Position game =
      Game(folder.write("a.csv", ",<b>,\"q\"\"\\\"\n$x&,3:2,1:1\ny_,0:0,2:3\n") + ":format=payoffs").start();
  Analysis analysis;
  for (const char* ending : {"nfg", "svg", "tex", "dot"})
    draw_to_file(analysis, {game}, folder.path() + "/b." + ending);
  const std::string first = report(analysis, game);
  const std::string second = report(analysis, Game(folder.path() + "/b.nfg").start());
  CHECK(first.substr(first.find('\n')) == second.substr(second.find('\n')));
  CHECK(mentions(contents_of(folder.path() + "/b.svg"), "&lt;b&gt;"));
  CHECK(mentions(contents_of(folder.path() + "/b.dot"), "&lt;b&gt;"));
  CHECK(mentions(contents_of(folder.path() + "/b.tex"), "\\$x\\&"));
}

}  // namespace grundy::testing
