#include "input/lua/script.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "input/lua/frozen.hpp"
#include "rules/options.hpp"

namespace grundy::detail {
namespace {

/// The default of an option, as it would be typed.
std::string option_text(lua_State* lua, int index, const std::string& name) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0 ? "yes" : "no";
  if (lua_type(lua, index) == LUA_TSTRING) return lua_tostring(lua, index);
  if (!lua_istable(lua, index)) return std::to_string(exact_integer(lua, index, "the option " + name));
  Fields items;
  read_list(lua, index, items);
  return print_fields(items);
}

int raw_global(lua_State* lua, const char* name) {
  lua_pushglobaltable(lua);
  lua_pushstring(lua, name);
  lua_rawget(lua, -2);
  lua_replace(lua, -2);
  return lua_type(lua, -1);
}

}  // namespace

Script::Script(const std::string& path, const std::string& source, std::string_view options, Budget& budget)
    : sandbox_(path, source), typed_options_(options), name_(path) {
  sandbox_.host = &transcript_;
  sandbox_.compile(budget);
  sandbox_.protect(budget, 1, [&] { run_file(); });
}

void Script::run_file() {
  lua_State* lua = sandbox_.lua();
  install_verbs(lua);
  install_iteration(lua);
  // Options are overridden the moment they are defined, so that the lines below them see the values in force.
  lua_pushglobaltable(lua);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, Sandbox::guarded<assign_global>, 1);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, 1);
  lua_call(lua, 0, 0);
  lua_pushnil(lua);
  lua_setmetatable(lua, -2);
  if (!options_seen_) static_cast<void>(Options(name_, {}, typed_options_));
  read_declarations();
  freeze_globals(lua);
}

int Script::assign_global(lua_State* lua) {
  if (lua_type(lua, 2) == LUA_TSTRING && std::string_view(lua_tostring(lua, 2)) == "options") {
    static_cast<Script*>(lua_touserdata(lua, lua_upvalueindex(1)))->apply_options();
  }
  lua_settop(lua, 3);
  lua_rawset(lua, 1);
  return 0;
}

void Script::apply_options() {
  lua_State* lua = sandbox_.lua();
  constexpr int table = 3;
  if (!lua_istable(lua, table)) refuse("options must be a table, like {{ goal = 100 }}");
  Options::Declared declared;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) refuse("every option needs a name, like {{ goal = 100 }}");
    const std::string name = lua_tostring(lua, -2);
    declared.push_back({name, option_text(lua, lua_gettop(lua), name), ""});
  }
  std::ranges::sort(declared, {}, &CatalogueEntry::Option::name);
  const Options options(sandbox_.path(), declared, typed_options_);
  for (const CatalogueEntry::Option& option : declared) {
    const std::string& text = options.text(option.name);
    switch (lua_getfield(lua, table, option.name.c_str())) {
      case LUA_TBOOLEAN: lua_pushboolean(lua, options.yes(option.name) ? 1 : 0); break;
      case LUA_TSTRING: lua_pushlstring(lua, text.data(), text.size()); break;
      case LUA_TTABLE: push_list(lua, parse_integers(text, "an item of the option " + option.name)); break;
      default: lua_pushinteger(lua, options.integer(option.name, INT64_MIN, INT64_MAX));
    }
    lua_setfield(lua, table, option.name.c_str());
    lua_pop(lua, 1);
  }
  name_ = options.full_name();
  options_seen_ = true;
}

Script::Function Script::find_function(const char* name) {
  lua_State* lua = sandbox_.lua();
  if (raw_global(lua, name) != LUA_TFUNCTION) return lua_pop(lua, 1), Function::none;
  lua_Debug info;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">u", &info);
  if (info.isvararg == 0) {
    if (info.nparams == 0)
      refuse("the function '{}' needs the fields of a position as parameters, like {}(n)", name, name);
    if (transcript_.field_count != 0 && transcript_.field_count != info.nparams) {
      refuse("the function '{}' takes {}, but a position has {}", name, counted(info.nparams, "field"),
             transcript_.field_count);
    }
    transcript_.field_count = info.nparams;
  }
  return static_cast<Function>(luaL_ref(lua, LUA_REGISTRYINDEX));
}

