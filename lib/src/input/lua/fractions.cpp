#include "input/lua/fractions.hpp"

#include <array>
#include <cmath>
#include <memory>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "input/lua/exact_source.hpp"
#include "input/lua/sandbox.hpp"
#include "numbers/formulas/algebra.hpp"
#include "numbers/integers.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

// Registry entries, known by their addresses.
constexpr char fraction_methods_key = 5;
constexpr char living_fractions_key = 6;  // text -> userdata, held weakly

constexpr std::uint64_t most_fraction_bits = 20'000;

[[noreturn]] void refuse_long_fraction() {
  refuse_overflow(fmt::format("a fraction has more than {} bits", with_commas(most_fraction_bits)));
}

Rational fraction_argument(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING) return read_fraction(lua_tostring(lua, index), "a fraction");
  const Rational* fraction = fraction_at(lua, index);
  return fraction != nullptr ? *fraction : exact_integer(lua, index, "a number given to fraction");
}

int make_fraction(lua_State* lua) {
  if (lua_gettop(lua) > 2) refuse(R"(too many arguments: write fraction("1/3") or fraction(1, 3))");
  push_exact(lua, fraction_argument(lua, 1) / (lua_gettop(lua) == 2 ? fraction_argument(lua, 2) : 1));
  return 1;
}

bool has_letter_at(lua_State* lua, int index) {
  return formula_at(lua, index) != nullptr && fraction_at(lua, index) == nullptr;
}

int make_symbol(lua_State* lua) {
  if (lua_gettop(lua) != 1 || lua_type(lua, 1) != LUA_TSTRING)
    refuse(R"(symbol takes one name, as in symbol("p"))");
  push_exact(lua, RationalFunction::letter(lua_tostring(lua, 1)));
  return 1;
}

void refuse_letters_as_operands(lua_State* lua) {
  if (has_letter_at(lua, 1) || has_letter_at(lua, 2))
    refuse("a formula in letters cannot be compared, since the moves may not depend on a letter");
}

/// A fraction of small numbers whose nearest float is `value`. It is a convergent of the continued fraction.
std::optional<Rational> fraction_rounded_to(double value) {
  constexpr double largest = 1U << 26U;
  std::pair older(0.0, 1.0);
  std::pair last(1.0, 0.0);
  double rest = value;
  while (std::abs(last.first) < largest && last.second < largest) {
    if (last.second > 0 && last.first / last.second == value)
      return Rational(static_cast<std::int64_t>(last.first), static_cast<std::int64_t>(last.second));
    const double term = std::floor(rest);
    older = std::exchange(last, {term * last.first + older.first, term * last.second + older.second});
    rest = rest > term ? 1 / (rest - term) : largest;
  }
  return std::nullopt;
}

/// The | of text, as `ExactSource` puts it around an ==.
int pass_operand_of_equality(lua_State* lua) {
  const auto is_mark = [&](int index) {
    return lua_type(lua, index) == LUA_TSTRING && lua_tostring(lua, index) == equality_mark;
  };
  if (!is_mark(1) && !is_mark(2)) refuse("attempt to perform bitwise operation on a string value");
  refuse_letters_as_operands(lua);
  const int operand = is_mark(2) ? 1 : 2;
  const double value = lua_type(lua, operand) == LUA_TNUMBER ? lua_tonumber(lua, operand) : 0;
  const std::optional<Rational> fraction =
      value == std::floor(value) ? std::nullopt : fraction_rounded_to(value);
  fraction ? push_exact(lua, *fraction) : lua_pushvalue(lua, operand);
  return 1;
}

template <int comparison>
int compare_fractions(lua_State* lua) {
  refuse_letters_as_operands(lua);
  const std::optional<Rational> a = exact_at(lua, 1);
  const std::optional<Rational> b = exact_at(lua, 2);
  if (!a || !b) {
    const int other = a ? 2 : 1;
    if (lua_type(lua, other) != LUA_TNUMBER)
      refuse("attempt to compare a fraction with a {} value", luaL_typename(lua, other));
    approximate(lua, 3 - other);
  }
  const bool holds =
      a && b ? (comparison == LUA_OPLT ? a < b : a <= b) : lua_compare(lua, 1, 2, comparison) != 0;
  lua_pushboolean(lua, holds ? 1 : 0);
  return 1;
}

int type_with_fractions(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushstring(lua, formula_at(lua, 1) != nullptr ? "number" : luaL_typename(lua, 1));
  return 1;
}

int fraction_as_text(lua_State* lua) {
  lua_pushstring(lua, formula_at(lua, 1)->text().c_str());
  return 1;
}

int join_with_fraction(lua_State* lua) {
  for (const int index : {1, 2}) {
    if (formula_at(lua, index) == nullptr) continue;
    luaL_tolstring(lua, index, nullptr);
    lua_replace(lua, index);
  }
  lua_concat(lua, 2);
  return 1;
}

int collect_fraction(lua_State* lua) {
  std::destroy_at(formula_at(lua, 1));
  return 0;
}

Rational whole_power(const Rational& base, const Rational& exponent) {
  const std::optional<std::int64_t> times = exponent.to_int64();
  if (!times || absolute(exponent) * (bit_length(base) / 2) > 2 * most_fraction_bits) refuse_long_fraction();
  return *times < 0 ? 1 / power(base, -*times) : power(base, *times);
}

}  // namespace

