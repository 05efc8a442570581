#include "input/lua/boards.hpp"

#include <array>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "input/lua/frozen.hpp"

namespace grundy::detail {
namespace {

constexpr char handle_letter = '$';

LuaBoards& boards_of(lua_State* lua) {
  return *static_cast<LuaBoards*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

/// The board whose method is called, with at most `most` arguments.
const GraphBoard& own_board(lua_State* lua, int most) {
  LuaBoards& boards = boards_of(lua);
  const std::optional<Key> key =
      lua_type(lua, 1) == LUA_TSTRING ? boards.key_of(lua_tostring(lua, 1)) : std::nullopt;
  if (!key) refuse("this is a method of a graph; call it with a colon, as in g:vertices()");
  if (lua_gettop(lua) - 1 > most) refuse("too many arguments: this method of a graph takes {}", most);
  if (key != boards.open_key || !boards.open_board) boards.open_board = boards.rules->board_at(*key);
  boards.open_key = key;
  Sandbox::of(lua).budget().tick(4 + shape_of(*boards.open_board).order / 4);
  return *boards.open_board;
}

const std::string& word_at(lua_State* lua, int index, std::string_view what) {
  std::string& text = boards_of(lua).text;
  if (lua_type(lua, index) == LUA_TSTRING) return text = lua_tostring(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER)
    refuse("{} is a number or a text, not {}", what, luaL_typename(lua, index));
  const std::int64_t number = exact_integer(lua, index, what);
  return text = std::to_string(number);
}

Vertex vertex_at(lua_State* lua, int index, const GraphBoard& board) {
  return board.vertex_named(word_at(lua, index, "a vertex"));
}

GraphEdge edge_at(lua_State* lua, const GraphBoard& board) {
  return board.edge_between(vertex_at(lua, 2, board), vertex_at(lua, 3, board));
}

char mark_at(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING && is_digits(lua_tostring(lua, index)))
    refuse("a digit comes back from g:mark as a number, so write it without quotes");
  return lua_isnil(lua, index) ? GraphBoard::unmarked : mark_from(word_at(lua, index, "a mark"));
}

/// Digits make a number.
int push_word(lua_State* lua, const std::string& word) {
  if (const std::optional<std::int64_t> number = is_digits(word) ? to_integer(word) : std::nullopt) {
    lua_pushinteger(lua, *number);
  } else {
    lua_pushlstring(lua, word.data(), word.size());
  }
  return 1;
}

int push_mark(lua_State* lua, char mark) {
  if (mark != GraphBoard::unmarked) return push_word(lua, boards_of(lua).text.assign(1, mark));
  lua_pushnil(lua);
  return 1;
}

int push_vertices(lua_State* lua, const GraphBoard& board, std::span<const Vertex> vertices) {
  lua_createtable(lua, static_cast<int>(vertices.size()), 0);
  for (lua_Integer index = 0; const Vertex vertex : vertices) {
    boards_of(lua).text = board.name(vertex);
    push_word(lua, boards_of(lua).text);
    lua_rawseti(lua, -2, ++index);
  }
  return 1;
}

int push_changed(lua_State* lua, const GraphBoard& changed) {
  LuaBoards& boards = boards_of(lua);
  lua_pushstring(lua, boards.handle_of(boards.rules->key_of(changed)).c_str());
  return 1;
}

GraphBoard& copy_to_change(lua_State* lua, const GraphBoard& board) {
  return boards_of(lua).changed.emplace(board);
}

int board_vertices(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 1);
  const std::optional<char> mark = lua_gettop(lua) == 1 ? std::nullopt : std::optional(mark_at(lua, 2));
  boards_of(lua).vertices = mark ? board.marked_with(*mark) : board.vertices();
  return push_vertices(lua, board, boards_of(lua).vertices);
}

template <std::vector<Vertex> (GraphBoard::*list)(Vertex) const>
int board_list_from(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 1);
  boards_of(lua).vertices = (board.*list)(vertex_at(lua, 2, board));
  return push_vertices(lua, board, boards_of(lua).vertices);
}

int board_edges(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 0);
  lua_newtable(lua);
  lua_Integer count = 0;
  for (std::uint32_t number = 0; number < shape_of(board).links.size(); ++number) {
    const GraphEdge edge = shape_of(board).edge(number);
    if (!board.has(edge)) continue;
    push_vertices(lua, board, std::array{edge.from, edge.to});
    lua_rawseti(lua, -2, ++count);
  }
  Sandbox::of(lua).budget().tick(shape_of(board).links.size());
  return 1;
}

int board_mark(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 1);
  return push_mark(lua, board.mark(vertex_at(lua, 2, board)));
}

