// Graph files in DOT, read by Graphviz's own parser.
#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

#include <cgraph.h>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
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
  if (!message.empty())
    refuse("{}: {}; a name with spaces or signs needs plain double quotes", path, shortened(message, 200));
  if (!graph) refuse("{} holds no graph; write it like: digraph {{ a -> b }}", path);
  if (ending == DotEnding::another_graph) refuse("{} holds more than one graph", path);
  if (ending == DotEnding::left_open)
    budget.remark(path + ": a quote or comment after the graph is never closed, and is ignored");
  if (agisdirected(graph.get()) == 0)
    refuse("{} is undirected, but moves have a direction; write 'digraph' and '->'", path);
  return graph;
}

/// Lists the attributes of the graph, of its nodes or of its edges.
class DotAttributes {
 public:
  DotAttributes(Agraph_t* graph, int kind) {
    for (Agsym_t* symbol = agnxtattr(graph, kind, nullptr); symbol != nullptr;
         symbol = agnxtattr(graph, kind, symbol))
      symbols_.push_back(symbol);
  }

  /// Those that have a value; valid until the next call.
  std::vector<GraphAttribute>& of(void* object) {
    attributes_.clear();
    for (Agsym_t* symbol : symbols_) {
      if (const std::string_view value = agxget(object, symbol); !value.empty())
        attributes_.push_back({symbol->name, value});
    }
    return attributes_;
  }

 private:
  std::vector<Agsym_t*> symbols_;
  std::vector<GraphAttribute> attributes_;
};

std::string_view value_in(GraphFile::Attributes attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &GraphAttribute::name);
  return found == attributes.end() ? "" : found->value;
}

/// The position of each node, by the node's sequence number.
std::vector<GraphFile::Id> read_dot_nodes(Agraph_t* dot, GraphFile& graph) {
  DotAttributes listing(dot, AGNODE);
  std::vector<GraphFile::Id> ids;
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    const GraphFile::Attributes attributes = listing.of(node);
    // Our own diagrams name positions in an attribute, and a tree has several nodes for one position.
    const std::string_view position = value_in(attributes, "position");
    std::string name = position.empty() ? agnameof(node) : replaced(position, "\\\\", "\\");
    // A junction must not be merged with a position that has its node's name.
    if (position.empty() && graph.is_numeric_diagram()) name.insert(0, 1, '\0');
    if (position.empty() && name.starts_with('%')) {
      graph.remark_once("percent", 0, [&] {
        return fmt::format(
            "Graphviz renames a node that begins with %, here to {}; give its name as position=\"...\"",
            shortened(name));
      });
    }
    ids.resize(std::max<std::size_t>(ids.size(), AGSEQ(node) + 1));
    ids[AGSEQ(node)] = graph.add_node(name);
    graph.describe_node(ids[AGSEQ(node)], attributes);
  }
  return ids;
}

/// Refuses or remarks where Graphviz would draw an edge other than as the move that it is.
void check_dot_edge(Agedge_t* edge, GraphFile::Attributes attributes, GraphFile& graph) {
  const auto shown = [&] {
    return fmt::format("edge {} -> {}", shortened(agnameof(agtail(edge))), shortened(agnameof(aghead(edge))));
  };
  const std::string_view direction = value_in(attributes, "dir");
  if (direction == "back" || direction == "both") {
    refuse("{}, {}: dir={} would make the picture and the moves differ; write each move as its own edge",
           graph.path(), shown(), direction);
  }
  if (direction == "none")
    graph.remark_once("dir", 0, [&] {
      return shown() + " is drawn without an arrow, but is a move in that direction only";
    });
  if (has_text(value_in(attributes, "style"), "invis"))
    graph.remark_once("invisible", 0,
                      [&] { return shown() + " is invisible, but is a move like any other"; });
  for (const std::string_view end : {"tailport", "headport"}) {
    const std::string_view port = value_in(attributes, end);
    if (port.empty() || is_one_of(port, "n ne e se s sw w nw c _")) continue;
    graph.remark_once("port", 0, [&] {
      return fmt::format(
          "in the {}, ':{}' is a port and no part of a name; a name with a colon needs double quotes",
          shown(), shortened(port));
    });
  }
}

void read_dot_edges(Agraph_t* dot, GraphFile& graph, const std::vector<GraphFile::Id>& ids) {
  DotAttributes listing(dot, AGEDGE);
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    for (Agedge_t* edge = agfstout(dot, node); edge != nullptr; edge = agnxtout(dot, edge)) {
      std::vector<GraphAttribute>& attributes = listing.of(edge);
      check_dot_edge(edge, attributes, graph);
      const std::string label = replaced(value_in(attributes, "label"), "\\n", " ");
      for (GraphAttribute& attribute : attributes) {
        if (attribute.name == "label") attribute.value = label;
      }
      graph.add_move(ids[AGSEQ(node)], ids[AGSEQ(aghead(edge))], attributes);
    }
  }
  const bool has_players =
      std::ranges::any_of(graph.edges(), [](const GraphFile::Edge& edge) { return edge.player.has_value(); });
  if (has_players && agisstrict(dot) != 0) {
    graph.budget().remark(
        graph.path() + " is strict, so of two edges between the same positions only the last player counts");
  }
}

}  // namespace

void read_dot(const std::string& text, GraphFile& graph) {
  const std::scoped_lock lock(parser().in_use);
  const GraphPointer dot = parse(text, graph.path(), graph.budget());
  graph.describe_graph(DotAttributes(dot.get(), AGRAPH).of(dot.get()));
  read_dot_edges(dot.get(), graph, read_dot_nodes(dot.get(), graph));
}

}  // namespace grundy::detail
