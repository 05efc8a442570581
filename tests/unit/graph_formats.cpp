#include <array>
#include <map>
#include <set>

#include "support/testing.hpp"

namespace grundy::testing {
namespace {

struct GraphReading {
  std::string moves;  ///< such as "a>b|b>c|d", where d has no move to it or from it; or the refusal
  std::string remarks;
};

/// `name` is a file's name, perhaps with options.
GraphReading reading_of(const std::string& name, const std::string& contents) {
  const Folder folder;
  static_cast<void>(folder.write(name.substr(0, name.find(':')), contents));
  GraphReading reading;
  try {
    const Game game(folder.path() + "/" + name,
                    {.on_remark = [&](std::string_view text) { reading.remarks += text; }});
    std::map<std::string, std::string> moves;
    std::set<std::string> lone;
    const std::vector<Position> positions = game.start().listed_positions();
    for (const Position& position : positions) lone.insert(position.text());
    for (const Position& position : positions) {
      for (const Move& move : Analysis().moves(position)) {
        const Move::Result& result = move.results.front();
        moves[position.text() + ">" + result.to.text() + (result.again ? "!" : "")] +=
            !move.player                  ? "LR"
            : move.player == Player::left ? "L"
                                          : "R";
        lone.erase(position.text());
        lone.erase(result.to.text());
      }
    }
    for (const auto& [move, players] : moves)
      reading.moves += "|" + move + (players == "LR" ? "" : ":" + players);
    for (const std::string& position : lone) reading.moves += "|" + position;
    reading.moves.erase(0, 1);
  } catch (const InputError& error) {
    reading.moves = std::string("refused: ") + error.what();
  }
  return reading;
}

std::string graphml(const std::string& keys, const std::string& body, const std::string& edges = "directed") {
  return fmt::format("<?xml version='1.0'?>\n<graphml>{}<graph edgedefault='{}'>\n{}</graph></graphml>", keys,
                     edges, body);
}

}  // namespace

TEST_CASE("graph formats: each is read as it was meant, without a remark") {
  for (const auto& [name, contents, moves] : std::vector<std::array<std::string, 3>>{
           {"g.txt", "3 -> 2;\n2 --> 1;\n1 → 0 # last", "1>0|2>1|3>2"},
           {"g.txt", "3 -> 2, 1\n2 -> 1, 0\n1 -> 0", "1>0|2>0|2>1|3>1|3>2"},
           {"g.txt", "a -> {b c}\nb -> {c}\nc -> {}", "a>b|a>c|b>c"},
           {"g.txt", "a -> b -> c; c -> d", "a>b|b>c|c>d"},
           {"g.txt", "{1->2, 2->3}", "1>2|2>3"},
           {"g.txt", "- a -> b\n- b -> c", "a>b|b>c"},
           {"g.txt", "a -> b -> left\nb -> c -> R", "a>b:L|b>c:R"},
           {"g.txt", "1,2 -> 0,2\n0,2 -> 0,0\n0,0", "0,2>0,0|1,2>0,2"},
           {"g.txt", "a -> dead end\nb -> a", "a>dead end|b>a"},
           {"g.txt", "{1,2} -> {1}\n{1} -> {}", "{1,2}>{1}|{1}>{}"},
           {"g.txt", "++++->--++\n--++->----", "++++>--++|--++>----"},
           {"g.txt", "\"a, b\" -> \"c->d\"", "a, b>c->d"},
           {"g.txt:format=lists", "a -> b, c", "a>b|a>c"},
           {"g.txt:format=edges", "a -> b, c", "a>b, c"},
           {"g.txt", "x:\na: b c\nb: [c]\nc: []", "a>b|a>c|b>c|x"},
           {"g.txt", "1,2: 0,2 1,1\n1,1: 0,2", "1,1>0,2|1,2>0,2|1,2>1,1"},
           {"g.txt", "2:1,1:1\n1:1,0:1", "1:1>0:1|2:1>1:1"},
           {"g.txt:format=lists", "a b c\nb c\nd", "a>b|a>c|b>c|d"},
           {"g.txt", "#save.py\n# GMT today\n# \n1 2 3\n2 3\n3", "1>2|1>3|2>3"},
           {"g.txt", "1 2 {}\n2 3 {'player': 'left', 'pos': (1, 2), 'again': True}", "1>2|2>3!:L"},
           {"g.txt", "a b # first, and best\nb c;", "a>b|b>c"},
           {"g.txt", "(1,2)\n(2,3)", "1>2|2>3"},
           {"g.txt", "moves = [('a', 'b'),\n ('b', 'c')]", "a>b|b>c"},
           {"g.txt", "(1,2);(0,2)\n(0,2);(0,0)", "(0,2)>(0,0)|(1,2)>(0,2)"},
           {"g.txt", "G := [{},{1},{1,2},{}]:", "2>1|3>1|3>2|4"},
           {"g.txt:format=counted", "4 2\n1 2\n2 3", "1>2|2>3|4"},
           {"g.txt:format=counted", "3\n1\n0 1", "0>1|2"},
           {"g.txt:format=edges", "3 2\n2 1\n1 0", "1>0|2>1|3>2"},
           {"g.csv:format=matrix", "0,1,1\n0,0,1\n0,0,0", "1>2|1>3|2>3"},
           {"g.csv:format=matrix", "Title\n,a,b,c\nb,,,1\na,,1,1\nc", "a>b|a>c|b>c"},
           {"g.csv:format=matrix", ",0,1\n0,0,1\n1,0,0", "0>1"},
           {"g.txt:format=matrix", "1 2\n1 0 1\n2 0 0", "1>2"},
           {"g.txt:format=matrix", "a 0 1\nb 0 0", "a>b"},
           {"g.txt:format=matrix", "0.0e+00 1.0e+00\n0.0e+00 0.0e+00", "1>2"},
           {"g.txt:format=matrix", "[[0 1]\n [0 0]]", "1>2"},
           {"g.csv", "from,to\n2.0,1.0", "2.0>1.0"},
           {"g.csv", "from,to\nEU,NA\nNA,SA", "EU>NA|NA>SA"},
           {"g.csv", "from,to\na,\"NA\"", "a>NA"},
           {"g.csv", "from,to\nroom # 1,room # 2", "room # 1>room # 2"},
           {"g.csv", "#.#,..#\n..#,...", "#.#>..#|..#>..."},
           {"g.csv", ",from,to,again,note\n0,a,b,Yes,\"two\nlines\"\n1,b,c,0", "a>b!|b>c"},
           {"g.csv", "from,to\nPlze\u0148,a\nb,Plzen\u030C", "Plzeň>a|b>Plzeň"},
           {"g.csv:encoding=cp1251", "\xE7\xE0\xEB,b", "зал>b"},
           {"g.csv:labels=player", "from,to,label\na,b,R", "a>b:R"},
           {"g.md", "| from | to |\n|---|---|\n| a | b |", "a>b"},
           {"g.json", R"({"Plzen\u030c": ["a"], "b": ["Plzeň"]})", "Plzeň>a|b>Plzeň"},
           {"g.json", R"({"edges": ["b"]})", "edges>b"},
           {"g.json", R"({"directed": true, "graph": {}, "nodes": [{"id": [1, 2]}, {"id": 3}, {"id": "z"}],
                          "edges": [{"source": [1, 2], "target": 3.0, "player": "right"}]})",
            "1,2>3:R|z"},
           {"g.json", R"({"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]})",
            "b>a"},
           {"g.json", R"([{"from": "a", "to": "b"}, {"from": "c", "to": null}])", "a>b|c"},
           {"g.json", R"([["a", "b"], ["b", "c"]])", "a>b|b>c"},
           {"g.dot", "digraph { a -> b [again=True, Player=left]; b -> c [again=no, penwidth=2] }",
            "a>b!:L|b>c"},
           {"g.dot:labels=player", "digraph { a -> b [label=L]; a -> c }", "a>b:L|a>c"},
           {"g.csv:format=dot", "digraph { a -> b }", "a>b"},
           {"g.graphml",
            graphml("<key id='k' for='edge' attr.name='player'><default>left</default></key>",
                    "<edge source='a' target='b&amp;'/><node id='a'/><node id='b&amp;'/>"
                    "<edge source='b&amp;' target='a'><data key='k'>right</data></edge>"),
            "a>b&:L|b&>a:R"},
           {"g.xml",
            graphml("<key id='k' for='node' attr.name='name'/>",
                    "<node id='n0'><data key='k'>a</data></node><node id='n1'><data key='k'>b</data></node>"
                    "<edge source='n0' target='n1'/>"),
            "a>b"},
       }) {
    CAPTURE(name, contents);
    const GraphReading reading = reading_of(name, contents);
    CHECK(reading.moves == moves);
    CHECK(reading.remarks.empty());
  }
}

