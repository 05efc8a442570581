// Running a rules file once, and reading what it declares.
#include <algorithm>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "input/lua/fractions.hpp"
#include "input/lua/frozen.hpp"
#include "input/lua/helpers.hpp"
#include "input/lua/repeatable.hpp"
#include "input/lua/script.hpp"
#include "input/lua/symbolic/reading.hpp"
#include "input/lua/unused.hpp"
#include "numbers/formulas/algebra.hpp"
#include "rules/options.hpp"

namespace grundy::detail {
namespace {

/// The default of an option, as it would be typed.
std::string option_text(lua_State* lua, int index, const std::string& name) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0 ? "yes" : "no";
  if (lua_type(lua, index) == LUA_TSTRING) return lua_tostring(lua, index);
  if (const RationalFunction* formula = formula_at(lua, index)) return replaced(formula->text(), " ", "");
  if (!lua_istable(lua, index)) return std::to_string(exact_integer(lua, index, "the option " + name));
  Fields items;
  read_list(lua, index, items);
  return print_fields(items);
}

int keep_copy_of_top(lua_State* lua) {
  if (lua_istable(lua, -1)) {
    Fields items;
    read_list(lua, lua_gettop(lua), items);
    push_list(lua, items);
  } else {
    lua_pushvalue(lua, -1);
  }
  return luaL_ref(lua, LUA_REGISTRYINDEX);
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
  const std::uint64_t work_before = budget.work_done();
  sandbox_.host = &log_;
  sandbox_.compile(budget);
  has_numbers_as_text_ = quotes_a_number(sandbox_.tokens()) || sandbox_.names().read.contains("tostring");
  uses_next_ = sandbox_.tokens().contains_any({"next", "_ENV"});
  sandbox_.protect(budget, 1, [&] { run_file(); });
  sandbox_.protect(budget, 0, [&] {
    quick_.import(sandbox_.lua(),
                  {static_cast<int>(movers_[0]), static_cast<int>(movers_[1]), static_cast<int>(canonical_)});
    // The quick interpreter knows no boards, and would divide in floats.
    if (boards_ || sandbox_.has_fractions()) quick_.leave_to_lua();
  });
  work_to_load_ = budget.work_done() - work_before;
}

std::unique_ptr<Script> Script::twin() {
  constexpr std::uint64_t most_work = 1'000'000;
  if (work_to_load_ > most_work || !traits_.letters.empty() || sandbox_.names().read.contains("print"))
    return nullptr;
  Budget silent({}, Budget::Baseline::first_check);
  auto copy = std::make_unique<Script>(sandbox_.path(), sandbox_.source(), typed_options_, silent);
  copy->log_.codec.share_shapes_with(log_.codec);
  copy->packer_.share_keys_with(packer_);
  return copy;
}

LinearRules Script::linear_rules(std::size_t fields, std::span<const std::string> variable_options,
                                 Budget& budget) {
  symbolic::VariableOptions options{variable_options};
  if (!variable_options.empty() && !quick_.movers().front().is_nil()) {
    sandbox_.protect(budget, 0, [&] {
      try {
        options.file = quick_.program().import_file(sandbox_.lua(), static_cast<int>(main_chunk_));
        for (const auto& [name, typed] : typed_values_) {
          if (std::ranges::count(variable_options, name) == 0)
            options.others[name] = quick_.program().import(sandbox_.lua(), typed.value);
        }
      } catch (const quick::Unsupported&) {
        quick_.forget();
      }
    });
  }
  return symbolic::read_rules(sandbox_, quick_.movers(), traits_, fields, options, budget);
}

void Script::run_file() {
  lua_State* lua = sandbox_.lua();
  install_verbs(lua);
  install_helpers(lua);
  install_figure_verbs(lua, look_);
  quick_.program().note_library(lua);
  // Options are overridden the moment they are defined, so that the lines below them see the values in force.
  lua_pushglobaltable(lua);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, Sandbox::guarded<assign_global>, 1);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, 1);
  main_chunk_ = static_cast<Function>(luaL_ref(lua, LUA_REGISTRYINDEX));
  lua_pushvalue(lua, 1);
  lua_call(lua, 0, 1);
  if (!lua_isnil(lua, -1))
    refuse("what the file returns is not used; delete the 'return', and set globals such as players = 1");
  lua_pop(lua, 1);
  lua_pushnil(lua);
  lua_setmetatable(lua, -2);
  if (!options_seen_) static_cast<void>(Options(name_, {}, typed_options_));
  look_.is_settled = true;
  check_options();
  read_declarations();
  boards_ = LuaBoards::if_declared(lua);
  read_start();
  read_letters();
  refuse_ignored_settings(sandbox_);
  freeze_globals(lua);
  forget_key_orders(lua);
  sandbox_.keep_object_numbers();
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
  std::vector<std::string> symbols = sandbox_.budget().limits().symbols;
  if (sandbox_.has_symbols()) std::ranges::copy(living_letters(lua), std::back_inserter(symbols));
  const Options options(sandbox_.path(), declared, typed_options_, symbols);
  for (const CatalogueEntry::Option& option : declared) {
    const std::string& text = options.text(option.name);
    switch (lua_getfield(lua, table, option.name.c_str())) {
      case LUA_TBOOLEAN: lua_pushboolean(lua, options.yes(option.name) ? 1 : 0); break;
      case LUA_TSTRING: lua_pushlstring(lua, text.data(), text.size()); break;
      case LUA_TTABLE:
        refuse_thousands(text);
        push_list(lua, parse_integers(text, "an item of the option " + option.name));
        break;
      case LUA_TUSERDATA: push_exact_option(options, option.name); break;
      default: lua_pushinteger(lua, options.integer(option.name, INT64_MIN, INT64_MAX));
    }
    if (const std::string value = option_text(lua, lua_gettop(lua), option.name); value != option.fallback)
      typed_values_[option.name] = {value, lua_type(lua, -1), keep_copy_of_top(lua)};
    lua_setfield(lua, table, option.name.c_str());
    lua_pop(lua, 1);
  }
  name_ = options.full_name();
  options_seen_ = true;
}

