#include "input/lua/strategic_verbs.hpp"

namespace grundy::detail {
namespace {

/// Whether the file has a function or a table entry of its own that a call of `name` could mean.
bool defines_own(const LuaTokens& tokens, std::string_view name, bool is_method) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != name) continue;
    const bool is_field = tokens[at - 1].is_one_of({".", ":"});
    if (tokens[is_field ? at - 3 : at - 1].text == "function" && is_field == is_method) return true;
    const bool is_entry = is_field || tokens[at - 1].is_one_of({"{", ","});
    const bool is_function = tokens[at + 2].is_one_of({"function", name});
    if (tokens[at + 1].text == "=" && is_function && is_entry == is_method) return true;
  }
  return false;
}

bool has_several_arguments(const LuaTokens& tokens, std::size_t opening) {
  int depth = 0;
  for (std::size_t at = opening; at < tokens.size(); ++at) {
    if (tokens[at].is_one_of({"(", "{", "["})) ++depth;
    if (tokens[at].is_one_of({")", "}", "]"}) && --depth == 0) break;
    if (depth != 1) continue;
    if (tokens[at].text == "unpack" || (tokens[at].text == "," && tokens[at + 1].text != "nil")) return true;
  }
  return false;
}

}  // namespace

bool calls_when(const LuaTokens& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == "when" && tokens[at - 1].text == ":") return !defines_own(tokens, "when", true);
  }
  return false;
}

bool passes_list_to(const LuaTokens& tokens, std::string_view verb, bool is_method) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != verb || tokens[at + 1].text != "(" || tokens[at - 1].text == ".") continue;
    if ((tokens[at - 1].text == ":") == is_method && has_several_arguments(tokens, at + 1))
      return !defines_own(tokens, verb, is_method);
  }
  return false;
}

}  // namespace grundy::detail