TEST_CASE("graph formats: a second fair reading, and whatever is ignored, gets a remark") {
  for (const auto& [name, contents, moves, remark] : std::vector<std::array<std::string, 4>>{
           {"g.txt", "4 3\n1 2\n2 3\n3 4", "1>2|2>3|3>4|4>3", "format=counted"},
           {"g.csv", "0,1\n0,0", "0>0|0>1", "format=matrix"},
           {"g.txt", "a -> b, c", "a>b, c", "format=lists"},
           {"g.txt", "a -> b, c\nb -> d, e\nc -> d", "a>b|a>c|b>d|b>e|c>d", "'d, e' was read as a list"},
           {"g.txt", "3:2,1\n2:1,0", "2:1>0|3:2>1", "format=lists"},
           {"g.txt", "1. a -> b\n2. b -> c", "1. a>b|2. b>c", "two different positions"},
           {"g.txt", "My game: take one\na: b c\nb: c", "a>b|a>c|b>c", "heading"},
           {"g.txt", "1-2\n2-3", "1-2|2-3", "no moves"},
           {"g.csv", "from,to\n2,1.0\n1,0.0", "1>0|2>1", "1.0 was read as 1"},
           {"g.csv", "from,to\n1,1.0\n1,1.1", "1>1.0|1>1.1", "two different positions"},
           {"g.csv", "from,to\na,b\nb,NA", "a>b", "empty cell"},
           {"g.csv", "from,to\na,b # first\nb,c", "a>b|b>c", "comment"},
           {"g.csv", "a,b\n#b,c\nb,d", "#b>c|a>b|b>d", "needs a space"},
           {"g.csv", "from,to\na,\"b,c\"\nb,c", "a>b,c|b>c", "one position"},
           {"g.csv", "from,to,colour\na,b,left", "a>b", "'colour' is ignored; to say whose move"},
           {"g.csv", "from,to,weight\na,b,1", "a>b", "chances"},
           {"g.csv", "from,to\nNaN,#REF!", "NaN>#REF!", "'NaN' was read as a position"},
           {"g.csv", "from,to,to\na,b,c", "a>b", "'to' is ignored"},
           {"g.csv:format=edges", "from,to,again\na,b,yes", "a>b", "'again' is ignored"},
           {"g.csv", "caf\xE9,b", "café>b", ":encoding="},
           {"g.json", R"({"from": ["a"], "to": ["b"]})", "from>a|to>b", "not as headings"},
           {"g.dot", "digraph { a -> b [label=L] }", "a>b", "labels=player"},
           {"g.dot", "digraph { a -> b [label=0.5] }", "a>b", "chances"},
           {"g.dot", "digraph { a -> b; b [label=3] }", "a>b", "payoffs"},
           {"g.dot", "digraph { a -> b [color=blue]; a -> c [color=red] }", "a>b|a>c", "whose move"},
           {"g.dot", "digraph { a -> b [plyer=1] }", "a>b", "'plyer' is ignored"},
           {"g.dot", "digraph { a -> b } /* c", "a>b", "never closed"},
           {"g.dot", "digraph { a:1 -> a:2 }", "a>a", "port"},
       }) {
    const GraphReading reading = reading_of(name, contents);
    CAPTURE(name, contents, reading.remarks);
    CHECK(reading.moves == moves);
    CHECK(mentions(reading.remarks, remark));
  }
}

