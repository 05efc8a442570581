// Calling the functions of a rules file.
#include "input/lua/script.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "input/lua/frozen.hpp"
#include "input/lua/repeatable.hpp"
#include "input/lua/weights.hpp"

namespace grundy::detail {

namespace {

/// Freezing leaves a few corners, such as a stored iterator or a table's address, so some calls are repeated.
/// The second call is always Lua's own, which also checks the quick one.
bool is_due_for_check(std::uint64_t call_number) {
  constexpr std::uint64_t first_calls = 8;
  constexpr std::uint64_t spacing = 256;
  return call_number <= first_calls || call_number % spacing == 0;
}

}  // namespace

bool Script::expects_text(std::string_view word) const {
  const LuaTokens& tokens = sandbox_.tokens();
  return tokens.contains_any({"sub", "byte", "find", "match", "gmatch", "gsub", "len", "reverse", "utf8",
                              fmt::format("'{}'", word), fmt::format("\"{}\"", word)}) ||
         (tokens.contains_any({"#"}) && !tokens.contains_any({"{", "["}));
}

std::string Script::print(Key part) {
  Record record;
  codec().decode(part, record);
  const std::optional<Key> board = boards_ ? boards_->key_of(print_record(record)) : std::nullopt;
  return board ? boards_->rules->print(*board) : print_record(record);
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
      if (lists == lists_.size()) {
        push_read_only_list(lua);
        lists_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
        sandbox_.keep_object_numbers();
      }
      lua_rawgeti(lua, LUA_REGISTRYINDEX, lists_[lists++]);
      refill_list(lua, -1, items);
    }
  });
}

void Script::forget_call() {
  if (uses_next_) forget_key_orders(sandbox_.lua());
  forget_changes(sandbox_.lua());
}

std::string Script::in_position(std::string_view message, Key part) {
  return fmt::format("{}\n  in position {}", message, shortened(print(part), 200));
}

template <class Body>
void Script::run_at(Key part, Budget& budget, const Body& body) {
  try {
    sandbox_.protect(budget, 0, [this, &body] {
      body();
      forget_call();
    });
  } catch (const Error& error) {
    log_.listing_moves = false;
    Budget unlimited;
    sandbox_.protect(unlimited, 0, [this] { forget_call(); });
    if (const auto* limit = dynamic_cast<const LimitError*>(&error))
      throw LimitError(limit->cause(), in_position(error.what(), part));
    throw InputError(in_position(error.what(), part));
  }
}

void Script::call_once(Function function, Key part, bool with_names, bool recalls, Budget& budget) {
  log_.calls.clear();
  log_.extras.clear();
  log_.keeps_names = with_names;
  run_at(part, budget, [&] {
    lua_State* lua = sandbox_.lua();
    if (recalls) recall_changes(lua);
    push_call(function, part);
    log_.listing_moves = true;
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    log_.listing_moves = false;
    check_results();
    if (std::exchange(log_.has_fractions, false)) clear_denominators(log_.calls);
  });
}

/// What a call adds to a table may be a cache, or a record of play. Asking again with it kept tells which.
void Script::call(Function function, Key part, bool with_names, Budget& budget) {
  call_once(function, part, with_names, false, budget);
  if (!has_additions()) return;
  const std::vector<VerbCall> calls = log_.calls;
  const std::vector<VerbExtras> extras = log_.extras;
  const Temporarily muted(sandbox_.is_muted, true);
  call_once(function, part, with_names, true, budget);
  if (calls != log_.calls || extras != log_.extras) refuse_memory_of_play(part);
}

void Script::refuse_memory_of_play(Key part) {
  throw InputError(in_position(
      sandbox_.located(sandbox_.line_of_first_addition,
                       "the moves depend on what earlier calls have stored, as here; declare the variable "
                       "'local' inside the function, or make it a field of the position"),
      part));
}

/// `return move(0)` and `return n > 0 and move(0)` are fine; other results suggest a misunderstanding.
void Script::check_results() {
  lua_State* lua = sandbox_.lua();
  const int results = lua_gettop(lua);
  if (results == 0) return;
  luaL_checkstack(lua, LUA_MINSTACK, "the results of moves");
  for (int index = 1; index <= results; ++index) {
    if (lua_toboolean(lua, index) == 0 || lua_islightuserdata(lua, index)) continue;
    if (lua_isboolean(lua, index))
      refuse(
          "the function returns true, which means nothing here; write 'return win()' for a win, or 'return'");
    if (!lua_istable(lua, index) || count_entries(lua, index) > 0) {
      refuse(
          "the function returns a value, which means nothing here; call move(...) for each move, or "
          "finish(points) to end");
    }
  }
  lua_settop(lua, 0);
}

const std::vector<VerbCall>* Script::list_some_moves(
    Key part, Budget& budget, const std::function<bool(const std::vector<VerbCall>&)>& has_heard_enough) {
  if (has_additions() || is_due_for_check(calls_ + 1)) return &list_moves(part, Player::left, false, budget);
  ++calls_;
  const std::optional<bool> is_cut =
      quick_.list_moves(Player::left, part, log_, budget, [&] { return has_heard_enough(log_.calls); });
  if (!is_cut) call(movers_.front(), part, false, budget);
  return is_cut == true ? nullptr : &log_.calls;
}

