#include "input/lua/verbs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "input/lua/frozen.hpp"

namespace grundy::detail {
namespace {

using Verb = Utterance::Verb;

Transcript& transcript(lua_State* lua) { return *static_cast<Transcript*>(Sandbox::of(lua).host); }

Utterance& say(lua_State* lua, Verb verb) {
  Transcript& script = transcript(lua);
  if (!script.listening) refuse("moves can be listed only inside 'moves', 'left' or 'right'");
  Budget& budget = Sandbox::of(lua).budget();
  if (script.said.size() > budget.limits().max_positions) budget.refuse_positions();
  if (script.said.size() == script.said.capacity())
    budget.reserve(2 * script.said.size() * sizeof(Utterance));
  budget.tick(4);
  Utterance& utterance = script.said.emplace_back();
  utterance.verb = verb;
  return utterance;
}

/// A handle is the utterance's number in the guise of a pointer, which costs no allocation.
int push_last_handle(lua_State* lua) {
  lua_pushlightuserdata(
      lua, reinterpret_cast<void*>(transcript(lua).said.size()));  // NOLINT(performance-no-int-to-ptr)
  return 1;
}

std::size_t handle_in(lua_State* lua, std::string_view method) {
  const auto number = lua_islightuserdata(lua, 1) ? reinterpret_cast<std::size_t>(lua_touserdata(lua, 1)) : 0;
  if (number == 0 || number > transcript(lua).said.size())
    refuse("write :{0}(...) with a colon, not .{0}(...)", method);
  return number - 1;
}

Utterance& step_in(lua_State* lua, std::string_view method) {
  Utterance& utterance = transcript(lua).said[handle_in(lua, method)];
  if (utterance.verb == Verb::gamble)
    refuse(":{} belongs to a result of the gamble: g:odds(...):{}(...)", method, method);
  return utterance;
}

int chain(lua_State* lua) { return lua_settop(lua, 1), 1; }

std::int64_t weight_at(lua_State* lua, int index) {
  const std::int64_t weight = exact_integer(lua, index, "a weight");
  if (weight < 0) refuse("a weight cannot be negative, but this one is {}", weight);
  return weight;
}

std::string_view name_at(lua_State* lua, int index) {
  if (lua_isnoneornil(lua, index)) return "";
  if (lua_isstring(lua, index) == 0)
    refuse("a name must be text, but this one is a {}", luaL_typename(lua, index));
  return transcript(lua).keeps_names ? lua_tostring(lua, index) : "";
}

int move(lua_State* lua) {
  const Key target = transcript(lua).read_position(lua, 1, lua_gettop(lua), "move");
  say(lua, Verb::move).target = target;
  return push_last_handle(lua);
}

int roll(lua_State* lua) {
  const std::int64_t weight = weight_at(lua, 1);
  const std::string_view name = name_at(lua, 2);
  Utterance& utterance = say(lua, Verb::roll);
  utterance.weight = weight;
  utterance.name = name;
  return 0;
}

int gamble(lua_State* lua) {
  const std::string_view name = name_at(lua, 1);
  say(lua, Verb::gamble).name = name;
  return push_last_handle(lua);
}

int odds(lua_State* lua) {
  Transcript& script = transcript(lua);
  std::size_t owner = handle_in(lua, "odds");
  if (script.said[owner].verb == Verb::odds) owner = script.said[owner].gamble;
  if (script.said[owner].verb != Verb::gamble)
    refuse(":odds belongs to a gamble: local g = gamble(); g:odds(1, ...)");
  const std::int64_t weight = weight_at(lua, 2);
  const Key target = script.read_position(lua, 3, lua_gettop(lua), ":odds, after its weight,");
  Utterance& utterance = say(lua, Verb::odds);
  utterance.weight = weight;
  utterance.target = target;
  utterance.gamble = owner;
  return push_last_handle(lua);
}

template <Ending ending>
int end(lua_State* lua) {
  const std::int64_t points =
      ending == Ending::finish && lua_gettop(lua) > 0 ? exact_integer(lua, 1, "the points") : 0;
  Utterance& utterance = say(lua, Verb::ending);
  utterance.ending = ending;
  utterance.points = points;
  return 0;
}

int named(lua_State* lua) {
  const std::string_view name = name_at(lua, 2);
  transcript(lua).said[handle_in(lua, "named")].name = name;
  return chain(lua);
}

int plus(lua_State* lua) {
  Utterance& step = step_in(lua, "plus");
  step.more_parts.push_back(transcript(lua).read_position(lua, 2, lua_gettop(lua), ":plus"));
  return chain(lua);
}

int gain(lua_State* lua) {
  Utterance& step = step_in(lua, "gain");
  if (__builtin_add_overflow(step.points, exact_integer(lua, 2, "a gain"), &step.points))
    refuse("the gains of one move overflow 64 bits");
  return chain(lua);
}

int again(lua_State* lua) {
  step_in(lua, "again").again = true;
  return chain(lua);
}

Fields& list_argument(lua_State* lua, std::string_view helper) {
  if (!lua_istable(lua, 1))
    refuse("{} needs a list, but was given a {} value", helper, luaL_typename(lua, 1));
  Fields& items = transcript(lua).scratch.items;
  items.clear();
  read_list(lua, 1, items);
  return items;
}

int copy(lua_State* lua) {
  if (!lua_istable(lua, 1)) refuse("copy needs a list, but was given a {} value", luaL_typename(lua, 1));
  push_contents(lua, 1);
  const auto length = static_cast<int>(lua_rawlen(lua, -1));
  lua_createtable(lua, length, 0);
  for (int at = 1; at <= length; ++at) {
    lua_rawgeti(lua, -2, at);
    lua_rawseti(lua, -2, at);
  }
  return 1;
}

int sorted(lua_State* lua) {
  Fields& items = list_argument(lua, "sorted");
  std::ranges::sort(items);
  return push_list(lua, items), 1;
}

int sum(lua_State* lua) {
  std::int64_t total = 0;
  for (const std::int64_t item : list_argument(lua, "sum")) {
    if (__builtin_add_overflow(total, item, &total))
      throw LimitError(LimitError::Cause::overflow, "overflow: the sum does not fit 64 bits");
  }
  return lua_pushinteger(lua, total), 1;
}

int isqrt(lua_State* lua) {
  const std::int64_t n = exact_integer(lua, 1, "the argument of isqrt");
  if (n < 0) refuse("isqrt needs a number that is not negative, but was given {}", n);
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(n)));
  while (root > 0 && root > n / root) --root;
  while (root + 1 <= n / (root + 1)) ++root;
  return lua_pushinteger(lua, root), 1;
}

}  // namespace

