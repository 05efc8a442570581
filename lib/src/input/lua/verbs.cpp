#include "input/lua/verbs.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "input/lua/helpers.hpp"
#include "input/lua/weights.hpp"

namespace grundy::detail {
namespace {

using Verb = VerbCall::Verb;

CallLog& call_log(lua_State* lua) { return *static_cast<CallLog*>(Sandbox::of(lua).host); }

VerbCall& add_call(lua_State* lua, Verb verb) {
  CallLog& log = call_log(lua);
  if (!log.listing_moves) refuse("moves can be listed only inside 'moves', 'left' or 'right'");
  Budget& budget = Sandbox::of(lua).budget();
  if (log.calls.size() > budget.limits().max_positions) budget.refuse_positions();
  if (log.calls.size() == log.calls.capacity()) budget.reserve(2 * log.calls.size() * sizeof(VerbCall));
  budget.tick(4);
  VerbCall& call = log.calls.emplace_back();
  call.verb = verb;
  return call;
}

/// A handle is the call's number in the guise of a pointer, which costs no allocation.
int push_last_handle(lua_State* lua) {
  lua_pushlightuserdata(
      lua, reinterpret_cast<void*>(call_log(lua).calls.size()));  // NOLINT(performance-no-int-to-ptr)
  return 1;
}

std::size_t handle_in(lua_State* lua, std::string_view method) {
  const auto number = lua_islightuserdata(lua, 1) ? reinterpret_cast<std::size_t>(lua_touserdata(lua, 1)) : 0;
  if (number == 0 || number > call_log(lua).calls.size())
    refuse("write :{0}(...) with a colon, not .{0}(...)", method);
  return number - 1;
}

VerbCall& step_in(lua_State* lua, std::string_view method) {
  VerbCall& call = call_log(lua).calls[handle_in(lua, method)];
  if (call.verb == Verb::gamble)
    refuse(":{} belongs to a result of the gamble: g:odds(...):{}(...)", method, method);
  return call;
}

/// Returns the handle, so that methods can follow one another.
int chain(lua_State* lua) {
  lua_settop(lua, 1);
  return 1;
}

VerbCall& add_weighted_call(lua_State* lua, Verb verb, LuaWeight weight) {
  VerbCall& call = add_call(lua, verb);
  call.weight = weight.numerator;
  call.denominator = weight.denominator;
  call_log(lua).has_fractions |= weight.denominator != 1;
  return call;
}

std::string_view name_at(lua_State* lua, int index) {
  if (lua_isnoneornil(lua, index)) return "";
  if (lua_isstring(lua, index) == 0)
    refuse("a name must be text, but this one is a {}", luaL_typename(lua, index));
  if (!call_log(lua).keeps_names) return "";
  std::size_t length = 0;
  const char* text = lua_tolstring(lua, index, &length);
  return {text, length};
}

/// False if the value at `index` is of no type that a field can have.
bool add_field(lua_State* lua, int index, Record& record) {
  const std::size_t before = record.items.size();
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) {
    std::size_t length = 0;
    const char* text = lua_tolstring(lua, index, &length);
    record.add_string({text, length});
  } else if (type == LUA_TTABLE) {
    read_list(lua, index, record.items);
    record.shape.push_back({Record::Type::list, record.items.size() - before});
  } else if (type == LUA_TNUMBER) {
    record.items.push_back(exact_integer(lua, index, "a field"));
    record.shape.push_back({Record::Type::integer, 1});
  } else {
    return false;
  }
  return true;
}

VerbExtras& extras_for(CallLog& log, VerbCall& call) {
  if (call.extras == 0) {
    log.extras.emplace_back();
    call.extras = static_cast<std::uint32_t>(log.extras.size());
  }
  return log.extras[call.extras - 1];
}

/// The arguments from stack place `first` on, if they are a payoff for each player and not one number.
std::optional<Fields> payoff_list(lua_State* lua, int first, std::string_view verb) {
  int last = lua_gettop(lua);
  while (last > first && lua_isnil(lua, last)) --last;
  if (last <= first) return std::nullopt;
  const std::size_t players = call_log(lua).payoff_count;
  if (players == 0) {
    refuse("too many arguments: {} takes one number, or a payoff for each player written out between commas",
           verb);
  }
  if (const auto count = static_cast<std::size_t>(std::int64_t{last} - first + 1); count != players)
    refuse("{} has {}, but the game has {}", verb, counted(count, "payoff"), counted(players, "player"));
  Fields payoffs;
  for (int index = first; index <= last; ++index) payoffs.push_back(exact_integer(lua, index, "a payoff"));
  return payoffs;
}

int see(lua_State* lua) {
  Record& seen = call_log(lua).scratch;
  seen.clear();
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (lua_isboolean(lua, index)) {
      seen.add_string(lua_toboolean(lua, index) != 0 ? "true" : "false");
    } else if (!add_field(lua, index, seen)) {
      refuse("argument {} of see is a {} value; show integers, strings, lists of integers, true or false",
             index, luaL_typename(lua, index));
    }
  }
  std::string& text = add_call(lua, Verb::see).name;
  text = print_record(seen);
  // A phrase reads better without its quotes, and no other record has a space but no quotes.
  if (seen.shape.size() == 1 && has_text(text, " ") && std::ranges::count(text, '"') == 2)
    text = text.substr(1, text.size() - 2);
  return 0;
}

