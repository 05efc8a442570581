// A graph file as the board of a game.
#include <map>

#include "core/encoding.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "input/game_file.hpp"
#include "input/graphs/plain_graph.hpp"
#include "input/tables/words.hpp"
#include "rules/graphs/named_graphs.hpp"
#include "rules/graphs/notation.hpp"

namespace grundy::detail {
namespace {

using readers::Meaning;
using readers::PlainGraph;
using readers::Subject;

class BoardFileReader {
  using Links = GraphNotation::Links;

 public:
  BoardFileReader(const PlainGraph& graph, BoardDraft& draft, bool has_arrows)
      : graph_(graph),
        draft_(draft),
        has_arrows_(has_arrows),
        edge_marks_(graph.edges.size(), GraphBoard::unmarked) {}

  void read(std::optional<bool> directed) {
    if (graph_.names.size() == 0) graph_.reading.fault(0, "there is no vertex");
    for (const std::string& name : graph_.names.all()) vertices_.push_back(draft_.vertex(name));
    read_attributes();
    const bool as_arcs = has_arcs(directed);
    // A list of neighbours has each edge from both its ends.
    std::map<std::tuple<Vertex, Vertex, char>, std::size_t> unanswered;
    for (std::size_t number = 0; const PlainGraph::Edge& edge : graph_.edges) {
      const char mark = edge_marks_[number++];
      if (!as_arcs && !is_undirected_ && edge.from != edge.to) {
        if (std::size_t& opposite = unanswered[{edge.to, edge.from, mark}]; opposite > 0) {
          --opposite;
          continue;
        }
        ++unanswered[{edge.from, edge.to, mark}];
      }
      draft_.link(vertices_[edge.from], vertices_[edge.to], as_arcs, mark);
    }
  }

 private:
  [[nodiscard]] bool has_arcs(std::optional<bool> directed) const {
    const Links links = draft_.notation().links;
    const bool as_arcs = directed.value_or(links == Links::order);
    if (as_arcs && is_undirected_)
      graph_.reading.fault(0, "its edges have no direction, so they give no arcs and no order");
    if (links != Links::edges_and_arcs && as_arcs != (links == Links::order))
      graph_.reading.fault(0, "this game {}, so leave out the option directed",
                           as_arcs ? "has no arcs" : "needs an order");
    if (links == Links::edges_and_arcs && !directed && has_arrows_ && !is_undirected_)
      graph_.reading.fault(0, "its arrows could be arcs or edges; write {0}:directed=yes or {0}:directed=no",
                           graph_.reading.path);
    return as_arcs;
  }

  void read_attributes() {
    graph_.each_attribute(Subject::graph,
                          [&](PlainGraph::Id, const PlainGraph::Key& key, std::string_view value) {
                            if (key.word != "directed") return;
                            has_arrows_ = readers::truth_named(value) == true;
                            is_undirected_ |= !has_arrows_;
                          });
    std::map<std::string_view, std::size_t> fills;
    graph_.each_attribute(Subject::node,
                          [&](PlainGraph::Id, const PlainGraph::Key& key, std::string_view value) {
                            if (key.word == "fillcolor") ++fills[value];
                          });
    graph_.each_attribute(
        Subject::node, [&](PlainGraph::Id node, const PlainGraph::Key& key, std::string_view value) {
          if (key.word == "fillcolor" && fills[value] == vertices_.size())
            return;  // It tells no vertex from another.
          if (const std::optional<char> mark = mark_in(key, value, draft_.notation().vertex_marks))
            draft_.mark(vertices_[node], *mark);
        });
    graph_.each_attribute(
        Subject::edge, [&](PlainGraph::Id edge, const PlainGraph::Key& key, std::string_view value) {
          edge_marks_[edge] = mark_in(key, value, draft_.notation().edge_marks).value_or(edge_marks_[edge]);
        });
  }

