// Lua's arithmetic, except that it fails where it would wrap round or lose digits of a whole number.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "input/lua/sandbox.hpp"

namespace grundy::detail {
namespace {

constexpr double largest_exact_float = 9007199254740992.0;  // 2^53

[[noreturn]] void overflow(std::string_view what) {
  throw LimitError(LimitError::Cause::overflow, fmt::format("overflow: {}", what));
}

/// Turns the operand at `index` into a number, as Lua does with text.
void require_number(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) return;
  if (lua_type(lua, index) == LUA_TSTRING && lua_stringtonumber(lua, lua_tostring(lua, index)) != 0) {
    lua_replace(lua, index);
    return;
  }
  refuse("attempt to do arithmetic on a {} value", luaL_typename(lua, index));
}

template <int operation>
bool overflows(lua_Integer a, lua_Integer b, lua_Integer& result) {
  if constexpr (operation == LUA_OPADD) return __builtin_add_overflow(a, b, &result);
  if constexpr (operation == LUA_OPSUB) return __builtin_sub_overflow(a, b, &result);
  if constexpr (operation == LUA_OPMUL) return __builtin_mul_overflow(a, b, &result);
  result = 1;
  for (; b > 0; b /= 2) {
    if (b % 2 == 1 && __builtin_mul_overflow(result, a, &result)) return true;
    if (b > 1 && __builtin_mul_overflow(a, a, &a)) return true;
  }
  return false;
}

/// Unlike in plain Lua, a whole power of a whole number stays an integer.
template <int operation>
int checked(lua_State* lua) {
  if (lua_isinteger(lua, 1) == 0) require_number(lua, 1);
  if (lua_isinteger(lua, 2) == 0) require_number(lua, 2);
  if (operation != LUA_OPDIV && lua_isinteger(lua, 1) != 0 && lua_isinteger(lua, 2) != 0 &&
      (operation != LUA_OPPOW || lua_tointeger(lua, 2) >= 0)) {
    lua_Integer result = 0;
    if (overflows<operation>(lua_tointeger(lua, 1), lua_tointeger(lua, 2), result))
      overflow("the result does not fit Lua's 64-bit integers");
    lua_pushinteger(lua, result);
    return 1;
  }
  const auto require_exact = [lua](int index) {
    const double size = std::abs(lua_tonumber(lua, index));
    if (size >= largest_exact_float && !std::isinf(size))
      refuse("the float {:g} is too large to be exact; use integers, with // to divide", size);
  };
  require_exact(1);
  require_exact(2);
  lua_settop(lua, 2);
  lua_arith(lua, operation);
  require_exact(-1);
  return 1;
}

/// A shift left by a constant is compiled as a shift right, so both come here.
template <int operation>
int checked_shift(lua_State* lua) {
  constexpr std::int64_t word_bits = 64;
  const std::int64_t value = exact_integer(lua, 1, "a shifted number");
  const std::int64_t bits =
      std::max(exact_integer(lua, 2, "a shift"), -word_bits) * (operation == LUA_OPSHL ? 1 : -1);
  if (value != 0 && bits > 0 && (bits >= word_bits || (value << bits) >> bits != value))
    overflow("<< pushes bits out of Lua's 64-bit integers");
  lua_settop(lua, 2);
  lua_arith(lua, operation);
  return 1;
}

}  // namespace

void install_checked_arithmetic(lua_State* lua) {
  static constexpr auto metamethods =
      std::to_array<luaL_Reg>({{"__add", Sandbox::guarded<checked<LUA_OPADD>>},
                               {"__sub", Sandbox::guarded<checked<LUA_OPSUB>>},
                               {"__mul", Sandbox::guarded<checked<LUA_OPMUL>>},
                               {"__div", Sandbox::guarded<checked<LUA_OPDIV>>},
                               {"__pow", Sandbox::guarded<checked<LUA_OPPOW>>},
                               {"__shl", Sandbox::guarded<checked_shift<LUA_OPSHL>>},
                               {"__shr", Sandbox::guarded<checked_shift<LUA_OPSHR>>},
                               {nullptr, nullptr}});
  lua_pushinteger(lua, 0);
  lua_newtable(lua);
  luaL_setfuncs(lua, metamethods.data(), 0);
  lua_setmetatable(lua, -2);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  luaL_setfuncs(lua, metamethods.data(), 0);
  lua_pop(lua, 3);
}

std::int64_t exact_integer(lua_State* lua, int index, std::string_view what) {
  if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER) {
    refuse("{} must be an integer, but is {}", what,
           lua_isnoneornil(lua, index) ? "nil" : fmt::format("a {}", luaL_typename(lua, index)));
  }
  const double value = lua_tonumber(lua, index);
  if (std::abs(value) >= largest_exact_float)
    refuse("{} is the float {:g}, which is too large to be exact; use integers", what, value);
  if (value != std::floor(value)) {
    refuse("{} is {}, which is not a whole number; {}", what, value,
           what == "a weight" ? "weights are integers, so write 1 and 2 for 1/3 and 2/3, and // to divide"
                              : "write // to divide whole numbers");
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace grundy::detail