const std::vector<VerbCall>& Script::list_moves(Key part, Player player, bool with_names, Budget& budget) {
  const Function function = movers_[static_cast<std::size_t>(player)];
  if (with_names || has_additions() || !quick_.list_moves(player, part, log_, budget).has_value())
    call(function, part, with_names, budget);
  if (is_due_for_check(++calls_)) {
    const std::vector<VerbCall> first = log_.calls;
    const Temporarily muted(sandbox_.is_muted, true);
    call(function, part, with_names, budget);
    if (first != log_.calls)
      refuse("{}: position {} gave different moves when asked twice", sandbox_.path(),
             shortened(print(part)));
  }
  return log_.calls;
}

std::size_t Script::choose(const Rules::Decision& decision, Budget& budget) {
  const std::size_t index = choose_once(decision, Probe::none, budget);
  const Temporarily muted(sandbox_.is_muted, true);
  if (has_additions() && choose_once(decision, Probe::recall, budget) != index)
    refuse_memory_of_play(decision.from);
  if (wants_numeric_roll(decision, index, budget))
    refuse("{0}: strategy gets the roll as text, and \"{1}\" is not {1}; use tonumber(roll)", sandbox_.path(),
           decision.roll);
  return index;
}

bool Script::wants_numeric_roll(const Rules::Decision& decision, std::size_t index, Budget& budget) {
  if (!to_integer(decision.roll) || log_.names_rolls_in_text || has_numbers_as_text_) return false;
  try {
    return choose_once(decision, Probe::numeric_roll, budget) != index;
  } catch (const InputError&) {
    return false;
  }
}

std::size_t Script::choose_once(const Rules::Decision& decision, Probe probe, Budget& budget) {
  std::size_t index = 0;
  run_at(decision.from, budget, [&] {
    lua_State* lua = sandbox_.lua();
    if (probe == Probe::recall) recall_changes(lua);
    push_call(strategy_, decision.from);
    lua_pushlstring(lua, decision.roll.data(), decision.roll.size());
    if (probe == Probe::numeric_roll) {
      lua_pushinteger(lua, lua_tointeger(lua, -1));
      lua_replace(lua, -2);
    }
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, "the result of strategy");
    const bool is_text = lua_gettop(lua) == 1 && lua_type(lua, 1) == LUA_TSTRING;
    const std::string_view name = is_text ? lua_tostring(lua, 1) : "";
    index = static_cast<std::size_t>(std::ranges::find(decision.names, name) - decision.names.begin());
    if (!name.empty() && index < decision.names.size()) {
      for (std::size_t other = index + 1; other < decision.names.size(); ++other) {
        if (decision.names[other] == name && decision.targets[other] != decision.targets[index]) {
          refuse("strategy returns '{}', but several moves have that name; give each its own",
                 shortened(name));
        }
      }
      return;
    }
    if (is_text && field_count() > 1) refuse("strategy returns '{}', which names no move", shortened(name));
    const std::string number =
        lua_gettop(lua) == 1 && lua_isinteger(lua, 1) != 0 ? std::to_string(lua_tointeger(lua, 1)) : "";
    const auto named = std::ranges::find(decision.names, number);
    const Key target = log_.read_position(lua, 1, lua_gettop(lua), "the result of strategy");
    if (!number.empty() && named != decision.names.end() &&
        decision.targets[static_cast<std::size_t>(named - decision.names.begin())] != target)
      refuse(
          "strategy returns {0}, which may be a position or the move named {0}; return a name as text, with "
          "tostring",
          number);
    index = static_cast<std::size_t>(std::ranges::find(decision.targets, target) - decision.targets.begin());
    if (index == decision.targets.size())
      refuse("strategy returns {}, but no move leads there or has that name", shortened(print(target)));
  });
  return index;
}

void Script::draw(Key part, Picture& picture) {
  if (look_.kind == LuaLook::Kind::none) return;
  if (look_.kind != LuaLook::Kind::function) {
    codec().decode(part, record_);
    return draw_record(record_, look_.kind, picture);
  }
  // Drawing has no budget of the caller's, so it gets an allowance.
  constexpr std::uint64_t most_work = 20'000'000;
  Budget budget({}, Budget::Baseline::first_check);
  std::string complaint;
  look_.canvas = &picture;
  budget.completes(most_work, [&] {
    try {
      run_at(part, budget, [&] {
        push_call(static_cast<Function>(look_.function), part);
        lua_call(sandbox_.lua(), lua_gettop(sandbox_.lua()) - 1, 0);
      });
    } catch (const Error& error) {
      complaint = budget.work_done() < most_work ? error.what()
                                                 : fmt::format("{}: the picture of {} takes too long to draw",
                                                               name_, shortened(print(part)));
    }
  });
  look_.canvas = nullptr;
  if (std::exchange(look_.is_too_large, false)) throw Picture::TooLarge{};
  if (!complaint.empty()) throw InputError(complaint);
}

Key Script::canonical(Key part, Budget& budget) {
  if (canonical_ == Function::none) return part;
  budget.tick(2);
  return recent_canonical_.get(part, budget, [&] {
    const std::optional<Key> found = quick_.canonical(part, log_, budget);
    if (is_due_for_check(++canonical_calls_) && found && found != call_canonical(part, budget))
      refuse("{}: position {} gave different results of canonical when asked twice", sandbox_.path(),
             shortened(print(part)));
    return found ? *found : call_canonical(part, budget);
  });
}

Key Script::call_canonical(Key part, Budget& budget) {
  Key result = part;
  budget.tick(8);
  run_at(part, budget, [&] {
    lua_State* lua = sandbox_.lua();
    push_call(canonical_, part);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, "the result of canonical");
    result = log_.read_position(lua, 1, lua_gettop(lua), "the result of canonical");
  });
  return result;
}

}  // namespace grundy::detail