void read_list(lua_State* lua, int index, Fields& items) {
  push_contents(lua, index);
  const std::size_t first = items.size();
  const std::size_t length = lua_rawlen(lua, -1);
  if (length > INT32_MAX) refuse("a list has gaps");
  items.resize(first + length);
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1), ++count) {
    const lua_Integer at = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : -1;
    if (at == 0) refuse("a list has an item at index 0; Lua's lists count from 1");
    if (at < 0 || at > static_cast<lua_Integer>(length))
      refuse("a list has gaps, or keys other than 1, 2, 3, ...");
    items[first + static_cast<std::size_t>(at) - 1] = exact_integer(lua, -1, "an item of a list");
  }
  if (count != length) refuse("a list has gaps: some item is nil");
  lua_pop(lua, 1);
}

void push_list(lua_State* lua, std::span<const std::int64_t> items) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  refill_list(lua, -1, items);
}

Key Transcript::read_position(lua_State* lua, int first, int last, std::string_view what) {
  const auto count = static_cast<std::size_t>(std::max(0, last - first + 1));
  if (count == 0 || (field_count != 0 && count != field_count)) {
    refuse(
        "{} has {}, but a position of this game has {}; write every field, in the order of the function's "
        "parameters",
        what, counted(count, "field"), field_count == 0 ? "at least one" : std::to_string(field_count));
  }
  scratch.clear();
  for (int index = first; index <= last; ++index) {
    const std::size_t before = scratch.items.size();
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
      std::size_t length = 0;
      const char* text = lua_tolstring(lua, index, &length);
      scratch.add_string({text, length});
    } else if (type == LUA_TTABLE) {
      read_list(lua, index, scratch.items);
      scratch.shape.push_back({Record::Type::list, scratch.items.size() - before});
    } else if (type == LUA_TNUMBER) {
      scratch.items.push_back(exact_integer(lua, index, "a field"));
      scratch.shape.push_back({Record::Type::integer, 1});
    } else {
      refuse("field {} of {} is {}; a field is an integer, a string or a list of integers", index - first + 1,
             what, type == LUA_TNIL ? "nil" : fmt::format("a {}", luaL_typename(lua, index)));
    }
  }
  return codec.encode(scratch);
}

void install_verbs(lua_State* lua) {
  static constexpr auto functions = std::to_array<luaL_Reg>({
      {"move", Sandbox::guarded<move>},
      {"roll", Sandbox::guarded<roll>},
      {"gamble", Sandbox::guarded<gamble>},
      {"win", Sandbox::guarded<end<Ending::win>>},
      {"lose", Sandbox::guarded<end<Ending::lose>>},
      {"draw", Sandbox::guarded<end<Ending::draw>>},
      {"finish", Sandbox::guarded<end<Ending::finish>>},
      {"copy", Sandbox::guarded<copy>},
      {"sum", Sandbox::guarded<sum>},
      {"sorted", Sandbox::guarded<sorted>},
      {"isqrt", Sandbox::guarded<isqrt>},
  });
  static constexpr auto methods = std::to_array<luaL_Reg>({
      {"named", Sandbox::guarded<named>},
      {"plus", Sandbox::guarded<plus>},
      {"gain", Sandbox::guarded<gain>},
      {"again", Sandbox::guarded<again>},
      {"odds", Sandbox::guarded<odds>},
      {nullptr, nullptr},
  });
  for (const auto& [name, function] : functions) {
    if (!Sandbox::of(lua).names().assigned.contains(name)) lua_register(lua, name, function);
  }
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods.data(), 0);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace grundy::detail