int when(lua_State* lua) {
  CallLog& log = call_log(lua);
  std::size_t owner = handle_in(lua, "when");
  if (log.calls[owner].verb == Verb::odds) owner = log.calls[owner].gamble;
  refuse_more_than(lua, 3, ":when takes the mover's choice and the opponent's");
  if (lua_isstring(lua, 2) == 0 || lua_isstring(lua, 3) == 0)
    refuse(":when takes the mover's choice and the opponent's, each a number or a text");
  const std::string_view mine = name_at(lua, 2);
  const std::string_view yours = name_at(lua, 3);
  auto& choices = extras_for(log, log.calls[owner]).when;
  if (choices && (choices->first != mine || choices->second != yours))
    refuse("a move or a gamble has only one :when; list it again for another pair of choices");
  choices.emplace(mine, yours);
  return chain(lua);
}

int move(lua_State* lua) {
  const Key target = call_log(lua).read_position(lua, 1, lua_gettop(lua), "move");
  add_call(lua, Verb::move).target = target;
  return push_last_handle(lua);
}

int roll(lua_State* lua) {
  refuse_more_than(lua, 2, "roll takes a weight and a name; its moves follow it, each by move(...)");
  const LuaWeight weight = read_weight(lua, 1, call_log(lua).formulas);
  call_log(lua).names_rolls_in_text |= lua_type(lua, 2) == LUA_TSTRING;
  const std::string_view name = name_at(lua, 2);
  add_weighted_call(lua, Verb::roll, weight).name = name;
  return 0;
}

int gamble(lua_State* lua) {
  refuse_more_than(lua, 1, "gamble takes only a name; give its results by :odds(weight, ...)");
  const std::string_view name = name_at(lua, 1);
  add_call(lua, Verb::gamble).name = name;
  return push_last_handle(lua);
}

int odds(lua_State* lua) {
  CallLog& log = call_log(lua);
  std::size_t owner = handle_in(lua, "odds");
  if (log.calls[owner].verb == Verb::odds) owner = log.calls[owner].gamble;
  if (log.calls[owner].verb != Verb::gamble)
    refuse(":odds belongs to a gamble: local g = gamble(); g:odds(1, ...)");
  const LuaWeight weight = read_weight(lua, 2, log.formulas);
  const Key target = log.read_position(lua, 3, lua_gettop(lua), ":odds, after its weight,");
  VerbCall& call = add_weighted_call(lua, Verb::odds, weight);
  call.target = target;
  call.gamble = owner;
  return push_last_handle(lua);
}

/// `win(true)` can only mean a win. Any other argument may be a condition, or name the winner.
void check_ending_argument(lua_State* lua, std::string_view verb) {
  if (lua_gettop(lua) == 0 || (lua_gettop(lua) == 1 && lua_isboolean(lua, 1) && lua_toboolean(lua, 1) != 0))
    return;
  refuse(
      "{0} takes no argument, and is the result for the player to move; write 'if ... then return {0}() end' "
      "for a condition, or finish(points) for a score",
      verb);
}