void install_fractions(lua_State* lua) {
  static constexpr auto own_methods = std::to_array<luaL_Reg>({
      {"__lt", Sandbox::guarded<compare_fractions<LUA_OPLT>>},
      {"__le", Sandbox::guarded<compare_fractions<LUA_OPLE>>},
      {"__concat", Sandbox::guarded<join_with_fraction>},
      {"__tostring", Sandbox::guarded<fraction_as_text>},
      {"__gc", collect_fraction},
      {nullptr, nullptr},
  });
  lua_newtable(lua);
  set_checked_metamethods(lua);
  luaL_setfuncs(lua, own_methods.data(), 0);
  lua_pushliteral(lua, "fraction");
  lua_setfield(lua, -2, "__name");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &fraction_methods_key);
  push_weak_table(lua, "v");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &living_fractions_key);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushcfunction(lua, Sandbox::guarded<pass_operand_of_equality>);
  lua_setfield(lua, -2, "__bor");
  lua_pop(lua, 2);
  lua_register(lua, "type", Sandbox::guarded<type_with_fractions>);
  lua_register(lua, "fraction", Sandbox::guarded<make_fraction>);
  if (Sandbox::of(lua).has_symbols()) lua_register(lua, "symbol", Sandbox::guarded<make_symbol>);
}

const RationalFunction* formula_at(lua_State* lua, int index) {
  // Rules files can make no other full userdata.
  return lua_type(lua, index) == LUA_TUSERDATA ? static_cast<RationalFunction*>(lua_touserdata(lua, index))
                                               : nullptr;
}

const Rational* fraction_at(lua_State* lua, int index) {
  const RationalFunction* formula = formula_at(lua, index);
  return formula != nullptr ? formula->number() : nullptr;
}

std::set<std::string> living_letters(lua_State* lua) {
  std::set<std::string> letters;
  lua_gc(lua, LUA_GCCOLLECT);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &living_fractions_key);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1))
    letters.insert(formula_at(lua, -1)->letters().begin(), formula_at(lua, -1)->letters().end());
  lua_pop(lua, 1);
  return letters;
}

std::optional<Rational> exact_at(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
  const Rational* fraction = fraction_at(lua, index);
  return fraction != nullptr ? std::optional(*fraction) : std::nullopt;
}

void push_exact(lua_State* lua, const RationalFunction& formula) {
  const Rational* number = formula.number();
  if (number != nullptr && number->is_integer()) {
    const std::optional<std::int64_t> whole = number->to_int64();
    if (!whole) refuse_overflow("the result does not fit Lua's 64-bit integers");
    return lua_pushinteger(lua, *whole);
  }
  if (number != nullptr && bit_length(*number) > most_fraction_bits) refuse_long_fraction();
  if (number == nullptr) count_formula(formula, Sandbox::of(lua).budget());
  luaL_checkstack(lua, 4, "a fraction");
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &living_fractions_key);
  lua_pushstring(lua, (number != nullptr ? number->text() : formula.text()).c_str());
  lua_pushvalue(lua, -1);
  if (lua_rawget(lua, -3) == LUA_TNIL) {
    lua_pop(lua, 1);
    new (lua_newuserdatauv(lua, sizeof(RationalFunction), 0)) RationalFunction(formula);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &fraction_methods_key);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, -5);
  }
  lua_replace(lua, -3);
  lua_pop(lua, 1);
}

void approximate(lua_State* lua, int index) {
  if (const Rational* fraction = fraction_at(lua, index)) {
    lua_pushnumber(lua, fraction->to_double());
    lua_replace(lua, index);
  }
}

bool push_exact_result(lua_State* lua, int operation) {
  const bool has_letter = has_letter_at(lua, 1) || has_letter_at(lua, 2);
  const std::optional<Rational> a = exact_at(lua, 1);
  const std::optional<Rational> b = exact_at(lua, 2);
  if (!has_letter && (!a || !b || (operation == LUA_OPPOW && !b->is_integer()))) return false;
  const auto operand = [&](int index) -> RationalFunction {
    const RationalFunction* formula = formula_at(lua, index);
    return formula != nullptr ? *formula : exact_integer(lua, index, "a number beside a letter");
  };
  switch (operation) {
    case LUA_OPADD: push_exact(lua, operand(1) + operand(2)); break;
    case LUA_OPSUB: push_exact(lua, operand(1) - operand(2)); break;
    case LUA_OPMUL: push_exact(lua, operand(1) * operand(2)); break;
    case LUA_OPDIV: push_exact(lua, operand(1) / operand(2)); break;
    case LUA_OPPOW:
      push_exact(lua, a && b ? whole_power(*a, *b) : operand(1).power(exact_integer(lua, 2, "an exponent")));
      break;
    default:
      if (!a || !b) refuse("// and % need numbers, not a formula in letters");
      push_exact(lua, operation == LUA_OPIDIV ? (*a / *b).floor() : *a - (*a / *b).floor() * *b);
  }
  return true;
}

Rational read_fraction(std::string_view text, std::string_view what) {
  constexpr std::size_t most_places = 9;
  text = trimmed(text);
  const bool is_percentage = text.ends_with('%');
  const std::optional<Rational> number = read_payoff(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
  if (!number) refuse(R"({} is written like "1/3", "0.25" or "25%", not "{}")", what, shortened(text));
  // Lua writes a float with 14 digits, so that such text is most likely a rounded quotient.
  if (!has_text(text, "/") && !(*number * power(10, most_places)).is_integer())
    refuse(R"("{}" looks like a rounded float; write the quotient itself: fraction(k, n))", shortened(text));
  return is_percentage ? *number / 100 : *number;
}

}  // namespace grundy::detail
