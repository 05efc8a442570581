#include <array>

#include "support/testing.hpp"

namespace grundy::testing {
namespace {

struct NumberedAnswer {
  std::string text;  ///< or the refusal
  std::string remarks;
};

/// At the file's first position. `name` may have options.
NumberedAnswer answer_in(const std::string& name, const std::string& contents, const std::string& quantity) {
  const Folder folder;
  static_cast<void>(folder.write(name.substr(0, name.find(':')), contents));
  NumberedAnswer answer;
  try {
    const Game game(folder.path() + "/" + name,
                    {.on_remark = [&](std::string_view text) { answer.remarks += text; }});
    answer.text = Analysis().evaluate(game.start(), quantity).text();
  } catch (const Error& error) {
    answer.text = error.what();
  }
  return answer;
}

}  // namespace

TEST_CASE("graph numbers: each spelling is read exactly, without a remark") {
  for (
      const auto& [name, contents, quantity, value] : std::vector<std::array<std::string, 4>>{
          {"g.csv", "from,to,probability\na,a,0.9\na,b,0.1", "time", "10"},
          {"g.csv", "My chain\n\nFrom;To;Probability (%)\na;a;87,5\na;b;12,5", "time", "8"},
          {"g.csv", "from,to,p\na,a,2/3\na,b,1/3\nb,b,100%\nb,a,0", "time", "3"},
          {"g.csv", "from;to;p\na;b;1,000\nb;b;0,500\nb;c;0,500", "time", "3"},
          {"g.txt:labels=chance", "a a 7.5e-1\na b .25", "time", "4"},
          {"g.csv:normalise=yes", "from,to,weight,name\na,a,1,heads\na,b,1,tails", "time", "2"},
          {"g.csv:format=matrix", "50%,50%\n0%,100%", "time", "2"},
          {"g.txt", "a a {'probability': 0.5}\na b {'probability': 0.5}", "time", "2"},
          {"g.json",
           R"([{"source":"a","target":"a","probability":0.8},{"source":"a","target":"b","probability":0.2}])",
           "time", "5"},
          {"g.dot:labels=chance", "digraph { a -> a [label=\"heads (50%)\"]; a -> b [label=\"p=1/2\"] }",
           "time", "2"},
          {"g.dot", "digraph { a [owner=chance]; a -> {a b c} }", "time", "3/2"},
          {"g.csv", "from,to,probability,ending\na,w,0.2,win\na,a,0.5,\na,l,0.3,lose", "win", "2/5"},
          {"g.csv", "from,to,probability,gain\na,a,1/2,-0.04\na,b,1/2,1", "score", "24/25"},
          {"g.csv", "from,to,probability,payoff\na,b,1/4,10\na,c,3/4,0.5", "score", "23/8"},
          {"g.csv", "state,action,next,prob,reward\na,stay,a,2/3,4\na,stay,b,1/3,4\na,quit,b,1,10", "score",
           "12"},
          {"g.csv", "from,to,gain\na,b,3\na,c,1\nb,c,2.5", "score", "1"},
          {"g.csv", "from,to,gain,again\na,b,3,yes\nb,c,2,", "score", "5"},
          {"g.csv", "from,to,owner,payoff\na,b,max,\na,c,max,1\nb,d,min,5\nb,e,min,2", "score", "2"},
          {"g.dot:labels=payoff", "digraph { a -> {b c}; b -> {7 8}; c -> d -> {1 9} }", "score", "9"},
          {"g.dot:labels=payoff", "digraph { a [label=MIN]; a -> {3 5} }", "score", "-3"},
          {"g.csv", "Current State,Next State,Probability\n,,%\na,a,75\na,b,25\nTotal,,100", "time", "4"},
          {"g.csv", "idstatefrom,idaction,idstateto,probability,reward\n0,0,1,1,2\n0,1,1,1,7", "score", "7"},
          {"g.csv", "from,to,probability\na,b,\nb,c,1", "time", "2"},
          {"g.csv:normalise=yes", "state,action,next,weight,reward\na,x,b,1,2\na,y,b,1,6", "score", "6"},
          {"g.csv:literal=yes", "from,to,payoff\na,b,1", "score", "-1"},
          {"g.dot", R"(digraph { 0 -> 3 [label="+3"]; 3 -> 1 [label="-2"] })", "outcome", "P"},
          {"g.dot", R"(digraph { pair -> none_left [label="-2"] })", "outcome", "N"},
          {"g.dot:literal=yes", R"(digraph { a -> b [label="+3"] })", "outcome", "N"},
          {"g.dot", R"(digraph { a -> b [label="+3", gain=2] })", "score", "2"},
          {"g.csv:decimals=comma", "from;to;gain\na;b;1,500", "score", "3/2"},
          {"g.csv:format=matrix", ",min,max\nmin,0.5,0.5\nmax,0,1", "time", "2"},
          {"g.csv:format=matrix", "c,b,a,\n0,0.5,0.5,a\n0.5,0.25,0.25,b\n1,0,0,c", "time", "5"},
          {"g.tra", "2 3\n0 0 0.8\n0 1 0.2\n1 1 1", "time", "5"},
          {"g.tra", "2 3 4\n0 0 0 0.5 go\n0 0 1 0.5 go\n0 1 1 1 go\n1 0 1 1", "time", "1"},
          {"g.txt:format=matrix", "P = np.array([[0.75, 0.25],\n [0., 1.]])", "time", "4"},
          {"g.txt:format=matrix", "P =\n\n 0.5000 0.5000\n 0 1.0000\n", "time", "2"},
          {"g.txt:format=matrix:transposed=yes", "[0.8 0; 0.2 1]", "time", "5"},
          {"g.txt:format=matrix:players=1", "0 1 0\n0 0 1\n0 0 1", "time", "2"},
          {"g.csv", "node,parent,owner,payoff\nA,,max,\nB,A,min,\nD,B,,3\nE,B,,5", "score", "3"},
          {"g.dot:labels=payoff", "digraph { a [shape=triangle, orientation=180]; a -> {3 5} }", "score",
           "-3"},
          {"g.dot:labels=payoff", "digraph { a [label=\"A (MIN)\"]; a -> {3 5} }", "score", "-3"},
          {"g.dot:labels=payoff", "digraph { a [label=\"last chance\"]; a -> {3 5} }", "score", "5"},
          {"g.dot:labels=payoff", "digraph { a [xlabel=MIN]; a -> {3 5} }", "score", "-3"},
          {"g.dot:labels=payoff", "digraph { subgraph cluster0 { label=MIN; a } a -> {3 5} }", "score", "-3"},
          {"g.graphml:labels=payoff",
           R"(<graphml><key id="g" yfiles.type="nodegraphics"/><graph><node id="a"><data key="g">)"
           R"(<y:Shape type="triangle2"/></data></node><node id="3"/><node id="5"/><edge source="a" target="3"/>)"
           R"(<edge source="a" target="5"/></graph></graphml>)",
           "score", "-3"},
          {"g.csv:format=matrix", ",a,b,Total\na,0.9,0.1,1\nb,0,1,1", "time", "10"},
          {"g.md:format=matrix", "| from | 0 | 1 |\n|--|--|--|\n| **0** | $\\frac12$ | 50% |\n| 1 | 0 | 1 |",
           "time", "2"},
          {"g.tex:format=matrix", R"(P = \begin{bmatrix} \tfrac{2}{3} & 1/3 \\ 0 & 1 \end{bmatrix})", "time",
           "3"},
          {"g.json:labels=chance", R"({"a": {"a": 0.5, "b": 0.5}})", "time", "2"},
          {"g.json:labels=payoff", R"({"r": ["s", "t"], "s": ["u"], "u": 8, "t": 3})", "score", "8"},
          {"g.json", R"({"is_max": false, "children": [{"children": [1, 7]}, 9]})", "score", "-7"},
          {"g.json", R"({"name": "MIN", "children": [1, 7]})", "score", "-1"},
          {"g.json", R"({"node_type": "chance", "probs": [0.25, 0.75], "children": [8, 4]})", "score", "5"},
          {"g.json:ignore=inner", R"({"value": 0, "children": [{"value": 2}]})", "score", "2"},
          {"g.json", R"({"start": "b", "links": [["a", "b"], ["b", "c"]]})", "remoteness", "1"},
          {"g.dot:labels=payoff", "digraph { p -> {2 6}; q -> {5 8}; top -> {p q} }", "score", "5"},
          {"g.dot:players=2", "digraph { a -> {c d}; c -> {x y} [probability=0.5]; y -> z; d -> z }", "win",
           "1/2"},
          {"g.dot:players=2",
           "digraph { a -> c; c -> x [probability=0.5, gain=4]; c -> y [probability=0.5, again=true]; "
           "y -> z [gain=2]; x -> z [gain=1] }",
           "score", "5/2"},
      }) {
    const NumberedAnswer answer = answer_in(name, contents, quantity);
    CAPTURE(name, contents);
    CHECK(answer.text == value);
    CHECK(answer.remarks.empty());
  }
}

TEST_CASE("graph numbers: what makes no game is refused, and so is what is in doubt") {
  for (const auto& [name, contents, words] : std::vector<std::array<std::string, 3>>{
           {"g.csv", "from,to,probability\na,a,1/3\na,b,1/3", "from 'a' add up to 2/3"},
           {"g.csv", "from,to,probability\na,b,1.5\na,c,-0.5", "g.csv:3: a probability cannot be negative"},
           {"g.csv", "from,to,probability\na,b,half", "g.csv:2: a probability is a number"},
           {"g.csv", "from,to,probability\na,b,1\na,c,", "some have none"},
           {"g.csv", "from;to;gain\na;b;1,000", "may be 1000 or 1.000"},
           {"g.csv", "from;to;gain\na;b;1.000\na;c;2,5", "may mean 1000"},
           {"g.csv", "from,to,payoff\na,c,1\nb,c,2", "payoffs 1 and 2"},
           {"g.csv", "from,to,payoff\na,b,1\nb,c,2", "does not end there"},
           {"g.csv", "from,to,probability,gain\na,a,1,1", "only loops"},
           {"g.csv", "from,to,probability\na,b,1e-30\na,c,0." + std::string(30, '9'), "64 bits"},
           {"g.dot:labels=payoff", "digraph { a -> {b c}; b -> c -> 1 }", "either player's turn"},
           {"g.dot:labels=payoff", "digraph { subgraph cluster0 { label=MIN; a -> {3 5} } }",
            "the cluster 'MIN'"},
           {"g.dot", "digraph { subgraph cluster0 { label=Left; a -> b } a -> c }", "the cluster 'Left'"},
           {"g.dot:labels=payoff", "digraph { a -> {b 1} }", "leaf 'b'"},
           {"g.dot:labels=payoff", "digraph { a -> b -> {a 1} }", "either player's turn"},
           {"g.dot:labels=chance", "digraph { a -> b [label=\"p=1, r=3\"] }", "more numbers"},
           {"g.dot", R"(digraph { a -> b [label="+3"]; a -> c [label="-1"] })", "may be points"},
           {"g.dot", R"(digraph { 0 -> 1 [label="go: +3"] })", "may be points"},
           {"g.csv", "from,to,probability,label\na,a,1/2,-1\na,b,1/2,stop", "may be points"},
           {"g.graphml",
            R"(<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b">)"
            R"(<data key="gain">1</data><data key="gain">2</data></edge></graph></graphml>)",
            "not '1 2'"},
           {"g.json", R"({"value": 1, "children": [2]})", "ignore=inner"},
           {"g.json", R"({"children": [1], "children": [2]})", "'children' twice"},
           {"g.csv", "from,to,ending\na,c,win\nb,c,lose", "needs one ending"},
           {"g.txt:format=matrix", "0.8 0\n0.2 1", "transposed=yes"},
           {"g.tex:format=matrix", R"(\frac12 \begin{pmatrix} 1 & 1 \\ 0 & 0 \end{pmatrix})", "factor"},
           {"g.csv", "from,to,payoff\na,b,1", "owner max"},
           {"g.csv", "node,parent,owner,payoff\nB,A,min,\nD,B,,3\nE,B,,5", "the node or its parent"},
           {"g.csv:format=matrix:normalise=yes", ",a,b,All\na,8,2,10\nb,3,3,6\nAll,11,5,16", "ignore=all"},
           {"g.csv", "Discount factor: 0.5\nfrom,to,p,reward\na,b,1,4", "is not applied"},
           {"g.csv", "state,action,next,reward\nin,go,mid,4\nin,quit,out,5\nmid,go,out,3", "players=1"},
           {"g.graphml",
            R"(<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"><data key="note">)"
            R"(<y:Arrows source="standard" target="none"/></data></edge></graph></graphml>)",
            "dir=back"},
           {"g.csv:normalise=yes", "from,action,to,p\na,stay,a,2\na,,b,1\na,quit,b,1",
            "have an action and some have none"},
           {"g.csv", "from,to,probability\na,b,\na,c,\nb,c,1", "players=1"},
           {"g.csv", "from,to,probability,gain\na,b,,1\nb,c,1,2", "players=2"},
           {"g.json", R"({"links": [{"source": "a", "target": "b", "target": "c"}]})", "'target' twice"},
       }) {
    const NumberedAnswer answer = answer_in(name, contents, "positions");
    CAPTURE(name, contents, answer.text, answer.remarks);
    CHECK(mentions(answer.text, words));
  }
}