TEST_CASE("graph formats: what cannot be read is refused by name") {
  for (const auto& [name, contents, cause] : std::vector<std::array<std::string, 3>>{
           {"g.gml", "graph [\n node [\n id 0\n ]\n]", "GML"},
           {"g.net", "*Vertices 2\n*Arcs\n1 2", "Pajek"},
           {"g.txt", "c note\np edge 2 1\ne 1 2", "DIMACS"},
           {"g.txt", "graph TD\nA --> B", "Mermaid"},
           {"g.txt", "a:\n  - b", "YAML"},
           {"g.xml", "<?xml version='1.0'?><gexf/>", "GEXF"},
           {"g.txt", "#x\n# GMT today\na 1\nb {}\nb 0", "multiline"},
           {"g.json", R"({"directed": true, "links": [],})", "not valid JSON"},
           {"g.csv", "PK\x03\x04", "workbook"},
           {"g.csv", "0,1,1\n0,0,1\n0,0,0", "format=matrix"},
           {"g.csv", ",a,b\na,0.5,0.5\nb,0,1", "format=matrix"},
           {"g.txt", "a b c\nb c", "format=lists"},
           {"g.txt", "a -- b", "no direction"},
           {"g.txt", "a <-> b", "both ways"},
           {"g.txt", "a -> b [player=left]", "digraph"},
           {"g.txt", "{1,2}\n{2,3}", "brackets"},
           {"g.txt", "[{},{0}]", "from 1 to 2"},
           {"g.txt:format=counted", "4 3\n1 2", "announces 3 moves"},
           {"g.txt:format=counted", "2 1\n1 3", "'3' is one more"},
           {"g.txt:format=matrix", "0 1\n0 0\n1 1", "square"},
           {"g.txt:format=matrix", "0 1 1\n0 0 1", "square"},
           {"g.txt:format=matrix", "0 2\n0 0", "0, 1 or a chance"},
           {"g.csv:format=matrix", ",a,b\na,0,1\nc,0,0", "no column is headed 'c'"},
           {"g.csv", "a,b\n\"b\"c,d", "g.csv:2: text follows"},
           {"g.csv:fromat=edges", "a,b", "did you mean 'format'"},
           {"g.csv:format=", "a,b", "needs a value"},
           {"g.csv:encoding=klingon", "a,b", "not known"},
           {"g.csv:encoding=utf-8", "a,b\n\xE9,c", "g.csv:2"},
           {"g.dot", "digraph { a -> b [again=maybe] }", "true or false"},
           {"g.json", R"({"directed": false, "nodes": [{"id": 1}], "links": []})", "undirected"},
           {"g.json", R"({"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]})",
            "not among the nodes"},
           {"g.graphml", graphml("", "<node id='a'/><edge source='a' target='a'/>", "undirected"),
            "undirected"},
           {"g.graphml", graphml("", "<node id='a'/><edge source='a' target='b'/>"), "g.graphml:3"},
           {"g.graphml", graphml("", "<node id='a'>"), "not valid XML"},
       }) {
    const std::string message = reading_of(name, contents).moves;
    CAPTURE(name, contents, message);
    CHECK((message.starts_with("refused: ") && mentions(message, cause)));
  }
}

