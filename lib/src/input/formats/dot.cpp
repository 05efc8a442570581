// Graph files in DOT, read by Graphviz's own parser.
#include <exception>
#include <mutex>

#include <cgraph.h>

#include "input/formats/formats.hpp"
#include "input/graphs/labels.hpp"

namespace grundy::detail::readers {
namespace {

using GraphPointer = std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>;

/// cgraph keeps its parser and its messages in globals, so one file is read at a time.
struct Parser {
  std::mutex in_use;
  std::string messages;
  std::string_view unread;
  Budget* budget = nullptr;  ///< null between files
  std::exception_ptr failure;

  /// cgraph cannot be left by an exception, and crashes if memory runs out. So it is starved of input
  /// instead.
  bool may_go_on(std::uint64_t work) noexcept {
    try {
      if (!failure && budget != nullptr) budget->tick(work);
    } catch (...) {
      failure = std::current_exception();
    }
    return !failure;
  }
};

Parser& parser() {
  static Parser only;
  return only;
}

int collect_message(char* piece) {  // NOLINT(readability-non-const-parameter): cgraph's signature
  parser().messages += piece;
  return 0;
}

int read_piece(void* /*channel*/, char* buffer, int size) {
  constexpr int longest_piece = 1024;
  if (!parser().may_go_on(longest_piece / 4)) return 0;
  const auto room = static_cast<std::size_t>(std::min(size, longest_piece));
  // From version 13 on, Graphviz drops what it has read beyond a graph's closing brace.
  const std::size_t brace = parser().unread.substr(0, room).find('}');
  const std::size_t count = parser().unread.copy(buffer, brace == std::string_view::npos ? room : brace + 1);
  parser().unread.remove_prefix(count);
  return static_cast<int>(count);
}

/// One short line can join each of many nodes to each of many others, so new edges are held back too.
long number_object(void* state, int kind, char* name, IDTYPE* id, int create) {  // NOLINT(google-runtime-int)
  if (kind == AGEDGE && create != 0 && !parser().may_go_on(4)) return 0;
  return AgIdDisc.map(state, kind, name, id, create);
}

Agdisc_t* budgeted_discipline() {
  static Agiodisc_t input = AgIoDisc;
  static Agiddisc_t ids = AgIdDisc;
  static Agdisc_t discipline = AgDefaultDisc;
  input.afread = read_piece;
  ids.map = number_object;
  discipline.io = &input;
  discipline.id = &ids;
  return &discipline;
}

/// Before version 13, Graphviz counts lines on from one graph to the next, until it is told of a new file.
/// Later versions have no such call, and begin each graph at line 1.
template <class Name>
bool begin_counting_lines([[maybe_unused]] Name file) {
  constexpr bool counts_on = requires { agsetfile(file); };
  if constexpr (counts_on) agsetfile(file);
  return counts_on;
}

GraphPointer read_graph_in(std::string_view text) {
  parser().unread = text;
  return {agread(&parser(), budgeted_discipline()), &agclose};
}

/// Before version 13, a quote, comment or <name> that one file leaves open would swallow the next file.
void close_open_tokens(std::string_view text) {
  const std::string brackets(std::ranges::count(text, '<'), '>');
  for (const char* closer : {"\"", "*/", brackets.c_str()}) {
    if (read_graph_in("digraph{}")) return;
    static_cast<void>(read_graph_in(closer));
  }
}

enum class DotEnding : std::uint8_t { clean, another_graph, left_open };

/// Reads on from the first graph of `text`. Graphviz drops an open quote in silence, so an empty graph is put
/// at the end, and must be reached.
DotEnding read_ending(std::string_view text, bool counts_lines_on) {
  const std::string_view rest = parser().unread;
  const auto lines_read =
      counts_lines_on ? 0 : std::ranges::count(text.substr(0, text.size() - rest.size()), '\n');
  const std::string ending = std::string(lines_read, '\n').append(rest).append("\ndigraph{}");
  if (!read_graph_in(ending)) return DotEnding::left_open;
  return parser().unread.empty() ? DotEnding::clean : DotEnding::another_graph;
}

GraphPointer parse(std::string_view text, const std::string& path, Budget& budget) {
  parser().messages.clear();
  parser().budget = &budget;
  const agusererrf previous = agseterrf(collect_message);
  const bool counts_lines_on = begin_counting_lines(nullptr);
  GraphPointer graph = read_graph_in(text);
  const DotEnding ending = graph ? read_ending(text, counts_lines_on) : DotEnding::clean;
  const std::exception_ptr failure = std::exchange(parser().failure, nullptr);
  const std::string messages = parser().messages;
  parser().budget = nullptr;
  close_open_tokens(text);
  agseterrf(previous);
  if (failure) std::rethrow_exception(failure);
  // A warning counts too: Graphviz only warns when it splits a name such as 1a in two.
  const std::string message =
      replaced(replaced(split(messages, "\n").front(), "Error: ", ""), "Warning: ", "");
  if (has_text(message, "memory exhausted"))
    refuse("{}: a statement is too long for Graphviz ({}); split it", path, shortened(message, 200));
  if (!message.empty())
    refuse("{}: {}; a name with spaces or signs needs plain double quotes", path, shortened(message, 200));
  if (!graph) refuse("{} holds no graph; write it like: digraph {{ a -> b }}", path);
  if (ending == DotEnding::another_graph) refuse("{} holds more than one graph", path);
  if (ending == DotEnding::left_open) refuse("{}: a quote or comment after the graph is never closed", path);
  return graph;
}

std::string_view attribute_of(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value == nullptr ? "" : value;
}

/// Those attributes of the graph, of its nodes or of its edges that may matter.
class DotAttributes {
 public:
  DotAttributes(Agraph_t* dot, int kind, PlainGraph& graph) : graph_(graph) {
    for (Agsym_t* symbol = nullptr; (symbol = agnxtattr(dot, kind, symbol)) != nullptr;) {
      const PlainGraph::KeyId key = graph.key(symbol->name);
      has_ports |= is_one_of(symbol->name, "headport tailport");
      if (kind == AGNODE && graph.keys[key].spelling == "position") position = symbol;
      if (!graph.keys[key].is_idle && symbol != position) kept.emplace_back(symbol, key);
    }
  }

