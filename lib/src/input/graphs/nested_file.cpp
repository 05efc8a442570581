// Minimax trees in JSON: [[3, 12], [2, 4]], or {"name": "A", "children": [{"value": 3}, 5]}.
#include <algorithm>
#include <deque>
#include <set>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

class NestedReader {
 public:
  using Json = nlohmann::json;

  explicit NestedReader(GraphFile& graph) : graph_(graph) {}

  void read(const Json& root) {
    graph_.make_minimax();
    for (waiting_ = {{&root, "root", IdTable::absent}}; !waiting_.empty();) {
      const Branch branch = std::move(waiting_.back());
      waiting_.pop_back();
      read_branch(branch);
    }
  }

 private:
  struct Branch {
    const Json* json;
    std::string route;  ///< such as root.2.1, which is its name unless it has one of its own
    GraphFile::Id parent;
  };

  static std::string text_of(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.is_structured() ? "..." : value.dump();
  }

  void read_branch(const Branch& branch) {
    const Json* children = branch.json->is_array() ? branch.json : nullptr;
    std::string name;
    std::deque<std::string> values;
    std::vector<GraphAttribute> of_node;
    std::vector<GraphAttribute> of_move;
    if (branch.json->is_primitive())
      of_node.push_back({"payoff", values.emplace_back(text_of(*branch.json))});
    for (auto member = branch.json->begin(); branch.json->is_object() && member != branch.json->end();
         ++member) {
      if (member->is_null()) continue;
      const std::string& key = values.emplace_back(lower_case(member.key()));
      const std::string& value = values.emplace_back(text_of(*member));
      if (key == "children" && member->is_array()) {
        children = &*member;
      } else if (is_one_of(key, "name id label") && (name.empty() || key == "name")) {
        name = value;
      } else if (is_one_of(key, probability_words) || is_one_of(key, gain_words) ||
                 is_one_of(key, "move action")) {
        of_move.push_back({is_one_of(key, "move action") ? std::string_view("label") : key, value});
      } else {
        of_node.push_back({is_one_of(key, "value score") ? std::string_view("payoff") : key, value});
      }
    }
    const bool is_leaf = children == nullptr || children->empty();
    const auto is_payoff = [](const GraphAttribute& attribute) {
      return is_one_of(attribute.name, payoff_words);
    };
    if (is_leaf && std::ranges::none_of(of_node, is_payoff))
      refuse("{}: {} has neither children nor a value", graph_.path(), shortened(branch.route));
    if (!is_leaf && std::erase_if(of_node, is_payoff) > 0)
      graph_.remark_once("inner value", 0,
                         [&] { return shortened(branch.route) + " has children, so its value is ignored"; });

    const bool name_is_free =
        !name.empty() && !name.starts_with("root.") && graph_.find_node(name) == IdTable::absent;
    const GraphFile::Id node = graph_.add_node(name_is_free ? name : branch.route);
    graph_.describe_node(node, of_node);
    graph_.set_caption(node, name);
    if (branch.parent != IdTable::absent) graph_.add_move(branch.parent, node, of_move);
    constexpr std::size_t longest_route = 4000;
    if (branch.route.size() > longest_route)
      refuse("{} is nested too deeply; write it as a list of moves", graph_.path());
    for (std::size_t child = is_leaf ? 0 : children->size(); child-- > 0;)
      waiting_.push_back({&(*children)[child], fmt::format("{}.{}", branch.route, child + 1), node});
  }

  GraphFile& graph_;
  std::vector<Branch> waiting_;
};

/// Finds a member that an object has twice, of which a parser keeps only the last.
class RepeatFinder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  std::optional<std::string> repeated;

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool start_object(std::size_t /*size*/) override {
    keys_.emplace_back();
    return true;
  }
  bool end_object() override {
    keys_.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) repeated = name;
    return !repeated;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

void remark_on_repeated_members(const std::string& text, GraphFile& graph) {
  RepeatFinder finder;
  nlohmann::json::sax_parse<const std::string&, nlohmann::json_sax<nlohmann::json>>(
      text, &finder, nlohmann::json::input_format_t::json, true, true);
  if (!finder.repeated) return;
  graph.remark_once("repeated member", 0, [&] {
    return fmt::format("an object has the member '{}' twice, so only the last counts",
                       shortened(*finder.repeated));
  });
}

bool read_nested(const std::string& text, bool is_stated, GraphFile& graph) {
  if (!is_stated && !has_text(text, "\"children\"")) return false;
  constexpr std::uint64_t tree_bytes_per_byte = 12;
  graph.budget().reserve(tree_bytes_per_byte * text.size());
  nlohmann::json root;
  try {
    root = nlohmann::json::parse(text, nullptr, true, true);
  } catch (const nlohmann::json::exception& error) {
    refuse_json(graph.path(), error.what());
  }
  // In {"children": ["a"], "a": []}, the word is the name of a position.
  const auto is_nested = [&] {
    const auto children = root.find("children");
    if (children == root.end() || !children->is_array()) return false;
    const auto is_structured = [](const nlohmann::json& child) { return child.is_structured(); };
    const auto is_no_list = [](const nlohmann::json& member) { return member.is_string(); };
    return std::any_of(children->begin(), children->end(), is_structured) ||
           std::any_of(root.begin(), root.end(), is_no_list);
  };
  if (!is_stated && !is_nested()) return false;
  remark_on_repeated_members(text, graph);
  NestedReader(graph).read(root);
  return true;
}

}  // namespace grundy::detail
