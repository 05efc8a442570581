#pragma once

#include <lua.hpp>

// Lua's order of keys, and its text for a table, depend on addresses, which differ from run to run.
namespace grundy::detail {

/// Replaces `pairs`, `next`, `tostring` and `string.format` by versions that use no address.
void install_repeatable_library(lua_State* lua);

/// Like `luaL_tolstring`, but a table or a function shows its number in the order of making.
const char* push_repeatable_text(lua_State* lua, int index);

/// Forgets the orders that `next` has worked out, since their tables may have changed.
void forget_key_orders(lua_State* lua);

}  // namespace grundy::detail