  void hand_over(void* object, Subject subject, PlainGraph::Id owner) const {
    for (const auto& [symbol, key] : kept) {
      std::string_view text = agxget(object, symbol);
      if (graph_.keys[key].word == "shape" && is_one_of(text, "triangle invtriangle") &&
          is_one_of(attribute_of(object, "orientation"), "180 -180 180.0 60 -60 300"))
        text = text == "triangle" ? "invtriangle" : "triangle";
      const bool has_lines = subject == Subject::edge && graph_.keys[key].word == "label";
      graph_.describe(subject, owner, key, has_lines ? replaced(text, "\\n", " ") : text);
    }
  }

  std::vector<std::pair<Agsym_t*, PlainGraph::KeyId>> kept;
  Agsym_t* position = nullptr;
  bool has_ports = false;

 private:
  PlainGraph& graph_;
};

/// The position of each node, by the node's sequence number.
std::vector<PlainGraph::Id> read_dot_nodes(Agraph_t* dot, bool is_diagram, PlainGraph& graph) {
  const DotAttributes attributes(dot, AGNODE, graph);
  std::vector<PlainGraph::Id> ids;
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    // Our own diagrams name positions in an attribute, and a tree has several nodes for one position.
    const std::string_view position = attributes.position == nullptr ? "" : agxget(node, attributes.position);
    std::string name = position.empty() ? agnameof(node) : replaced(position, "\\\\", "\\");
    if (position.empty() && (name.empty() || name.starts_with('%')))
      graph.reading.fault(0, "a node whose name is empty or begins with % needs position=\"...\"");
    // A junction must not be merged with a position that has its node's name.
    if (is_diagram && !attribute_of(node, "junction").empty()) name.insert(0, 1, '\0');
    ids.resize(std::max<std::size_t>(ids.size(), AGSEQ(node) + 1));
    attributes.hand_over(node, Subject::node, ids[AGSEQ(node)] = graph.node(name));
  }
  return ids;
}

/// A cluster labelled MIN shows who owns its nodes. But an edge draws both its ends into the cluster, and one
/// labelled Left may be a side of the picture.
void read_clusters(Agraph_t* dot, const std::vector<PlainGraph::Id>& ids, PlainGraph& graph) {
  for (Agraph_t* cluster = agfstsubg(dot); cluster != nullptr; cluster = agnxtsubg(cluster)) {
    const std::string_view label = attribute_of(cluster, "label");
    const bool is_inherited = label == attribute_of(dot, "label");
    if (!is_inherited && owner_named(label) != Owner::none && agnedges(cluster) == 0) {
      for (Agnode_t* node = agfstnode(cluster); node != nullptr; node = agnxtnode(cluster, node))
        graph.describe(Subject::node, ids[AGSEQ(node)], "group", label);
    } else if (!is_inherited && (owner_in_label(label) != Owner::none || player_named(label))) {
      graph.reading.doubt(
          0, "literal=yes",
          "the cluster '{}' may say who moves; give nodes an owner, or edges a player, in its place; or",
          shortened(label));
    }
    read_clusters(cluster, ids, graph);
  }
}

/// A port that is no point of the compass and no field of a record was probably meant as part of the name.
void check_port(Agnode_t* node, std::string_view port, const Reading& reading) {
  port = port.substr(0, port.find(':'));
  if (port.empty() || is_one_of(port, "n ne e se s sw w nw c _") || reading.literal) return;
  if (!has_text(attribute_of(node, "label"), "<") || !has_text(attribute_of(node, "label"), port))
    reading.fault(0, "{}:{} names a port; a name with a colon needs double quotes", shortened(agnameof(node)),
                  shortened(port));
}

/// A strict graph merges the edges between two nodes, and their attributes with them.
void check_strict(Agraph_t* dot, std::string_view text, const Reading& reading) {
  const std::string lower = lower_case(text);
  std::string loose(text);
  for (std::size_t at = 0; (at = lower.find("strict", at)) != nowhere; ++at) {
    const std::string_view next = trimmed(std::string_view(lower).substr(at + 6));
    if (next.starts_with("digraph") || next.starts_with("graph")) loose.replace(at, 6, 6, ' ');
  }
  if (agnedges(parse(loose, reading.path, reading.budget).get()) != agnedges(dot))
    reading.doubt(0, "literal=yes", "the word strict merges two edges; delete it, or");
}

}  // namespace

