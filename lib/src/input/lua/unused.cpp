#include "input/lua/unused.hpp"

#include <algorithm>
#include <optional>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// How the source uses a variable's name, in whatever scope.
struct Mentions {
  int first_line = 0;
  bool is_read = false;
  bool is_set_to_one = false;
};

/// Whether the name at `at` is among those that follow a `local`.
bool is_declared_at(const LuaTokens& tokens, std::size_t at) {
  while (tokens[at - 1].text == "," && tokens[at - 2].kind == LuaToken::Kind::name) at -= 2;
  return tokens[at - 1].is_one_of({"local", "function"});
}

Mentions mentions_of(const LuaTokens& tokens, std::string_view name) {
  Mentions mentions;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != name || tokens[at - 1].is_one_of({".", ":"})) continue;
    if (mentions.first_line == 0) mentions.first_line = tokens[at].line;
    const std::size_t sign = tokens[at + 2].text == "const" ? at + 4 : at + 1;
    const bool is_set = tokens[sign].text == "=";
    mentions.is_read |= !is_set && !is_declared_at(tokens, at);
    mentions.is_set_to_one |= is_set && tokens[sign + 1].text == "1" && tokens[at - 1].text != ",";
  }
  return mentions;
}

/// What is wrong with a name that grundy looks for, if the file itself never reads it.
std::optional<std::string> why_ignored(Sandbox& sandbox, const std::string& name, int type) {
  const ChunkNames& names = sandbox.names();
  if (names.outer_locals.contains(name) && type == LUA_TNIL) return "it is local; leave out the word 'local'";
  if (names.assigned.contains(name) && type == LUA_TNIL && name == "players")
    return "it counts only when it is set at the top of the file, outside any function";
  const bool is_function_name = name != "players" && name != "options" && name != "start";
  if (is_function_name && type != LUA_TNIL && type != LUA_TFUNCTION) return "it is not a function";
  return std::nullopt;
}

int global_type(lua_State* lua, const std::string& name) {
  const int type = lua_getglobal(lua, name.c_str());
  lua_pop(lua, 1);
  return type;
}

}  // namespace

void remark_on_unused_definitions(Sandbox& sandbox) {
  const std::vector<std::string> known{"moves",    "left",    "right",   "canonical",
                                       "strategy", "players", "options", "start"};
  const auto ignored = [&](const std::string& name, std::string_view reason) {
    const Mentions mentions = mentions_of(sandbox.tokens(), name);
    if (!mentions.is_read || (name == "players" && mentions.is_set_to_one))
      sandbox.remark(mentions.first_line, fmt::format("'{}' has no effect: {}", name, reason));
  };
  lua_State* lua = sandbox.lua();
  for (const std::string& name : known) {
    const int type = global_type(lua, name);
    if (const auto reason = why_ignored(sandbox, name, type)) {
      ignored(name, *reason);
    } else if (type == LUA_TFUNCTION && (name == "left" || name == "right") &&
               global_type(lua, "moves") == LUA_TFUNCTION) {
      ignored(name, "both players follow 'moves'; a partizan game has 'left' and 'right' instead");
    }
  }
  for (const auto* names : {&sandbox.names().assigned, &sandbox.names().outer_locals}) {
    for (const std::string& name : *names) {
      const std::string word = lower_case(name);
      if (word == "misere") ignored(name, "for misère play ask with `misere`");
      if (word == "solitaire") ignored(name, "a solitaire has players = 1");
      const auto meant = closest(name, known);
      if (meant && *meant != name && global_type(lua, *meant) == LUA_TNIL &&
          names == &sandbox.names().assigned)
        ignored(name, fmt::format("did you mean '{}'?", *meant));
    }
  }
}

void remark_on_unused_options(Sandbox& sandbox, const std::vector<std::string>& options) {
  const LuaTokens& tokens = sandbox.tokens();
  std::vector<std::string> unread = options;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != "options" || tokens[at + 1].text == "=") continue;
    if (tokens[at + 1].text != ".") return;  // The whole table is in use, so any option may be.
    std::erase(unread, tokens[at + 2].text);
  }
  for (const std::string& name : unread) {
    sandbox.remark(mentions_of(tokens, name).first_line,
                   fmt::format("the option '{0}' has no effect: the file never reads options.{0}", name));
  }
}

}  // namespace grundy::detail
