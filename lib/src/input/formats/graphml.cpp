// GraphML, as networkx, igraph, Gephi and yEd write it. Expat reads the XML; Boost.Graph's reader would
// drop the ids of the nodes, which are the names of the positions.
#include <exception>
#include <unordered_map>
#include <unordered_set>

#include <expat.h>

#include "input/formats/formats.hpp"

namespace grundy::detail::readers {
namespace {

/// A key, the graph, a node or an edge.
struct GraphmlItem {
  std::size_t line = 0;
  std::string id = {};      ///< of a node; a key's name; an edge's source
  std::string target = {};  ///< of an edge; what a key is for
  std::map<std::string, std::string> data = {};
};

class GraphmlReader {
 public:
  explicit GraphmlReader(PlainGraph& graph) : graph_(graph), reading_(graph.reading) {
    if (!parser_) throw std::bad_alloc();
  }

  void parse(std::string_view text) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guarded(self, &GraphmlReader::open, name, attributes);
        },
        [](void* self, const char* name) { guarded(self, &GraphmlReader::close, name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* piece, int size) {
      guarded(self, &GraphmlReader::add_text, std::string_view(piece, static_cast<std::size_t>(size)));
    });
    if (text.size() > INT32_MAX) refuse("{} is too large for GraphML; save it as CSV", reading_.path);
    const XML_Status status = XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK)
      reading_.fault(line(), "this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

  void fill_graph() {
    describe(whole_, "graph", Subject::graph, 0);
    const std::string name_key = key_of_names();
    std::unordered_map<std::string_view, PlainGraph::Id> ids;
    for (const GraphmlItem& node : nodes_) {
      const PlainGraph::Id added = graph_.node(name_key.empty() ? node.id : node.data.at(name_key));
      if (added != ids.size() || !ids.emplace(node.id, added).second)
        reading_.fault(node.line, "'{}' is listed twice", graph_.names.shown(added));
      describe(node, "node", Subject::node, added);
    }
    for (const GraphmlItem& edge : edges_) {
      for (const std::string& end : {edge.id, edge.target}) {
        if (!ids.contains(end)) reading_.fault(edge.line, "'{}' is not among the nodes", shortened(end));
      }
      describe(edge, "edge", Subject::edge, graph_.edge(ids.at(edge.id), ids.at(edge.target), edge.line));
    }
  }

 private:
  /// No exception may pass through Expat.
  static void guarded(void* pointer, auto method, auto... arguments) {
    GraphmlReader& self = *static_cast<GraphmlReader*>(pointer);
    try {
      if (!self.failure_) (self.*method)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), 0);
    }
  }

  [[nodiscard]] std::size_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }

  void open(std::string_view element, const char** attributes) {
    reading_.budget.tick();
    element.remove_prefix(element.find(':') + 1);
    const auto value = [&](std::string_view name) {
      for (const char** pair = attributes; *pair != nullptr; pair += 2) {
        if (*pair == name) return std::string(trimmed(pair[1]));
      }
      if (is_one_of(name, "id key source target")) reading_.fault(line(), "this {} has no {}", element, name);
      return std::string();
    };
    if (++depth_ == 1 && element != "graphml")
      refuse_format(reading_, element == "gexf" ? "GEXF" : "XML <" + shortened(element) + ">");
    if (text_ != nullptr) return read_graphics(element, value);
    if (element == "key") {
      // yEd keeps a label among the graphics, as their only text.
      const std::string kind = value("yfiles.type");
      const std::string name = kind.empty()                 ? value("attr.name")
                               : kind.ends_with("graphics") ? "label"
                                                            : "note";
      item_ = &(keys_[value("id")] = {line(), name.empty() ? value("id") : name, value("for")});
    } else if (element == "default" || element == "data") {
      const std::string key = element == "data" ? value("key") : item_->id;
      text_ = &item_->data[element == "data" && keys_.contains(key) ? keys_[key].id : key];
      *text_ += ' ';  // Data that comes twice must not run together into one number.
      text_depth_ = depth_;
    } else if (element == "graph" && edge_default_.empty()) {
      edge_default_ = value("edgedefault") == "undirected" ? "false" : "true";
    } else if (element == "node") {
      item_ = &nodes_.emplace_back(GraphmlItem{line(), value("id")});
    } else if (element == "edge") {
      graph_.is_undirected |=
          truth_named(value("directed").empty() ? edge_default_ : value("directed")) == false;
      item_ = &edges_.emplace_back(GraphmlItem{line(), value("source"), value("target")});
    } else if (is_one_of(element, "graph hyperedge locator")) {
      reading_.fault(line(), "a game has no hyperedge, locator, group of nodes or second graph");
    }
  }

  /// Within data, other programs keep elements of their own. Those of yEd that may matter get DOT's names.
  void read_graphics(std::string_view element, const auto& value) {
    if (element == "Shape" && is_one_of(value("type"), "triangle triangle2"))
      item_->data["shape"] = value("type") == "triangle" ? "triangle" : "invtriangle";
    if (element == "Arrows" && value("source") != "none")
      item_->data["dir"] = value("target") == "none" ? "back" : "both";
    if (element == "LineStyle" && value("color") != "#000000") item_->data["color"] = value("color");
    if (element == "Fill") item_->data["fillcolor"] = value("color");
  }

  void add_text(std::string_view piece) {
    if (text_ != nullptr) text_->append(piece);
  }

  void close(std::string_view element) {
    if (text_ == nullptr && is_one_of(element.substr(element.find(':') + 1), "key node edge"))
      item_ = &whole_;
    if (depth_-- != text_depth_ || text_ == nullptr) return;
    *text_ = std::string(trimmed(*text_));
    text_ = nullptr;
  }

  /// igraph and yEd call their nodes n0, n1, ... and keep the names as data. This is the key of those, if
  /// any.
  [[nodiscard]] std::string key_of_names() const {
    for (const std::string key : {"name", "label"}) {
      std::unordered_set<std::string_view> names{""};
      const auto has_own_name = [&](const GraphmlItem& node) {
        return node.id.starts_with('n') && to_integer(std::string_view(node.id).substr(1)) &&
               node.data.contains(key) && names.insert(node.data.at(key)).second;
      };
      if (std::ranges::all_of(nodes_, has_own_name)) return key;
    }
    return "";
  }

  void describe(GraphmlItem item, std::string_view kind, Subject subject, PlainGraph::Id owner) {
    reading_.budget.tick(keys_.size());
    for (const auto& [id, key] : keys_) {
      if (key.target == kind || (subject != Subject::graph && (key.target == "all" || key.target.empty())))
        item.data.insert(key.data.begin(), key.data.end());
    }
    const bool has_colour = item.data.contains("r") && item.data.contains("g");  // Gephi's
    for (const auto& [name, value] : item.data) {
      if (!has_colour || !is_one_of(name, "r g b")) graph_.describe(subject, owner, name, value);
    }
  }

  PlainGraph& graph_;
  const Reading& reading_;
  // The text has been decoded as its declaration says, and is UTF-8 by now.
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"), &XML_ParserFree};
  std::exception_ptr failure_;
  std::map<std::string, GraphmlItem> keys_;  // their data are their defaults
  GraphmlItem whole_;
  std::vector<GraphmlItem> nodes_;
  std::vector<GraphmlItem> edges_;
  GraphmlItem* item_ = &whole_;
  std::string* text_ = nullptr;
  std::size_t depth_ = 0;
  std::size_t text_depth_ = 0;
  std::string edge_default_;  // whether edges are directed; empty before the graph
};

}  // namespace

void read_graphml(std::string_view text, PlainGraph& graph) {
  GraphmlReader reader(graph);
  reader.parse(trimmed(text));
  reader.fill_graph();
}

}  // namespace grundy::detail::readers
