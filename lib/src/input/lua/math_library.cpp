// Checks in front of those functions of Lua's library that can wrap round or round off a whole number.
// Each has the function that it replaces as its upvalue.
#include <cmath>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "input/lua/sandbox.hpp"

namespace grundy::detail {
namespace {

/// Lua's functions would read text as a float.
int with_text_converted(lua_State* lua) {
  for (int index = lua_gettop(lua); index > 0; --index) convert_numeric_text(lua, index);
  return call_replaced(lua);
}

int checked_abs(lua_State* lua) {
  if (lua_isinteger(lua, 1) == 0) {
    convert_numeric_text(lua, 1);
    if (lua_isinteger(lua, 1) == 0) return call_replaced(lua);
  }
  const lua_Integer n = lua_tointeger(lua, 1);
  if (n == LUA_MININTEGER) refuse_overflow("the absolute value does not fit Lua's 64-bit integers");
  lua_pushinteger(lua, n < 0 ? -n : n);
  return 1;
}

int checked_fmod(lua_State* lua) {
  for (const int index : {1, 2}) convert_numeric_text(lua, index);
  const auto is_large = [lua](int index) {
    const double size = std::abs(lua_tonumber(lua, index));
    return size >= float_precision_limit && !std::isinf(size);
  };
  if (!is_large(1) && !is_large(2)) return call_replaced(lua);
  for (const int index : {1, 2}) {
    int is_whole = 0;
    lua_pushinteger(lua, lua_tointegerx(lua, index, &is_whole));
    if (is_whole == 0) refuse("math.fmod of a float and so large a number is not exact; use integers");
    lua_replace(lua, index);
  }
  return call_replaced(lua);
}

/// From 2^52 on, the root of a number beside a square is rounded to a whole number.
int checked_sqrt(lua_State* lua) {
  convert_numeric_text(lua, 1);
  int is_whole = 0;
  const lua_Integer n = lua_tointegerx(lua, 1, &is_whole);
  const int results = call_replaced(lua);
  const lua_Integer root = lua_tointeger(lua, -1);  // 0 unless it is whole
  if (is_whole != 0 && root != 0 && (n / root != root || n % root != 0))
    refuse("math.sqrt({}) is rounded to a whole number, but this is no square; write isqrt", n);
  return results;
}

int checked_tonumber(lua_State* lua) {
  const bool is_text = lua_type(lua, 1) == LUA_TSTRING;
  const auto base = static_cast<int>(lua_tointeger(lua, 2));
  const int results = call_replaced(lua);
  if (is_text && !lua_isnil(lua, -1)) check_numeric_text(lua, lua_tostring(lua, 1), base);
  return results;
}

}  // namespace

void install_checked_math(lua_State* lua) {
  for (const char* name : {"ceil", "floor", "modf", "tointeger", "ult"})
    replace_function(lua, "math", name, Sandbox::guarded<with_text_converted>);
  replace_function(lua, "math", "abs", Sandbox::guarded<checked_abs>);
  replace_function(lua, "math", "fmod", Sandbox::guarded<checked_fmod>);
  replace_function(lua, "math", "sqrt", Sandbox::guarded<checked_sqrt>);
  replace_function(lua, nullptr, "tonumber", Sandbox::guarded<checked_tonumber>);
}

}  // namespace grundy::detail