TEST_CASE("graph formats: a random graph is the same in each") {
  Dice dice(14);
  for (int round = 0; round < 30; ++round) {
    const int size = 1 + dice.below(7);
    std::map<std::string, std::string> body;
    int count = 0;
    for (int from = 1; from <= size; ++from) {
      std::string options;
      body["nodes.json"] += fmt::format(R"({}{{"id": {}}})", from > 1 ? "," : "", from);
      body["graphml"] += fmt::format("<node id='{}'/>", from);
      body["csv"] += fmt::format("{},\n", from);
      body["dot"] += fmt::format("{};", from);
      for (int to = 1; to <= size; ++to) {
        const bool is_move = dice.below(3) == 0;
        body["matrix"] += fmt::format("{:d}{}", is_move, to == size ? "\n" : ";");
        if (!is_move) continue;
        options += fmt::format("{}{}", options.empty() ? "" : ", ", to);
        body["links.json"] +=
            fmt::format(R"({}{{"source": {}, "target": {}}})", count++ > 0 ? "," : "", from, to);
        body["graphml"] += fmt::format("<edge source='{}' target='{}'/>", from, to);
        body["csv"] += fmt::format("{},{}\n", from, to);
        body["dot"] += fmt::format("{} -> {};", from, to);
        body["counted"] += fmt::format("{} {}\n", from, to);
      }
      body["colons"] += fmt::format("{}: {}\n", from, options);
      body["arrows"] += fmt::format("{} -> {}\n", from, options);
      body["sets"] += fmt::format("{}{{{}}}", from > 1 ? "," : "", options);
    }
    const std::string expected = reading_of("g.dot", "digraph {" + body["dot"] + "}").moves;
    REQUIRE(!expected.starts_with("refused"));
    for (const auto& [name, contents] : std::vector<std::pair<std::string, std::string>>{
             {"g.csv", "from,to\n" + body["csv"]},
             {"g.txt", body["colons"]},
             {"g.txt", body["arrows"]},
             {"g.txt", "[" + body["sets"] + "]"},
             {"g.txt:format=matrix", body["matrix"]},
             {"g.txt:format=counted", fmt::format("{} {}\n{}", size, count, body["counted"])},
             {"g.json",
              R"({"nodes": [)" + body["nodes.json"] + R"(], "links": [)" + body["links.json"] + "]}"},
             {"g.graphml", graphml("", body["graphml"])},
         }) {
      CAPTURE(contents);
      CHECK(reading_of(name, contents).moves == expected);
    }
  }
}

}  // namespace grundy::testing