void Script::read_declarations() {
  lua_State* lua = sandbox_.lua();
  const Function moves = find_function("moves");
  movers_ = {find_function("left"), find_function("right")};
  const auto sides = 2 - std::ranges::count(movers_, Function::none);
  if (moves == Function::none ? sides != 2 : sides == 2) {
    refuse(
        "a rules file needs either 'function moves(...)', or both 'function left(...)' and 'function "
        "right(...)'; none may be 'local'");
  }
  if (moves != Function::none) movers_ = {moves, moves};
  canonical_ = find_function("canonical");
  if (raw_global(lua, "strategy") == LUA_TFUNCTION)
    strategy_ = static_cast<Function>(luaL_ref(lua, LUA_REGISTRYINDEX));

  const std::int64_t players = raw_global(lua, "players") == LUA_TNIL ? 2 : exact_integer(lua, -1, "players");
  if (players != 2 && (players != 1 || sides == 2))
    refuse("players must be 2, or 1 for a solitaire with a 'moves' function");
  const ChunkNames& names = sandbox_.names();
  const auto says = [&](const char* verb) {
    return names.read.contains(verb) && !names.assigned.contains(verb);
  };
  traits_.features = {.solitaire = players == 1,
                      .partizan = moves == Function::none,
                      .chance = says("roll") || says("gamble"),
                      .scores = names.read.contains("gain") || says("finish"),
                      .endings = says("win") || says("draw"),
                      .extra_turns = names.read.contains("again")};
  traits_.splits = names.read.contains("plus");
  traits_.symmetric = traits_.splits || canonical_ != Function::none;
  for (const char* slip : {"player", "Players", "option", "Options", "Start", "canonic"}) {
    if (raw_global(lua, slip) != LUA_TNIL && !names.read.contains(slip)) {
      refuse("'{}' is set but never used; {}", slip,
             suggestion(slip, std::vector<std::string>{"players", "options", "start", "canonical"}));
    }
  }
  if (raw_global(lua, "misere") != LUA_TNIL && !names.read.contains("misere")) {
    refuse("'misere' is set but never used; for misère play add --misere to the command");
  }

  if (raw_global(lua, "start") == LUA_TNIL) return;
  const int table = lua_gettop(lua);
  const int fields = lua_istable(lua, table) ? static_cast<int>(lua_rawlen(lua, table)) : 0;
  luaL_checkstack(lua, fields + LUA_MINSTACK, "start");
  for (int field = 1; field <= fields; ++field) lua_rawgeti(lua, table, field);
  start_ =
      transcript_.read_position(lua, lua_istable(lua, table) ? table + 1 : table, lua_gettop(lua), "start");
}

std::string Script::print(Key part) {
  Record record;
  codec().decode(part, record);
  return print_record(record);
}

void Script::push_call(Function function, Key part) {
  lua_State* lua = sandbox_.lua();
  codec().decode(part, record_);
  luaL_checkstack(lua, static_cast<int>(record_.shape.size()) + LUA_MINSTACK, "the fields of a position");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, static_cast<int>(function));
  std::size_t lists = 0;
  record_.each_field([&](Record::Type type, std::span<const std::int64_t> items) {
    if (type == Record::Type::integer) {
      lua_pushinteger(lua, items.front());
    } else if (type == Record::Type::string) {
      text_ = string_of(items);
      lua_pushlstring(lua, text_.data(), text_.size());
    } else {
      if (lists == lists_.size())
        push_read_only_list(lua), lists_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
      lua_rawgeti(lua, LUA_REGISTRYINDEX, lists_[lists++]);
      refill_list(lua, -1, items);
    }
  });
}

