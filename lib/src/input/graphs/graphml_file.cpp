// GraphML, as networkx, igraph, Gephi and yEd write it. Expat reads the XML; Boost.Graph's reader would
// drop the ids of the nodes, which are the names of the positions.
#include <algorithm>
#include <exception>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <expat.h>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// The graph, a node or an edge.
struct GraphmlItem {
  std::size_t line = 0;
  std::string id = {};  ///< of a node, or of an edge's source
  std::string target = {};
  std::map<std::string, std::string> data = {};
};

struct GraphmlKey {
  std::string name;
  std::string subject;  ///< graph, node, edge or all
  std::string fallback = {};
};

struct GraphmlDocument {
  std::map<std::string, GraphmlKey> keys;
  GraphmlItem graph;
  std::vector<GraphmlItem> nodes;
  std::vector<GraphmlItem> edges;
};

class GraphmlParser {
 public:
  explicit GraphmlParser(const GraphFile& graph) : graph_(graph) {
    if (!parser_) throw std::bad_alloc();
  }

  GraphmlDocument parse(std::string_view text) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guarded(self, &GraphmlParser::open, name, attributes);
        },
        [](void* self, const char* name) { guarded(self, &GraphmlParser::close, name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* piece, int size) {
      guarded(self, &GraphmlParser::add_text, std::string_view(piece, static_cast<std::size_t>(size)));
    });
    if (text.size() > INT32_MAX) refuse("{} is too large for GraphML; save it as CSV", graph_.path());
    const XML_Status status = XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK)
      refuse("{}: this is not valid XML: {}", place(), XML_ErrorString(XML_GetErrorCode(parser_.get())));
    return std::move(document_);
  }

 private:
  /// No exception may pass through Expat.
  template <class Method, class... Arguments>
  static void guarded(void* pointer, Method method, Arguments... arguments) {
    GraphmlParser& self = *static_cast<GraphmlParser*>(pointer);
    try {
      if (!self.failure_) (self.*method)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), 0);
    }
  }

  [[nodiscard]] std::size_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }
  [[nodiscard]] std::string place() const { return graph_.place(line()); }

  static std::string value_of(const char** attributes, std::string_view name) {
    for (; *attributes != nullptr; attributes += 2) {
      if (*attributes == name) return std::string(trimmed(attributes[1]));
    }
    return "";
  }

  void open(std::string_view element, const char** attributes) {
    graph_.budget().tick();
    element.remove_prefix(element.find(':') + 1);
    const auto value = [&](std::string_view name) { return value_of(attributes, name); };
    const auto required = [&](std::string_view name) {
      if (value(name).empty()) refuse("{}: this {} has no {}", place(), element, name);
      return value(name);
    };
    if (++depth_ == 1 && element != "graphml") {
      refuse(
          "{} is in the format {}, which grundy does not read; save the graph as DOT, GraphML, JSON or CSV",
          graph_.path(),
          element == "gexf"  ? "GEXF"
          : element == "svg" ? "SVG"
                             : "XML <" + shortened(element) + ">");
    }
    if (text_ != nullptr) return;  // Within data, other programs keep elements of their own.
    if (element == "key") {
      // yEd keeps a label among the graphics, as their only text.
      const std::string name = value("yfiles.type").ends_with("graphics") ? "label" : value("attr.name");
      key_ = &(document_.keys[required("id")] = {name.empty() ? value("id") : name, value("for")});
    } else if (element == "default" && key_ != nullptr) {
      collect_text(key_->fallback);
    } else if (element == "data") {
      const auto key = document_.keys.find(required("key"));
      collect_text(item_->data[key == document_.keys.end() ? value("key") : key->second.name]);
    } else if (element == "graph") {
      if (std::exchange(has_graph_, true))
        refuse("{}: there is more than one graph, or a group of nodes", place());
      is_directed_ = value("edgedefault") != "undirected";
    } else if (element == "node") {
      item_ = &document_.nodes.emplace_back(GraphmlItem{line(), required("id")});
    } else if (element == "edge") {
      if (!truth_named(value("directed")).value_or(is_directed_))
        refuse("{}: this edge is undirected, but moves have a direction; save a directed graph", place());
      item_ = &document_.edges.emplace_back(GraphmlItem{line(), required("source"), required("target")});
    } else if (element == "hyperedge" || element == "locator") {
      refuse("{}: a {} has no meaning in a game", place(), element);
    }
  }

  void collect_text(std::string& text) {
    text_ = &text;
    text_depth_ = depth_;
  }

  void add_text(std::string_view piece) {
    if (text_ != nullptr) text_->append(piece);
  }

  void close(std::string_view element) {
    element.remove_prefix(element.find(':') + 1);
    if (text_ == nullptr && (element == "node" || element == "edge")) item_ = &document_.graph;
    if (text_ != nullptr && depth_ == text_depth_) {
      *text_ = std::string(trimmed(*text_));
      text_ = nullptr;
    }
    --depth_;
  }

  const GraphFile& graph_;
  // The text is UTF-8 by now, whatever its declaration says.
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"), &XML_ParserFree};
  std::exception_ptr failure_;
  GraphmlDocument document_;
  GraphmlItem* item_ = &document_.graph;
  GraphmlKey* key_ = nullptr;
  std::string* text_ = nullptr;
  std::size_t depth_ = 0;
  std::size_t text_depth_ = 0;
  bool has_graph_ = false;
  bool is_directed_ = true;
};

