#include "calc/functions.hpp"

#include <algorithm>
#include <array>

#include <grundy/operators.hpp>

#include "core/text.hpp"
#include "values/short/operators.hpp"
#include "values/short/steps.hpp"

namespace grundy::detail {
namespace {

Term truth_term(bool holds) { return {.text = holds ? "true" : "false"}; }
Term list_term(std::span<const ValueId> games) { return {.list = ValueList(games.begin(), games.end())}; }

/// Takes two whole numbers or two nimbers, and answers in kind.
Term in_nimber_field(const Call& call, std::uint64_t (*operation)(std::uint64_t, std::uint64_t)) {
  Store& store = call.store();
  const auto size_of = [&](std::size_t index) {
    const Simple* value = store.as_simple(call.game(index));
    const bool is_nimber = value != nullptr && value->ups == 0 && value->number == 0;
    const std::int64_t whole =
        store.is_number(call.game(index)) ? call.number(index).to_int64().value_or(-1) : -1;
    if (!is_nimber && whole < 0)
      refuse("this needs nimbers, or whole numbers from 0 to 2^63 - 1, not {}",
             brief(call.theory, call.game(index)));
    return is_nimber ? value->nimber : static_cast<std::uint64_t>(whole);
  };
  const std::uint64_t result = operation(size_of(0), size_of(1));
  return {store.is_number(call.game(0)) && store.is_number(call.game(1)) ? store.number(result)
                                                                         : store.nimber(result)};
}

Term call_times(const Call& call) {
  if (!call.number(0).is_integer())
    refuse("times needs a whole number first, not {}; norton(G,U) takes any game", call.number(0).text());
  return {norton_product(call.theory, call.game(0), call.game(1))};
}

Term call_compare(const Call& call) {
  call.vocabulary.on_comparison(call.game(0), call.game(1));
  const bool below = call.store().at_most(call.game(0), call.game(1));
  const bool above = call.store().at_most(call.game(1), call.game(0));
  return {.text = below ? (above ? "==" : "<") : above ? ">" : "<>"};
}

Term call_count(const Call& call) {
  if (!call.arguments[0].list) refuse("count needs a list, such as followers(G)");
  return {call.store().number(call.arguments[0].list->size())};
}

Term call_uptimal(const Call& call) {
  const Term& argument = call.arguments[0];
  if (!argument.text.empty()) return {parse_uptimal(call.theory, argument.text)};
  return {.text = uptimal_text(call.theory, call.game(0))};
}

Term call_incentives(const Call& call) {
  return {.text = fmt::format("Left: {}\nRight: {}",
                              call.list_text(call.theory.incentives(call.game(0), Player::left)),
                              call.list_text(call.theory.incentives(call.game(0), Player::right)))};
}

// clang-format off
constexpr auto function_table = std::to_array<Function>({
    {"cool", 2, [](const Call& c) { return Term{c.theory.cooled(c.game(0), c.number(1))}; }},
    {"freeze", 1, [](const Call& c) { return Term{frozen(c.theory, c.game(0))}; }},
    {"heat", 2, [](const Call& c) { return Term{c.theory.heated(c.game(0), c.game(1))}; }},
    {"overheat", 3, [](const Call& c) { return Term{overheated(c.store(), c.game(0), c.game(1), c.game(2))}; }},
    {"thermograph", 1, [](const Call& c) { return Term{.text = c.theory.thermograph(c.game(0)).text()}; }},
    {"subzero_thermograph", 1,
     [](const Call& c) { return Term{.text = c.theory.thermograph(c.game(0), true).text()}; }},
    {"rcf", 1, [](const Call& c) { return Term{c.theory.reduced(c.game(0))}; }},
    {"companion", 1, [](const Call& c) { return Term{companion(c.theory, c.game(0))}; }},
    {"ordinal_sum", 2, [](const Call& c) { return Term{c.theory.ordinal_sum(c.game(0), c.game(1))}; }},
    {"norton", 2, [](const Call& c) { return Term{norton_product(c.theory, c.game(0), c.game(1))}; }},
    {"times", 2, call_times},
    {"uptimal", 1, call_uptimal},
    {"nimmul", 2, [](const Call& c) { return in_nimber_field(c, nim_product); }},
    {"nimdiv", 2, [](const Call& c) { return in_nimber_field(c, nim_quotient); }},
    {"compare", 2, call_compare},
    {"stop_count", 1, [](const Call& c) { return Term{c.store().number(stop_count(c.store(), c.game(0)))}; }},
    {"is_number", 1, [](const Call& c) { return truth_term(c.store().is_number(c.game(0))); }},
    {"is_all_small", 1, [](const Call& c) { return truth_term(is_all_small(c.store(), c.game(0))); }},
    {"is_infinitesimal", 1, [](const Call& c) { return truth_term(is_infinitesimal(c.store(), c.game(0))); }},
    {"left_options", 1, [](const Call& c) { return list_term(c.store().options(c.game(0), Player::left)); }},
    {"right_options", 1, [](const Call& c) { return list_term(c.store().options(c.game(0), Player::right)); }},
    {"left_incentives", 1, [](const Call& c) { return list_term(c.theory.incentives(c.game(0), Player::left)); }},
    {"right_incentives", 1, [](const Call& c) { return list_term(c.theory.incentives(c.game(0), Player::right)); }},
    {"incentives", 1, call_incentives},
    {"followers", 1, [](const Call& c) { return list_term(followers(c.store(), c.game(0))); }},
    {"born_by", 1, [](const Call& c) { return list_term(born_by(c.store(), c.number(0))); }},
    {"count", 1, call_count},
});
// clang-format on

}  // namespace

const Rational& Call::number(std::size_t index) const {
  const ValueId value = game(index);
  if (!store().is_number(value)) refuse("a number is needed, not {}", brief(theory, value));
  return store().stop(value, Player::left);
}

std::string Call::list_text(std::span<const ValueId> games) const {
  std::vector<std::string> texts;
  for (const ValueId each : theory.in_print_order(games)) texts.push_back(print(each));
  return texts.empty() ? "none" : joined(texts, ", ");
}

std::span<const Function> all_functions() { return function_table; }

const Function* lookup_function(std::string_view name) {
  const auto* const found = std::ranges::find(function_table, name, &Function::name);
  return found == function_table.end() ? nullptr : found;
}

}  // namespace grundy::detail