  /// Nothing for an attribute that only names or decorates. A colour is no decoration where there are marks.
  [[nodiscard]] std::optional<char> mark_in(const PlainGraph::Key& key, std::string_view value,
                                            std::string_view marks) const {
    const bool is_mark = value.size() == 1 && marks.find(value) != std::string_view::npos;
    if (key.word == "mark" && is_mark) return value.front();
    if (key.meaning == Meaning::owner && has_text(marks, "L") && readers::names_players(value)) {
      const std::optional<Player> player = readers::player_named(value);
      return !player ? GraphBoard::unmarked : player == Player::left ? 'L' : 'R';
    }
    const bool is_label = key.meaning >= Meaning::label && key.meaning <= Meaning::action;
    const bool is_idle = (is_label && (marks.empty() || !readers::names_players(value))) ||
                         (key.meaning == Meaning::marking && marks.empty()) ||
                         (key.meaning == Meaning::weight && is_one_of(value, "1 1.0")) ||
                         (is_one_of(key.word, "style shape") && !has_text(value, "invis"));
    if (is_idle) return std::nullopt;
    graph_.reading.fault(0, "'{}' = '{}' may be part of the game, but is not understood; {}write {}",
                         shortened(key.spelling), shortened(value),
                         marks.empty() ? "" : "give it as mark, with one of the game's letters, or ",
                         graph_.reading.with("ignore=" + key.word));
  }

  const PlainGraph& graph_;
  BoardDraft& draft_;
  bool has_arrows_;
  bool is_undirected_ = graph_.is_undirected;
  std::vector<Vertex> vertices_;
  std::string edge_marks_;
};

/// Signs that the file lists edges or sets in a notation that has been read as something else.
void check_board_names(const PlainGraph& graph, std::string_view text, bool has_sets) {
  const readers::Reading& reading = graph.reading;
  if (reading.literal || graph.is_undirected || graph.names.size() == 0) return;
  const auto is_link = [](const std::string& name) {
    return name.find_first_of("-<>", 1) != std::string::npos || has_text(name, "–");
  };
  const bool is_plain = !graph.is_table && !has_any_of(text, "{[") && !has_text(text, "<graphml");
  if (is_plain &&
      (std::ranges::all_of(graph.names.all(), is_link) || (graph.edges.empty() && graph.names[0].size() > 1)))
    reading.doubt(0, "literal=yes", "'{}' may be an edge; give each edge a row such as a,b, or for a vertex,",
                  graph.names.shown(0));
  const readers::Degrees degrees(graph);
  const auto is_inner = [&](const PlainGraph::Edge& edge) { return !degrees.is_loose(edge.to); };
  if (has_sets && !graph.edges.empty() &&
      (reading.format == "lists" || (has_text(text, ":") && std::ranges::none_of(graph.edges, is_inner))))
    reading.doubt(0, "literal=yes",
                  "a file gives edges, not larger sets; type the sets as a-b-c,c-d-e, or for edges,");
}

GraphShape only_graph_in(const std::string& path, Budget& budget) {
  const std::string text = replaced(read_text(path, budget), ">>graph6<<", "");
  if (graph6_length(trimmed(text)) != trimmed(text).size())
    refuse("{0} is not one graph in graph6; to sweep over several, give it as `positions`", path);
  return graph6_shape(trimmed(text));
}

}  // namespace

void read_board_file(std::string_view name, BoardDraft& draft) {
  Budget budget;
  if (extension_of(name) == "g6") {
    draft = BoardDraft(draft.notation(), only_graph_in(std::string(name), budget));
    return;
  }
  std::string file(name);
  std::optional<bool> directed;
  for (const bool says_yes : {false, true}) {
    const std::string rest = replaced(file, says_yes ? ":directed=yes" : ":directed=no", "");
    if (std::exchange(file, rest) != rest) directed = says_yes;
  }
  open_graph_file(file, budget, [&](const PlainGraph& graph, std::string_view text) {
    const bool has_arrows = has_text(text, "->") || has_text(text, "→") || has_text(text, "<graphml");
    check_board_names(graph, text, draft.notation().links == GraphNotation::Links::sets);
    BoardFileReader(graph, draft, has_arrows).read(directed);
    graph.reading.check_idle("labels normalise players");
  });
}

}  // namespace grundy::detail