template <Ending ending>
int end(lua_State* lua) {
  std::int64_t points = 0;
  if constexpr (ending == Ending::finish) {
    if (std::optional<Fields> payoffs = payoff_list(lua, 1, "finish")) {
      VerbCall& call = add_call(lua, Verb::ending);
      call.ending = ending;
      extras_for(call_log(lua), call).payoffs.push_back(*std::move(payoffs));
      return 0;
    }
    if (lua_gettop(lua) > 0) points = exact_integer(lua, 1, "the points");
  } else {
    check_ending_argument(lua, ending == Ending::win ? "win" : ending == Ending::lose ? "lose" : "draw");
  }
  VerbCall& call = add_call(lua, Verb::ending);
  call.ending = ending;
  call.points = points;
  return 0;
}

int named(lua_State* lua) {
  VerbCall& call = call_log(lua).calls[handle_in(lua, "named")];
  refuse_more_than(lua, 2, ":named takes one name; join its pieces with two dots: \"take \" .. k");
  if (call.verb == Verb::odds) refuse("a result of a gamble has no name; name the gamble: gamble(name)");
  call.name = name_at(lua, 2);
  return chain(lua);
}

int plus(lua_State* lua) {
  VerbCall& step = step_in(lua, "plus");
  step.more_parts.push_back(call_log(lua).read_position(lua, 2, lua_gettop(lua), ":plus"));
  return chain(lua);
}

int gain(lua_State* lua) {
  VerbCall& step = step_in(lua, "gain");
  if (std::optional<Fields> payoffs = payoff_list(lua, 2, ":gain")) {
    extras_for(call_log(lua), step).payoffs.push_back(*std::move(payoffs));
    return chain(lua);
  }
  if (__builtin_add_overflow(step.points, exact_integer(lua, 2, "a gain"), &step.points))
    refuse("the gains of one move overflow 64 bits");
  return chain(lua);
}

int again(lua_State* lua) {
  VerbCall& step = step_in(lua, "again");
  refuse_more_than(lua, 2, ":again takes at most a condition");
  const bool has_condition = lua_gettop(lua) > 1;
  if (has_condition && !lua_isboolean(lua, 2) && !lua_isnil(lua, 2))
    refuse(":again takes a condition that is true or false, but was given a {}", luaL_typename(lua, 2));
  step.again |= !has_condition || lua_toboolean(lua, 2) != 0;
  return chain(lua);
}

}  // namespace

Key CallLog::read_position(lua_State* lua, int first, int last, std::string_view what) {
  const auto count = static_cast<std::size_t>(std::max(0, last - first + 1));
  if (count == 0 || (field_count != 0 && count != field_count)) {
    refuse(
        "{} has {}, but a position of this game has {}; write every field, in the order of the function's "
        "parameters",
        what, counted(count, "field"), field_count == 0 ? "at least one" : std::to_string(field_count));
  }
  scratch.clear();
  for (int index = first; index <= last; ++index) {
    if (add_field(lua, index, scratch)) continue;
    refuse("field {} of {} is {}; a field is an integer, a string or a list of integers", index - first + 1,
           what, lua_isnil(lua, index) ? "nil" : fmt::format("a {}", luaL_typename(lua, index)));
  }
  return codec.encode(scratch);
}

void install_verbs(lua_State* lua) {
  define_functions(lua, {
                            {"move", Sandbox::guarded<move>},
                            {"roll", Sandbox::guarded<roll>},
                            {"gamble", Sandbox::guarded<gamble>},
                            {"see", Sandbox::guarded<see>},
                            {"win", Sandbox::guarded<end<Ending::win>>},
                            {"lose", Sandbox::guarded<end<Ending::lose>>},
                            {"draw", Sandbox::guarded<end<Ending::draw>>},
                            {"finish", Sandbox::guarded<end<Ending::finish>>},
                        });
  static constexpr auto methods = std::to_array<luaL_Reg>({
      {"named", Sandbox::guarded<named>},
      {"plus", Sandbox::guarded<plus>},
      {"gain", Sandbox::guarded<gain>},
      {"again", Sandbox::guarded<again>},
      {"when", Sandbox::guarded<when>},
      {"odds", Sandbox::guarded<odds>},
      {nullptr, nullptr},
  });
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods.data(), 0);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace grundy::detail