template <class Body>
void Script::run_at(Key part, Budget& budget, const Body& body) {
  const auto where = [&](const Error& error) {
    return fmt::format("{}\n  in position {}", error.what(), shortened(print(part), 200));
  };
  try {
    sandbox_.protect(budget, 0, [&] { body(), forget_changes(sandbox_.lua()); });
  } catch (const Error& error) {
    transcript_.listening = false;
    Budget unlimited;
    sandbox_.protect(unlimited, 0, [&] { forget_changes(sandbox_.lua()); });
    if (const auto* limit = dynamic_cast<const LimitError*>(&error))
      throw LimitError(limit->cause(), where(error));
    throw InputError(where(error));
  }
}

void Script::call(Function function, Key part, bool with_names, Budget& budget) {
  transcript_.said.clear();
  transcript_.keeps_names = with_names;
  run_at(part, budget, [&] {
    lua_State* lua = sandbox_.lua();
    push_call(function, part);
    transcript_.listening = true;
    lua_call(lua, lua_gettop(lua) - 1, 1);
    transcript_.listening = false;
    if (!lua_isnil(lua, -1) && !lua_islightuserdata(lua, -1) && !lua_isboolean(lua, -1) &&
        !(lua_istable(lua, -1) && lua_rawlen(lua, -1) == 0)) {
      refuse(
          "the function returns a value, which means nothing here; call move(...) for each move, or "
          "finish(points) to end");
    }
  });
}

const std::vector<Utterance>& Script::list_moves(Key part, Player player, bool with_names, Budget& budget) {
  const Function function = movers_[static_cast<std::size_t>(player)];
  call(function, part, with_names, budget);
  // Freezing leaves a few corners, such as a stored iterator or a table's address, so some calls are
  // repeated.
  constexpr std::uint64_t first_calls = 8;
  constexpr std::uint64_t spacing = 256;
  if ((++calls_ <= first_calls || calls_ % spacing == 0) && !sandbox_.names().read.contains("print")) {
    const std::vector<Utterance> first = transcript_.said;
    call(function, part, with_names, budget);
    if (first != transcript_.said)
      refuse("{}: position {} gave different moves when asked twice", sandbox_.path(),
             shortened(print(part)));
  }
  return transcript_.said;
}

std::size_t Script::choose(const Rules::Decision& decision, Budget& budget) {
  std::size_t index = 0;
  run_at(decision.from, budget, [&] {
    lua_State* lua = sandbox_.lua();
    push_call(strategy_, decision.from);
    lua_pushlstring(lua, decision.roll.data(), decision.roll.size());
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, "the result of strategy");
    const bool is_text = lua_gettop(lua) == 1 && lua_type(lua, 1) == LUA_TSTRING;
    const std::string_view name = is_text ? lua_tostring(lua, 1) : "";
    index = static_cast<std::size_t>(std::ranges::find(decision.names, name) - decision.names.begin());
    if (is_text && index < decision.names.size()) return;
    if (is_text && field_count() > 1) refuse("strategy returns '{}', which names no move", shortened(name));
    const Key target = transcript_.read_position(lua, 1, lua_gettop(lua), "the result of strategy");
    index = static_cast<std::size_t>(std::ranges::find(decision.targets, target) - decision.targets.begin());
    if (index == decision.targets.size())
      refuse("strategy returns {}, but no move leads there or has that name", shortened(print(target)));
  });
  return index;
}

Key Script::canonical(Key part, Budget& budget) {
  if (canonical_ == Function::none) return part;
  Key result = part;
  budget.tick(4);
  run_at(part, budget, [&] {
    lua_State* lua = sandbox_.lua();
    push_call(canonical_, part);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, "the result of canonical");
    result = transcript_.read_position(lua, 1, lua_gettop(lua), "the result of canonical");
  });
  return result;
}

}  // namespace grundy::detail