/// The default is on top of the stack.
void Script::push_exact_option(const Options& options, const std::string& name) {
  const std::string& text = options.text(name);
  const std::string what = "the option " + name;
  const RationalFunction value =
      letters_needed_by(text).empty() ? read_fraction(text, what) : options.chance(text, what);
  const RationalFunction& fallback = *formula_at(sandbox_.lua(), -1);
  if (value != fallback) std::ranges::copy(fallback.letters(), std::back_inserter(replaced_letters_));
  push_exact(sandbox_.lua(), value);
}

/// Those that the file holds after it has run, and those that it names for later.
void Script::read_letters() {
  if (!sandbox_.has_fractions()) return;
  std::set<std::string> letters = living_letters(sandbox_.lua());
  const auto named =
      sandbox_.has_symbols() ? calls_of_symbol(sandbox_.tokens()) : std::vector<std::string_view>();
  for (const std::string_view name : named) {
    if (is_letter_name(name) && std::ranges::count(named, name) > std::ranges::count(replaced_letters_, name))
      letters.emplace(name);
  }
  if (traits_.features.chance) traits_.letters.assign(letters.begin(), letters.end());
}

void Script::check_options() {
  lua_State* lua = sandbox_.lua();
  const bool has_table = raw_global(lua, "options") == LUA_TTABLE;
  const int table = lua_gettop(lua);
  for (const auto& [name, typed] : typed_values_) {
    const std::string given = fmt::format("{}={} was given", name, shortened(typed.text));
    if (!may_read_option(sandbox_.tokens(), name))
      refuse("{}, but the file never reads options.{}", given, name);
    // One of another type has been converted, as by fraction.
    const int type = has_table ? lua_getfield(lua, table, name.c_str()) : LUA_TNIL;
    if (type == LUA_TNIL || (type == typed.type && option_text(lua, lua_gettop(lua), name) != typed.text))
      refuse("{}, but the file then changes that option; change a local copy instead", given);
    lua_settop(lua, table);
  }
}

Script::Function Script::find_function(const char* name) {
  lua_State* lua = sandbox_.lua();
  if (raw_global(lua, name) != LUA_TFUNCTION) {
    lua_pop(lua, 1);
    return Function::none;
  }
  lua_Debug info;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">u", &info);
  if (info.isvararg == 0) {
    if (info.nparams == 0)
      refuse("the function '{}' needs the fields of a position as parameters, like {}(n)", name, name);
    if (log_.field_count != 0 && log_.field_count != info.nparams) {
      refuse("the function '{}' takes {}, but a position has {}", name, counted(info.nparams, "field"),
             log_.field_count);
    }
    log_.field_count = info.nparams;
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
  constexpr std::int64_t most_players = 100;
  if (players < 1 || players > most_players || (players != 2 && sides == 2))
    refuse("players must be 2, or from 1 to {} with a 'moves' function", most_players);
  const ChunkNames& names = sandbox_.names();
  traits_.features = {.solitaire = players == 1,
                      .partizan = moves == Function::none,
                      .chance = names.uses_built_in("roll") || names.uses_built_in("gamble"),
                      .scores = names.read.contains("gain") || names.uses_built_in("finish"),
                      .endings = names.uses_built_in("win") || names.uses_built_in("draw"),
                      .extra_turns = names.read.contains("again")};
  traits_.splits = names.read.contains("plus");
  traits_.splits_exactly = traits_.splits;
  const LuaTokens& tokens = sandbox_.tokens();
  traits_.declare({.players = static_cast<unsigned>(std::max<std::int64_t>(players, 2)),
                   .hidden = names.uses_built_in("see"),
                   .simultaneous = calls_when(tokens),
                   .own_payoffs = players > 1 && ((names.uses_built_in("finish") &&
                                                   passes_list_to(tokens, "finish", false)) ||
                                                  passes_list_to(tokens, "gain", true))});
  if (traits_.strategic.any()) log_.payoff_count = static_cast<std::size_t>(players);
  if (traits_.strategic.any() && traits_.splits)
    refuse(":plus is for two players who take turns and see all, without see, :when or a payoff for each");
  traits_.symmetric = traits_.splits || canonical_ != Function::none;
}

void Script::read_start() {
  lua_State* lua = sandbox_.lua();
  luaL_checkstack(lua, LUA_MINSTACK, "start");
  if (raw_global(lua, "start") == LUA_TNIL) return;
  const int table = lua_gettop(lua);
  const int fields = lua_istable(lua, table) ? static_cast<int>(lua_rawlen(lua, table)) : 0;
  luaL_checkstack(lua, fields + LUA_MINSTACK, "start");
  for (int field = 1; field <= fields; ++field) lua_rawgeti(lua, table, field);
  start_ = log_.read_position(lua, lua_istable(lua, table) ? table + 1 : table, lua_gettop(lua), "start");
  if (lua_istable(lua, table) && count_entries(lua, table) != fields)
    refuse(
        "start has gaps or named entries; list only its fields, in the order of the function's parameters");
}

}  // namespace grundy::detail