TEST_CASE("graph numbers: fractional points are those of the same game in whole points, scaled") {
  Dice dice(5);
  for (int round = 0; round < 40; ++round) {
    std::array<std::string, 2> files{"from,to,name,probability,gain,again\n",
                                     "from,to,name,probability,gain,again\n"};
    for (int node = 0; node < 5; ++node) {
      for (const char* row : {"a,1/3", "a,2/3", "b,1"}) {
        const int to = node + 1 + dice.below(5 - node);
        const int gain = dice.below(13) - 4;
        const std::string again = dice.below(3) == 0 ? "yes" : "";
        for (const int scale : {0, 1})
          files[scale] += fmt::format("{},{},{},{},{}\n", node, to, row,
                                      Rational(gain, scale == 0 ? 1 : 6).text(), again);
      }
    }
    CAPTURE(files[1]);
    CHECK(Rational::parse(answer_in("g.csv", files[0], "score").text) ==
          6 * Rational::parse(answer_in("g.csv", files[1], "score").text));
    CHECK(answer_in("g.csv", files[0], "best").text == answer_in("g.csv", files[1], "best").text);
  }
}

TEST_CASE("graph numbers: a diagram with chance or scores loads again with the same values") {
  const Folder folder;
  const std::string sided = folder.write("sided.lua", R"(
    function left(n) if n == 0 then return finish(2) end roll(1) move(n - 1):gain(1) move(0) roll(2) finish(-1) end
    function right(n) if n > 0 then gamble():odds(1, n - 1):again():odds(3, 0):gain(4) end end)");
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"bacterial", "2,0"},
           {"pig:goal=3:faces=3", "0,0,0"},
           {"gambler:goal=4:p=2/5", "2"},
           {"race:dice=1:faces=3", "1,0,1/0,1,1"},
           {"kalah", "1,1/1,2"},
           {"tree", "[[1/2,3],[2,[4,4]]]"},
           {SOURCE_DIR "/examples/rules/shut-the-box.lua", "[1,1,1]"},
           {SOURCE_DIR "/examples/graphs/ruin.csv", "1"},
           {sided, "3"}}) {
    const Game game(name);
    for (const bool tree : {false, true}) {
      if (tree && name.starts_with("pig")) continue;
      const Settings settings{.player = name == sided ? std::optional(Player::right) : std::nullopt};
      Analysis original(settings);
      const std::string quantity = natural_quantity(original, game.position(text));
      const std::string dot =
          draw_as(original, {game.position(text)}, "dot", {.tree = tree, .max_nodes = 3000});
      CAPTURE(name, tree);
      if (tree && (name.starts_with("gambler") || name.ends_with("ruin.csv"))) {  // a tree stops at a cycle
        CHECK(mentions(refusal([&] { return Game(folder.write("drawn.dot", dot)); }), "cut short"));
        continue;
      }
      Analysis reloaded(settings);
      for (const Position& node : Game(folder.write("drawn.dot", dot)).start().listed_positions())
        CHECK(reloaded.evaluate(node, quantity).text() ==
              original.evaluate(game.position(node.text()), quantity).text());
    }
  }
  Analysis analysis;
  const std::string cut = draw_as(analysis, {Game("bacterial").position("3,0")}, "dot", {.depth = 1});
  CHECK(mentions(refusal([&] { return Game(folder.write("cut.dot", cut)); }), "does not hold the"));
}

TEST_CASE("graph numbers: weights in a rules file may be exact fractions") {
  const auto time_with = [](const std::string& leave, const std::string& stay) {
    const std::string rules =
        "players = 1 function moves(n) if n > 0 then roll({0}) move(0) roll({1}) "
        "gamble():odds({0}, 0):odds({1}, 1) end end";
    return answer_in("g.lua", fmt::format(fmt::runtime(rules + " start = 1"), leave, stay), "time").text;
  };
  CHECK(time_with("1", "3") == "16/7");
  CHECK(time_with(R"("1/4")", R"("75%")") == "16/7");
  CHECK(time_with(R"("0.25")", R"(3 .. "/" .. 4)") == "16/7");
  CHECK(mentions(time_with(R"("1/3")", "1"), "add up to 4/3"));
  CHECK(mentions(time_with("tostring(1/3)", "1"), "rounded float"));
  CHECK(mentions(time_with(R"("-1/3")", "1"), "negative"));
  CHECK(mentions(time_with(R"("1/0")", "1"), "a weight is"));
}

}  // namespace grundy::testing
