// JSON with a list of nodes and a list of links, as networkx and D3 write it.
#include <algorithm>
#include <cmath>
#include <deque>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

class NodeLinkReader {
 public:
  using Json = nlohmann::json;

  explicit NodeLinkReader(GraphFile& graph) : graph_(graph) {}

  bool read(const Json& root) {
    if (root.is_array()) {
      if (root.empty() || !root.front().is_object() || root.front().empty()) return false;
      read_links(root);
      return true;
    }
    const auto links = member(root, "links edges");
    const auto nodes = member(root, "nodes vertices");
    // In {"edges": ["b"]}, the word is the name of a position.
    if (links == root.end() || !links->is_array()) return false;
    const auto is_nested = [](const Json& list) {
      return list.is_array() && !list.empty() && list.front().is_structured();
    };
    if (!is_nested(*links) && (nodes == root.end() || !is_nested(*nodes))) return false;

    if (const auto directed = root.find("directed");
        directed != root.end() && truth_named(text_of(*directed)) != true)
      refuse("{} is undirected, but moves have a direction; in networkx, save a DiGraph", graph_.path());
    for (auto other = root.begin(); other != root.end(); ++other) {
      if (other == links || other == nodes || other.key() == "directed") continue;
      if (other.key() == "graph" && other->is_object()) {
        graph_.describe_graph(attributes_of(*other, {}));
      } else if (other.key() != "multigraph") {
        graph_.remark_once("member", 0,
                           [&] { return fmt::format("the member '{}' is ignored", shortened(other.key())); });
      }
    }
    if (nodes != root.end()) read_nodes(*nodes);
    read_links(*links);
    return true;
  }

 private:
  /// The member that is called by the first of `words` that any is.
  static Json::const_iterator member(const Json& object, std::string_view words) {
    for (const std::string_view word : split(words, " ")) {
      for (auto found = object.begin(); object.is_object() && found != object.end(); ++found) {
        if (lower_case(found.key()) == word) return found;
      }
    }
    return object.end();
  }

  static std::string text_of(const Json& value) {
    if (value.is_string()) return std::string(trimmed(value.get_ref<const std::string&>()));
    if (value.is_structured()) return value.empty() ? "" : "...";
    if (value.is_null()) return "";
    const std::string text = value.dump();
    return whole_number(text).value_or(text);
  }

  /// A tuple, such as [1, 2], is called 1,2.
  [[nodiscard]] std::string name_of(const Json& value, std::string_view what, std::size_t index) const {
    constexpr double largest_exact = 0x1p53;
    std::vector<std::string> parts;
    for (const Json& part :
         value.is_array() ? std::span(value.get_ref<const Json::array_t&>()) : std::span(&value, 1)) {
      if (part.is_number_float() && std::abs(part.get<double>()) >= largest_exact)
        refuse("{}: a number in {} {} is too large to be told from others; put it in quotes", graph_.path(),
               what, index + 1);
      parts.push_back(part.is_structured() ? "" : text_of(part));
    }
    if (parts.empty() || std::ranges::count(parts, "") > 0)
      refuse("{}: {} {} needs a string, a number or a plain list of them as the name of a position",
             graph_.path(), what, index + 1);
    return joined(parts, ",");
  }

  /// Valid until the next call.
  GraphFile::Attributes attributes_of(const Json& object, std::initializer_list<Json::const_iterator> used) {
    values_.clear();
    attributes_.clear();
    for (auto item = object.begin(); item != object.end(); ++item) {
      if (std::ranges::find(used, item) == used.end())
        attributes_.push_back({item.key(), values_.emplace_back(text_of(*item))});
    }
    return attributes_;
  }

  void read_nodes(const Json& nodes) {
    if (!nodes.is_array()) refuse("{}: the nodes must be a list", graph_.path());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const Json& node = nodes[index];
      const auto id = member(node, "id name label");
      if (node.is_object() && id == node.end()) refuse("{}: node {} has no id", graph_.path(), index + 1);
      // Where nodes have names but no ids, D3's links give their places in the list.
      links_count_nodes_ |= node.is_object() && lower_case(id.key()) != "id" && id->is_string();
      const std::string name = name_of(node.is_object() ? *id : node, "node", index);
      const GraphFile::Id added = graph_.add_node(name);
      if (added != index) refuse("{}: the position '{}' is listed twice", graph_.path(), shortened(name));
      if (node.is_object()) graph_.describe_node(added, attributes_of(node, {id}));
    }
    listed_ = nodes.size();
  }

  GraphFile::Id end_of(const Json& end, std::size_t index) {
    if (links_count_nodes_ && end.is_number_unsigned() && end.get<std::size_t>() < listed_)
      return end.get<GraphFile::Id>();
    const std::string name = name_of(end, "link", index);
    const GraphFile::Id node = graph_.add_node(name);
    if (listed_ > 0 && node >= listed_)
      refuse("{}: link {} has '{}', which is not among the nodes", graph_.path(), index + 1, shortened(name));
    return node;
  }

  void read_links(const Json& links) {
    for (std::size_t index = 0; index < links.size(); ++index) {
      const Json& link = links[index];
      const bool is_pair = link.is_array() && link.size() == 2;
      const auto source = is_pair ? link.begin() : member(link, source_words);
      const auto target = is_pair ? link.begin() + 1 : member(link, target_words);
      if (source == link.end() || target == link.end())
        refuse(R"({}: link {} is not like {{"source": "a", "target": "b"}} or ["a", "b"])", graph_.path(),
               index + 1);
      const GraphFile::Id from = end_of(*source, index);
      if (target->is_null()) continue;  // a table's row for a position without moves
      if (listed_ == 0 && target->is_array() && !source->is_array())
        refuse("{}: link {} leads to a list; write a link to each position", graph_.path(), index + 1);
      const GraphFile::Id to = end_of(*target, index);
      graph_.add_move(from, to, is_pair ? GraphFile::Attributes() : attributes_of(link, {source, target}));
    }
  }

  GraphFile& graph_;
  std::size_t listed_ = 0;
  bool links_count_nodes_ = false;
  std::deque<std::string> values_;
  std::vector<GraphAttribute> attributes_;
};

}  // namespace

bool read_node_links(const std::string& text, GraphFile& graph) {
  const auto has = [&](std::string_view word) { return has_text(text, word); };
  if (!trimmed(text).starts_with('[') && !has("inks\"") && !has("dges\"")) return false;  // spares a parse
  constexpr std::uint64_t tree_bytes_per_byte = 12;
  graph.budget().reserve(tree_bytes_per_byte * text.size());
  nlohmann::json root;
  try {
    root = nlohmann::json::parse(text, nullptr, true, true);
  } catch (const nlohmann::json::exception& error) {
    if (has("\":")) refuse_json(graph.path(), error.what());  // Without members, it may be a list of pairs.
  }
  return root.is_structured() && NodeLinkReader(graph).read(root);
}

}  // namespace grundy::detail
