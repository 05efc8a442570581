// Graph files in DOT, read by Graphviz's own parser.
#include <cstdio>
#include <mutex>

#include <cgraph.h>

#include "core/text.hpp"
#include "input/graphs/graph_file.hpp"

namespace grundy::detail {
namespace {

using GraphPointer = std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>;

/// cgraph keeps its parser and its messages in globals, so one file is read at a time.
struct Parser {
  std::mutex in_use;
  std::string messages;
};

Parser& parser() {
  static Parser only;
  return only;
}

int collect_message(char* piece) {  // NOLINT(readability-non-const-parameter): cgraph's signature
  parser().messages += piece;
  return 0;
}

GraphPointer parse(std::string text, const std::string& path) {
  text += '\n';
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(fmemopen(text.data(), text.size(), "r"),
                                                               &std::fclose);
  if (!stream) throw std::bad_alloc();
  parser().messages.clear();
  const agusererrf previous = agseterrf(collect_message);
  agsetfile(nullptr);
  GraphPointer graph(agread(stream.get(), nullptr), &agclose);
  bool has_more = false;
  while (graph && GraphPointer(agread(stream.get(), nullptr), &agclose)) has_more = true;
  agseterrf(previous);
  // A warning counts too: Graphviz only warns when it splits a name such as 1a in two.
  const std::string message =
      replaced(replaced(split(parser().messages, "\n").front(), "Error: ", ""), "Warning: ", "");
  if (!message.empty())
    refuse("{}: {}; a name with spaces or signs needs plain double quotes", path, shortened(message, 200));
  if (!graph) refuse("{} holds no graph; write it like: digraph {{ a -> b }}", path);
  if (has_more) refuse("{} holds more than one graph", path);
  if (agisdirected(graph.get()) == 0)
    refuse("{} is undirected, but moves have a direction; write 'digraph' and '->'", path);
  return graph;
}

/// Reads one attribute from many nodes or edges.
class Attribute {
 public:
  Attribute(Agraph_t* graph, int kind, std::string name)
      : symbol_(agattr(graph, kind, name.data(), nullptr)) {}
  std::string_view operator()(void* object) const {
    return symbol_ == nullptr ? "" : agxget(object, symbol_);
  }

 private:
  Agsym_t* symbol_;
};

void read_endings(Agraph_t* dot, GraphFile& graph, const std::vector<GraphFile::Id>& ids) {
  const std::array<std::pair<const char*, std::optional<Player>>, 3> kinds{
      {{"ending", std::nullopt}, {"ending_left", Player::left}, {"ending_right", Player::right}}};
  for (const auto& [name, player] : kinds) {
    const Attribute ending(dot, AGNODE, name);
    for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
      const std::string_view word = ending(node);
      if (word.empty() || word == "lose") continue;
      if (word != "win" && word != "draw")
        refuse("{}: the {} of '{}' is win, lose or draw, not '{}'", graph.path(), name, agnameof(node), word);
      graph.set_ending(ids[AGSEQ(node)], player, word == "win" ? Ending::win : Ending::draw);
    }
  }
}

void read_edges(Agraph_t* dot, GraphFile& graph, const std::vector<GraphFile::Id>& ids) {
  const Attribute player(dot, AGEDGE, "player");
  const Attribute again(dot, AGEDGE, "again");
  const Attribute label(dot, AGEDGE, "label");
  const Attribute direction(dot, AGEDGE, "dir");
  bool has_players = false;
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    for (Agedge_t* edge = agfstout(dot, node); edge != nullptr; edge = agnxtout(dot, edge)) {
      const auto place = [&] {
        return fmt::format("{}, edge {} -> {}", graph.path(), shortened(agnameof(node)),
                           shortened(agnameof(aghead(edge))));
      };
      if (direction(edge) == "back" || direction(edge) == "both") {
        refuse("{}: dir={} would make the picture and the moves differ; write each move as its own edge",
               place(), direction(edge));
      }
      has_players |= !player(edge).empty();
      graph.budget().tick();
      graph.add_edge(
          {ids[AGSEQ(node)], ids[AGSEQ(aghead(edge))],
           player(edge).empty() ? std::nullopt : parse_player(player(edge), place()), again(edge) == "true"},
          label(edge).empty() ? "" : trimmed(replaced(label(edge), "\\n", " ")));
    }
  }
  if (has_players && agisstrict(dot) != 0) {
    graph.budget().remark(
        graph.path() + " is strict, so of two edges between the same positions only the last player counts");
  }
}

}  // namespace

void read_dot(const std::string& text, GraphFile& graph) {
  const std::scoped_lock lock(parser().in_use);
  const GraphPointer owner = parse(text, graph.path());
  Agraph_t* dot = owner.get();
  const std::string_view kind = Attribute(dot, AGRAPH, "game")(dot);
  if (kind == "numeric")
    refuse("{} is a diagram of a game with chance or scores, which a graph file cannot hold", graph.path());
  if (kind == "partizan") graph.make_partizan();

  // Our own diagrams name positions in an attribute, and a tree has several nodes for one position.
  const Attribute position(dot, AGNODE, "position");
  std::vector<GraphFile::Id> ids;
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    ids.resize(std::max<std::size_t>(ids.size(), AGSEQ(node) + 1));
    ids[AGSEQ(node)] =
        graph.add_node(position(node).empty() ? agnameof(node) : replaced(position(node), "\\\\", "\\"));
  }
  read_endings(dot, graph, ids);
  read_edges(dot, graph, ids);
}

}  // namespace grundy::detail
