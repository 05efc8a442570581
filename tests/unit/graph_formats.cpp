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
           {"g.txt", "1,2 -> 0,2\n0,2 -> 0,0\n0,0", "0,2>0,0|1,2>0,2"},
           {"g.txt", "a -> dead end\nb -> a", "a>dead end|b>a"},
           {"g.txt", "{1,2} -> {1}\n{1} -> {}", "{1,2}>{1}|{1}>{}"},
           {"g.txt", "++++->--++\n--++->----", "++++>--++|--++>----"},
           {"g.txt", "\"a, b\" -> \"c->d\"", "a, b>c->d"},
           {"g.txt:format=lists", "a -> b, c", "a>b|a>c"},
           {"g.txt:format=edges", "a -> b, c", "a>b, c"},
           {"g.txt", "1,2: 0,2 1,1\n1,1: 0,2", "1,1>0,2|1,2>0,2|1,2>1,1"},
           {"g.txt", "2:1,1:1\n1:1,0:1\n0:1,0:0", "0:1>0:0|1:1>0:1|2:1>1:1"},
           {"g.txt:format=lists", "a b c\nb c\nd", "a>b|a>c|b>c|d"},
           {"g.txt", "#save.py\n# GMT today\n# \n1 2 3\n2 3\n3", "1>2|1>3|2>3"},
           {"g.txt", "1 2 {}\n2 3 {'player': 'left', 'pos': (1, 2), 'again': True}", "1>2|2>3!:L"},
           {"g.txt", "a b # first, and best\nb c;", "a>b|b>c"},
           {"g.txt", "(1,2)\n(2,3)", "1>2|2>3"},
           {"g.txt", "moves = [('a', 'b'),\n ('b', 'c')]", "a>b|b>c"},
           {"g.txt", "(1,2);(0,2)\n(0,2);(0,0)\n(0,0);end", "(0,0)>end|(0,2)>(0,0)|(1,2)>(0,2)"},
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
           {"g.txt", "a: b c\nb: [c]\nc: []\nx:", "a>b|a>c|b>c|x"},
           {"g.txt", "a -> b\nb -> c, d\n3 -> a, c", "3>a|3>c|a>b|b>c|b>d"},
           {"g.txt", "a -> b -> r\nr -> c", "a>b|b>r|r>c"},
           {"g.csv", "from,to\n2,1.0\n1,0.0", "1>0.0|2>1"},
           {"g.txt", "2.0e+00 1.0e+00\n1 0\n5 2", "1>0|2>1|5>2"},
           {"g.csv", "from,to\n\"x \",\" x\"", "x > x"},
           {"g.csv", "from,to\nstart,# .\n# .,end", "# .>end|start># ."},
           {"g.csv", "from,to,mover\na,b,left", "a>b:L"},
           {"g.csv:format=edges", "from,to,again\na,b,yes", "a>b!"},
           {"g.csv", "Source,Target,Type,Id,Weight\na,b,Directed,0,1.0", "a>b"},
           {"g.csv", "node,parent\ntop,\nlow,top", "top>low"},
           {"g.csv", "u,v\n1,2\n2,3", "1>2|2>3"},
           {"g.csv", "\"from\",\"to\"\n\"1\",\"a\",\"b\"", "a>b"},
           {"g.csv", ",,\n,a,b\n,b,c", "a>b|b>c"},
           {"g.csv:header=yes", "von,nach\na,b", "a>b"},
           {"g.csv:header=no", "from,to\nto,b", "from>to|to>b"},
           {"g.csv:ignore=Cost,colour", "from,to,cost,colour\na,b,3,blue", "a>b"},
           {"g.csv", "from,to\n3,2-1\n3,2", "3>2|3>2-1"},
           {"g.csv", "from,to\nx..,...\n1,2", "1>2|x..>..."},
           {"g.csv:ignore=NA", "from,to\na,b\nb,NA", "a>b"},
           {"g.csv:ignore=none", "from,to\na,b\nb,(none)", "a>b"},
           {"g.txt:ignore=nomoves", "a: b\nb: no moves", "a>b"},
           {"g.csv:literal=yes", "from,to\n1,1.0\n1.0,-", "1.0>-|1>1.0"},
           {"g.csv:encoding=utf-16le", std::string("a\0,\0b\0", 6), "a>b"},
           {"g.txt:format=matrix:transposed=yes", "0 0\n1 0", "1>2"},
           {"g.csv:format=matrix:transposed=yes", "to\\from,a,b\na,0,1\nb,0,0", "b>a"},
           {"g.csv:format=matrix:transposed=no", "to/from,a,b\na,0,1\nb,0,0", "a>b"},
           {"g.csv:format=matrix", ",To,\nfrom,a,b\na,0,1\nb,0,0", "a>b"},
           {"g.dot", "digraph { node [shape=point]; a -> b -> c }", "a>b|b>c"},
           {"g.txt:format=matrix", "3\n0 1 0\n0 0 1\n0 0 0", "1>2|2>3"},
           {"g.txt:format=matrix", "     [,1] [,2]\n[1,]    0    1\n[2,]    0    0", "1>2"},
           {"g.json:format=edges", "[[0, 1], [1, 2]]", "0>1|1>2"},
           {"g.dot", "digraph { a [shape=record, label=\"<l>|<r>\"]; a:l -> b:n [color=red]; rankdir=LR }",
            "a>b"},
           {"g.dot", "strict digraph { a -> b [player=left]; b -> c }", "a>b:L|b>c"},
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

