// Graph files in JSON: {"a": ["b", "c"]}, or for a partizan game {"a": {"left": ["b"], "right": ["c"]}}.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

using Json = nlohmann::json;

/// Streams the file, which keeps the order of the names and takes time in proportion to its size.
class Reader final : public nlohmann::json_sax<Json> {
 public:
  explicit Reader(GraphFile& graph) : graph_(graph) {}

  bool null() override { return (objects_ > 0 && !in_list_) || unexpected("null"); }
  bool boolean(bool /*value*/) override { return unexpected("true or false"); }
  bool binary(binary_t& /*value*/) override { return unexpected("binary data"); }
  bool number_integer(number_integer_t value) override { return move_to(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return move_to(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return move_to(whole_number(text).value_or(text));
  }
  bool string(string_t& value) override { return move_to(value); }

  bool start_object(std::size_t /*size*/) override {
    return (++objects_ <= 2 && !in_list_) || unexpected("an object");
  }
  bool end_object() override {
    --objects_;
    return true;
  }
  bool start_array(std::size_t /*size*/) override {
    return (objects_ > 0 && !std::exchange(in_list_, true)) ||
           unexpected(objects_ > 0 ? "a list" : "without :format=tree, which reads a minimax tree, a list");
  }
  bool end_array() override {
    in_list_ = false;
    return true;
  }

  bool key(string_t& name) override {
    if (objects_ == 2) {
      const std::string word = lower_case(name);
      if (word != "left" && word != "right" && word != "both")
        return unexpected(fmt::format("the member '{}'", shortened(name)));
      player_ = word;
      graph_.make_partizan();
      return true;
    }
    from_name_ = trimmed(name);
    if (from_name_.empty()) return unexpected("an empty name");
    from_ = graph_.add_node(from_name_);
    player_.clear();
    described_.resize(std::max<std::size_t>(described_.size(), from_ + 1));
    if (described_[from_]) refuse("{}: the position '{}' is listed twice", graph_.path(), shortened(name));
    described_[from_] = true;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    refuse_json(graph_.path(), error.what());
  }

 private:
  bool move_to(const std::string& name) {
    if (objects_ == 0) return unexpected("a lone value");
    if (!in_list_) return unexpected(fmt::format("'{}' outside a list", shortened(name)));
    if (trimmed(name).empty()) return unexpected("an empty name");
    graph_.add_move(from_, graph_.add_node(trimmed(name)), std::array{GraphAttribute{"player", player_}});
    return true;
  }

  bool unexpected(std::string_view what) const {
    refuse(R"({}: {} was not expected{}; write the graph like {{"a": ["b", "c"], "b": []}})", graph_.path(),
           what, described_.empty() ? "" : fmt::format(" at position '{}'", shortened(from_name_)));
  }

  GraphFile& graph_;
  int objects_ = 0;
  bool in_list_ = false;
  std::string from_name_;
  GraphFile::Id from_ = 0;
  std::string player_;
  std::vector<bool> described_;
};

}  // namespace

void refuse_json(const std::string& path, std::string_view message) {
  refuse("{} is not valid JSON: {}", path, shortened(message.substr(message.find("] ") + 2), 300));
}

void read_json(const std::string& text, GraphFile& graph) {
  if (read_node_links(text, graph)) return remark_on_repeated_members(text, graph);
  if (read_nested(text, false, graph)) return;
  const std::string lines = text + '\n';
  if (std::optional<CellTable> table = table_from_brackets(lines, Format::unstated, graph))
    return read_edges(*table, Format::unstated, graph);
  Reader reader(graph);
  Json::sax_parse(text, &reader, Json::input_format_t::json, true, true);
}

}  // namespace grundy::detail