int board_edge_mark(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 2);
  return push_mark(lua, board.mark(edge_at(lua, board)));
}

/// Each argument is a vertex, or a list of them.
void read_vertices(lua_State* lua, int last, const GraphBoard& board) {
  std::vector<Vertex>& vertices = boards_of(lua).vertices;
  vertices.clear();
  for (int index = 2; index <= last; ++index) {
    if (!lua_istable(lua, index)) vertices.push_back(vertex_at(lua, index, board));
    const int length = lua_istable(lua, index) ? count_entries(lua, index) : 0;
    for (int item = 1; item <= length; ++item) {
      if (lua_geti(lua, index, item) == LUA_TNIL)
        refuse("a list of vertices has no gaps and no named entries");
      vertices.push_back(vertex_at(lua, -1, board));
      lua_pop(lua, 1);
    }
  }
}

int board_without(lua_State* lua) {
  const GraphBoard& board = own_board(lua, lua_gettop(lua));
  read_vertices(lua, lua_gettop(lua), board);
  return push_changed(lua, copy_to_change(lua, board).remove(boards_of(lua).vertices));
}

int board_without_edge(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 2);
  return push_changed(lua, copy_to_change(lua, board).remove(edge_at(lua, board)));
}

int board_marked(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 2);
  const char mark = mark_at(lua, 3);
  read_vertices(lua, 2, board);
  GraphBoard& changed = copy_to_change(lua, board);
  for (const Vertex vertex : boards_of(lua).vertices) changed.set_mark(vertex, mark);
  return push_changed(lua, changed);
}

int board_marked_edge(lua_State* lua) {
  const GraphBoard& board = own_board(lua, 3);
  return push_changed(lua, copy_to_change(lua, board).set_mark(edge_at(lua, board), mark_at(lua, 4)));
}

int board_as_text(lua_State* lua) {
  boards_of(lua).text = own_board(lua, 0).text();
  lua_pushstring(lua, boards_of(lua).text.c_str());
  return 1;
}

}  // namespace

std::unique_ptr<LuaBoards> LuaBoards::if_declared(lua_State* lua) {
  static constexpr auto methods = std::to_array<luaL_Reg>({
      {"vertices", Sandbox::guarded<board_vertices>},
      {"edges", Sandbox::guarded<board_edges>},
      {"neighbours", Sandbox::guarded<board_list_from<&GraphBoard::neighbours>>},
      {"neighbors", Sandbox::guarded<board_list_from<&GraphBoard::neighbours>>},
      {"reachable", Sandbox::guarded<board_list_from<&GraphBoard::reachable_from>>},
      {"mark", Sandbox::guarded<board_mark>},
      {"edge_mark", Sandbox::guarded<board_edge_mark>},
      {"without", Sandbox::guarded<board_without>},
      {"without_edge", Sandbox::guarded<board_without_edge>},
      {"marked", Sandbox::guarded<board_marked>},
      {"marked_edge", Sandbox::guarded<board_marked_edge>},
      {"text", Sandbox::guarded<board_as_text>},
      {nullptr, nullptr},
  });
  const int top = lua_gettop(lua);
  luaL_checkstack(lua, LUA_MINSTACK, "the methods of a graph");
  if (lua_getglobal(lua, "board") != LUA_TSTRING || std::string_view(lua_tostring(lua, -1)) != "graph") {
    lua_settop(lua, top);
    return nullptr;
  }
  if (const int type = lua_getglobal(lua, "splits"); type != LUA_TNIL && type != LUA_TBOOLEAN)
    refuse("splits is true or false");
  const bool is_split = lua_toboolean(lua, -1) != 0;
  push_methods_of_text(lua);
  auto boards = std::make_unique<LuaBoards>();
  boards->splits = is_split;
  lua_pushlightuserdata(lua, boards.get());
  luaL_setfuncs(lua, methods.data(), 1);
  lua_settop(lua, top);
  return boards;
}

const std::string& LuaBoards::handle_of(Key key) {
  const auto [entry, is_new] = numbers_.try_emplace(key, keys_.size());
  if (is_new) keys_.push_back(key);
  return handle_ = handle_letter + std::to_string(entry->second);
}

std::optional<Key> LuaBoards::key_of(std::string_view handle) const {
  const std::optional<std::int64_t> number =
      handle.starts_with(handle_letter) ? to_integer(handle.substr(1)) : std::nullopt;
  if (!number || *number < 0 || *number >= std::ssize(keys_)) return std::nullopt;
  return keys_[static_cast<std::size_t>(*number)];
}

}  // namespace grundy::detail