TEST_CASE("graph formats: two fair readings, and what would be ignored, are refused with the way out") {
  for (const auto& [name, contents, way_out] : std::vector<std::array<std::string, 3>>{
           {"g.txt", "4 3\n1 2\n2 3\n3 4", "format=counted"},
           {"g.csv", "0,1\n0,0", "format=matrix"},
           {"g.csv", "-2,3\n3,-4", "format=payoffs"},
           {"g.json", "[[3, 12], [2, 4], [14, 5]]", "format=tree"},
           {"g.txt", "a -> b 0.5\na -> c 0.5", "more than a name"},
           {"g.txt", "a -> b, left\nb -> c, right", "describe the move"},
           {"g.txt", "a -L-> b", "two ways"},
           {"g.csv", "from,to\n2,[1]\n1,[0]", "one position"},
           {"g.txt", "3:2,1\n2:1,0", "format=lists"},
           {"g.txt", "1. a -> b\n2. b -> c", "literal=yes"},
           {"g.txt", "- a -> b\n- b -> c", "literal=yes"},
           {"g.txt", "a -> b #first\nb -> c", "one position"},
           {"g.txt", "a -> b -> left\nb -> c -> R", "two ways"},
           {"g.txt", "a -> b, b -> c", "two ways"},
           {"g.txt", "x--->-x", "two ways"},
           {"g.txt", "My game: take one\na: b c\nb: c", "write"},
           {"g.txt", "1-2\n2-3", "is no move"},
           {"g.txt", "a>b", "is no move"},
           {"g.txt", "#my game\na b\nb c", "write"},
           {"g.csv", "von,nach\na,b\nb,c", "header=yes"},
           {"g.csv", "start,parent\nparent,child\nchild,toy", "header=no"},
           {"g.csv", "b,c\nfrom,to\na,b", "below the header"},
           {"g.csv", "from,to\n1,1.0\n1,1.1", "literal=yes"},
           {"g.csv", "from,to\na,b\nb,NA", "ignore=NA"},
           {"g.csv", "from,to\n2,1\n1,[]", "among numbers"},
           {"g.csv", "from,to\n2,1\n1,\\N", "among numbers"},
           {"g.json", R"({"2": ["1"], "1": ["none"]})", "among numbers"},
           {"g.txt", "5 -> 4 -> ... -> 0", "among numbers"},
           {"g.txt", "3: 0-2\n2: 0, 1", "among numbers"},
           {"g.txt", "3: 0..2\n2: 0, 1", "among numbers"},
           {"g.txt", "a: b or c\nb: c", "a word or a position"},
           {"g.csv", "from,to\na,b\nb,(none)", "ignore=none"},
           {"g.csv", "from,to\na,b\nb,[Blank]", "ignore=blank"},
           {"g.csv", "from,to\na,b\nb,<NA>", "ignore=na"},
           {"g.txt", "a: b\nb: no moves", "ignore=nomoves"},
           {"g.csv", "from,to\na,b\nb,-", "ignore=-"},
           {"g.csv", "from,to\na,b # first\nb,c", "literal=yes"},
           {"g.csv", "a,b\n#b,c\nb,d", "comment"},
           {"g.csv", "from,to\na,# b\n# b,c", "double quotes"},
           {"g.csv", "from,to\na,\"b,c\"\nb,c", "more than a name"},
           {"g.csv", "from,to,colour\na,b,left", "ignore=colour"},
           {"g.csv", ",from,to,cost\nx,a,b,1", "ignore=column1,cost"},
           {"g.csv", "from,to,weight\na,b,0.5", "normalise=yes"},
           {"g.csv", "from,to,to\na,b,c", "ignore=to"},
           {"g.csv", "from,to\na,#REF!", "comment or a position"},
           {"g.csv", "Source,Target,Type\na,b,Undirected", "undirected"},
           {"g.csv:ignore=cots", "from,to\na,b", "no column or attribute 'cots'"},
           {"g.csv:transposed=yes", "from,to\na,b", "no option transposed"},
           {"g.csv", "caf\xE9,b", ":encoding="},
           {"g.csv", "0,1\na,b\nb,c", "header=yes"},
           {"g.csv:format=matrix", "to\\from,a,b\na,0,1\nb,0,0", "transposed=yes"},
           {"g.txt:format=matrix", "   from\nto a b\n a 0 1\n b 0 0", "transposed=yes"},
           {"g.csv:format=matrix", ",From,\n,a,b\na,0,1\nb,0,0", "transposed=yes"},
           {"g.dot", "digraph { init [shape=point]; init -> a -> b }", "start=\"a\""},
           {"g.json", R"({"from": ["a"], "to": ["b"]})", "may be headings"},
           {"g.json", R"({"links": [["a", "b"]], "edges": [["b", "c"]]})", "ignore=edges"},
           {"g.dot", "digraph { a -> b [label=L] }", "labels=player"},
           {"g.dot", "digraph { a -> b [label=0.5] }", "labels=chance"},
           {"g.dot", "digraph { a -> b [xlabel=\"1/2\"] }", "ignore=xlabel"},
           {"g.dot", "digraph { a -> b; b [label=3] }", "labels=payoff"},
           {"g.dot", "digraph { a -> b [color=blue]; a -> c [color=\"#ff0000\"] }", "ignore=color"},
           {"g.dot", "digraph { a -> b [plyer=1] }", "ignore=plyer"},
           {"g.dot", "digraph { a -> b [label=\"Left: take\"] }", "labels=player"},
           {"g.dot", "digraph { a -> b [color=black]; a -> c [color=white] }", "ignore=color"},
           {"g.dot", "digraph { a -> b; b [label=draw] }", "only a label"},
           {"g.csv", "from,to,name\na,a,0.5\na,b,0.5", "labels=chance"},
           {"g.csv", "from,to,payoff,owner\na,b,,max\na,c,-3,max", "'b' has no payoff"},
           {"g.dot", "digraph { a -> b; b [result=draw] }", "ignore=result"},
           {"g.dot", "digraph { a -> b [style=invis] }", "ignore=style"},
           {"g.dot", "digraph { a -> b -> c; b [ending=draw] }", "does not end there"},
           {"g.dot", "strict digraph { a -> b [player=left]; a -> b [player=right] }", "strict"},
           {"g.dot", "digraph { a -> b } /* c", "never closed"},
           {"g.dot", "digraph { a:1 -> a:2 }", "port"},
           {"g.dot", "digraph { \"%a\" -> b }", "position="},
       }) {
    const std::string message = reading_of(name, contents).moves;
    CAPTURE(name, contents, message);
    CHECK((message.starts_with("refused: ") && mentions(message, way_out)));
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
           {"g.txt", "a -- b", "undirected"},
           {"g.txt", "a <-> b", "undirected"},
           {"g.txt", "a -> b [player=left]", "digraph"},
           {"g.txt", "{1,2}\n{2,3}", "is no move"},
           {"g.txt", "[{},{0}]", "from 1 to 2"},
           {"g.txt:format=counted", "4 3\n1 2", "announces 3 moves"},
           {"g.txt:format=counted", "2 1\n1 3", "'3' is one more"},
           {"g.txt:format=matrix", "0 1\n0 0\n1 1", "square"},
           {"g.txt:format=matrix", "0 1 1\n0 0 1", "square"},
           {"g.txt:format=matrix", "0 2\n0 0", "0, 1 or a chance"},
           {"g.csv:format=matrix", ",a,b\na,0,1\nc,0,0", "'b' has no row"},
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

TEST_CASE(
    "graph formats: renaming nodes or reordering rows changes no answer, though it may bring a refusal") {
  const std::vector<std::string> names{
      "a",    "A",   "b c", "b",    "c",     "1",    "2",     "3",      "-1",    "0.5", "NA",
      "none", "-",   "to",  "next", "Total", "left", "r",     "max",    "#.",    "#x",  "# x",
      "x:y",  "1,2", "2,1", "(1)",  "é",     "x.",   "state", "parent", "child", "sum", "b # x"};
  Dice dice(28);
  int answered = 0;
  int refused = 0;
  for (int round = 0; round < 240; ++round) {
    constexpr int size = 5;
    std::vector<std::array<int, 3>> rows;  // the ends, and a gain
    for (int to = 1; to < size; ++to) {
      for (int count = 1 + dice.below(2); count > 0; --count)
        rows.push_back({dice.below(to), to, dice.below(5)});
    }
    const int syntax = round % 6;
    const auto answers = [&](const std::vector<std::string>& called) {
      std::string text = std::array{"from,to\n", "", "", "digraph {", "[", "from;to;gain\n"}[syntax];
      for (const auto& [from, to, gain] : rows) {
        const std::string& one = called[from];
        const std::string& other = called[to];
        const auto cell = [](const std::string& name) {
          return mentions(name, ",") ? '"' + name + '"' : name;
        };
        text += std::array{fmt::format("{},{}\n", cell(one), cell(other)),
                           fmt::format("{}\t{}\n", one, other),
                           fmt::format("{} -> {}\n", cell(one), cell(other)),
                           fmt::format(R"("{}" -> "{}";)", one, other),
                           fmt::format(R"({{"from": "{}", "to": "{}"}},)", one, other),
                           fmt::format("{};{};{}\n", one, other, gain)}[syntax];
      }
      if (syntax == 4) text.back() = ']';
      const Folder folder;
      const Game game(folder.write("g.txt", text + (syntax == 3 ? "}" : "")));
      Analysis analysis;
      std::string found;
      for (const std::string& name : called)
        found += analysis.evaluate(game.position(name), syntax == 5 ? "score" : "grundy").text() + " ";
      return std::pair(found, text);
    };
    const std::string expected = answers({"n0", "n1", "n2", "n3", "n4"}).first;
    std::vector<std::string> called = names;
    for (int index = 0; index < size; ++index)
      std::swap(called[index], called[index + dice.below(static_cast<int>(names.size()) - index)]);
    called.resize(size);
    for (int index = 1; index < std::ssize(rows); ++index)
      std::swap(rows[index], rows[dice.below(index + 1)]);
    try {
      const auto [found, text] = answers(called);
      CAPTURE(text);
      CHECK(found == expected);
      ++answered;
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(answered > 120);
  CHECK(refused > 10);
}

}  // namespace grundy::testing