void read_dot(std::string_view text, PlainGraph& graph) {
  const std::scoped_lock lock(parser().in_use);
  const GraphPointer owner = parse(text, graph.reading.path, graph.reading.budget);
  Agraph_t* dot = owner.get();
  const bool is_diagram = is_one_of(attribute_of(dot, "game"), "impartial partizan numeric");
  graph.is_undirected = agisdirected(dot) == 0;
  graph.names.is_literal |= is_diagram;
  DotAttributes(dot, AGRAPH, graph).hand_over(dot, Subject::graph, 0);
  const std::vector<PlainGraph::Id> ids = read_dot_nodes(dot, is_diagram, graph);
  if (!graph.reading.literal) read_clusters(dot, ids, graph);
  const DotAttributes attributes(dot, AGEDGE, graph);
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    for (Agedge_t* edge = agfstout(dot, node); edge != nullptr; edge = agnxtout(dot, edge)) {
      // A tree shows a position's moves each time that it is reached.
      if (is_diagram && !attribute_of(edge, "repeat").empty()) continue;
      if (attributes.has_ports) check_port(node, attribute_of(edge, "tailport"), graph.reading);
      if (attributes.has_ports) check_port(aghead(edge), attribute_of(edge, "headport"), graph.reading);
      attributes.hand_over(edge, Subject::edge, graph.edge(ids[AGSEQ(node)], ids[AGSEQ(aghead(edge))]));
    }
  }
  if (agisstrict(dot) != 0 && !attributes.kept.empty() && !graph.reading.literal)
    check_strict(dot, text, graph.reading);
}

}  // namespace grundy::detail::readers
