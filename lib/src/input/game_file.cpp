#include "input/game_file.hpp"

#include <filesystem>

#include "core/encoding.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "input/graphs/graph_file.hpp"
#include "input/lua/lua_rules.hpp"

namespace grundy::detail {
namespace {

enum class Format : std::uint8_t { unknown, lua, dot, json, edge_list };

bool exists(std::string_view path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::exists(path, ignored);
}

/// A path may hold colons too, so the options begin at the last colon that leaves an existing file.
std::string_view path_in(std::string_view name) {
  std::string_view path = name;
  while (!exists(path) && path.find(':') != std::string_view::npos) path = path.substr(0, path.rfind(':'));
  return path;
}

Format format_by_name(std::string_view path) {
  const std::string ending = extension_of(path);
  if (ending == "lua") return Format::lua;
  if (ending == "dot" || ending == "gv") return Format::dot;
  if (ending == "json") return Format::json;
  return ending == "csv" || ending == "tsv" ? Format::edge_list : Format::unknown;
}

Format format_by_contents(std::string_view text) {
  const std::string head = lower_case(trimmed(text).substr(0, 4096));
  if (head.starts_with('{') && trimmed(text).ends_with('}')) return Format::json;
  const auto has = [&](std::string_view word) { return head.find(word) != std::string::npos; };
  if (has("function ") && has("(") && has("end")) return Format::lua;
  return has("graph") && has("{") ? Format::dot : head.starts_with('{') ? Format::json : Format::edge_list;
}

}  // namespace

bool is_file_name(std::string_view name) {
  const std::string_view path = path_in(name);
  return exists(path) || format_by_name(path) != Format::unknown || extension_of(path) == "txt";
}

std::shared_ptr<Rules> open_game_file(std::string_view name, const Limits& limits) {
  Budget budget(limits);
  const std::string path(path_in(name));
  const std::string_view options = name.substr(path.size());
  const std::string bytes = read_bytes(path, budget);
  if (bytes.starts_with("\x1BLua"))
    refuse("{} is compiled Lua bytecode, which is not accepted; give the source", path);
  const std::string text = decode_text(bytes, path);
  const Format format =
      format_by_name(path) != Format::unknown ? format_by_name(path) : format_by_contents(text);
  if (format == Format::lua) return load_rules_file(path, text, options, budget);
  if (!options.empty()) refuse("{} is a graph file, which takes no options", path);
  GraphFile graph(path, budget);
  (format == Format::dot ? read_dot : format == Format::json ? read_json : read_edge_list)(text, graph);
  return graph.into_rules();
}

}  // namespace grundy::detail