/// igraph and yEd call their nodes n0, n1, ... and keep the names as data. This is the key of those, if any.
std::string key_of_names(const std::vector<GraphmlItem>& nodes) {
  for (const std::string key : {"name", "label"}) {
    std::unordered_set<std::string_view> names;
    const auto has_own_name = [&](const GraphmlItem& node) {
      const auto name = node.data.find(key);
      return node.id.starts_with('n') && to_integer(std::string_view(node.id).substr(1)) &&
             name != node.data.end() && !name->second.empty() && names.insert(name->second).second;
    };
    if (std::ranges::all_of(nodes, has_own_name)) return key;
  }
  return "";
}

}  // namespace

void read_graphml(const std::string& text, GraphFile& graph) {
  const GraphmlDocument document = GraphmlParser(graph).parse(trimmed(text));
  std::vector<GraphmlKey> defaults;
  for (const auto& [id, key] : document.keys) {
    if (!key.fallback.empty()) defaults.push_back(key);
  }
  std::vector<GraphAttribute> attributes;
  const auto attributes_of = [&](const GraphmlItem& item, std::string_view subject) {
    attributes.clear();
    graph.budget().tick(defaults.size());
    for (const auto& [name, value] : item.data) attributes.push_back({name, value});
    for (const GraphmlKey& key : defaults) {
      const bool applies = key.subject == subject || key.subject == "all" || key.subject.empty();
      if (applies && !item.data.contains(key.name)) attributes.push_back({key.name, key.fallback});
    }
    return GraphFile::Attributes(attributes);
  };

  graph.describe_graph(attributes_of(document.graph, "graph"));
  const std::string name_key = key_of_names(document.nodes);
  std::unordered_map<std::string_view, GraphFile::Id> ids;
  for (const GraphmlItem& node : document.nodes) {
    const GraphFile::Id added = graph.add_node(name_key.empty() ? node.id : node.data.at(name_key));
    if (!ids.emplace(node.id, added).second)
      refuse("{}: the position '{}' is listed twice", graph.place(node.line), shortened(node.id));
    graph.describe_node(added, attributes_of(node, "node"));
  }
  for (const GraphmlItem& edge : document.edges) {
    for (const std::string& end : {edge.id, edge.target}) {
      if (!ids.contains(end))
        refuse("{}: '{}' is not among the nodes", graph.place(edge.line), shortened(end));
    }
    graph.add_move(ids.at(edge.id), ids.at(edge.target), attributes_of(edge, "edge"), edge.line);
  }
}

}  // namespace grundy::detail
