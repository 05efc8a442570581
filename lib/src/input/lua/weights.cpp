#include "input/lua/weights.hpp"

#include <map>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"
#include "numbers/integers.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

std::int64_t small_weight(const Rational& weight) {
  if (const auto small = weight.to_int64()) return *small;
  refuse_overflow("the weights, over their common denominator, do not fit 64 bits");
}

Rational weight_in(std::string_view text) {
  constexpr std::size_t most_places = 9;
  const bool is_percentage = text.ends_with('%');
  const std::optional<Rational> weight = read_payoff(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
  if (!weight)
    refuse(R"(a weight is an integer, or text such as "1/3", "0.25" or "25%", not "{}")", shortened(text));
  // Lua writes a float with 14 digits, so that such text is most likely a rounded quotient.
  if (text.find('/') == std::string_view::npos && !(*weight * power(10, most_places)).is_integer()) {
    refuse(R"(the weight "{}" looks like a rounded float; write the fraction itself, as in k .. "/" .. n)",
           shortened(text));
  }
  return is_percentage ? *weight / 100 : *weight;
}

}  // namespace

LuaWeight read_weight(lua_State* lua, int index) {
  LuaWeight weight{};
  if (lua_type(lua, index) == LUA_TSTRING) {
    const Rational exact = weight_in(trimmed(lua_tostring(lua, index)));
    weight = {small_weight(exact.numerator()), small_weight(exact.denominator())};
  } else {
    weight.numerator = exact_integer(lua, index, "a weight");
  }
  if (weight.numerator < 0)
    refuse("a weight cannot be negative, but this one is {}",
           Rational(weight.numerator, weight.denominator).text());
  return weight;
}

bool clear_denominators(std::vector<VerbCall>& calls) {
  struct Lottery {
    Rational scale = 1;
    Rational total;
  };
  const auto has_weight = [](const VerbCall& call) {
    return call.verb == VerbCall::Verb::roll || call.verb == VerbCall::Verb::odds;
  };
  std::map<std::size_t, Lottery> lotteries;  // by gamble; the rolls belong to none
  for (const VerbCall& call : calls) {
    if (!has_weight(call)) continue;
    Lottery& lottery = lotteries[call.gamble];
    lottery.scale = least_common_multiple(lottery.scale, call.denominator);
    lottery.total += Rational(call.weight, call.denominator);
  }
  bool adds_up = true;
  for (VerbCall& call : calls) {
    if (!has_weight(call)) continue;
    const Lottery& lottery = lotteries[call.gamble];
    adds_up &= lottery.scale == 1 || lottery.total == 1;
    call.weight = small_weight(Rational(call.weight, std::exchange(call.denominator, 1)) * lottery.scale);
  }
  return adds_up;
}

}  // namespace grundy::detail
