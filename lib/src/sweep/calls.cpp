// The calculator's functions on the values of quantities.
#include <algorithm>

#include "analysis/loopy.hpp"
#include "calc/functions.hpp"
#include "calc/loopy_functions.hpp"
#include "core/text.hpp"
#include "sweep/comparison.hpp"
#include "sweep/expression.hpp"
#include "sweep/terms.hpp"
#include "values/loopy/access.hpp"
#include "values/short/printer.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {
namespace {

Term term_of(const Datum& datum, Store& store) {
  const auto* list = datum.as<Datum::List>();
  if (list == nullptr) return {ValueAccess::import(store, short_game_in(datum))};
  Term term{.list = ValueList()};
  for (const Datum& item : list->items) term.list->push_back(ValueAccess::import(store, short_game_in(item)));
  return term;
}

/// Text that is no value, such as `<>`, is a list of one word: a list is compared by its text.
Datum datum_of_text(const std::string& text) {
  if (text == "true" || text == "false") return Rational(text == "true");
  return Datum::List{{Datum::Text{text}}, ""};
}

Datum call_on_short_games(const Function& function, std::span<const Datum> arguments) {
  const Operands fresh(Value{});
  std::vector<Term> terms;
  for (const Datum& argument : arguments) {
    const bool is_uptimal = function.name == "uptimal" && argument.as<Datum::Text>() != nullptr;
    terms.push_back(is_uptimal ? Term{.text = argument.text()} : term_of(argument, fresh.store()));
  }
  Vocabulary plain;
  const Term result = function.compute(
      {fresh.theory(), terms, plain, [&](ValueId game) { return print_value(fresh.theory(), game); }});
  if (result.game) return fresh.value(*result.game);
  if (!result.list) return datum_of_text(result.text);
  const std::vector<Value> games = fresh.values(fresh.theory().in_print_order(*result.list));
  return Datum::List{{games.begin(), games.end()}, ", "};
}

Datum call_on_loopy_games(const LoopyFunction& function, std::span<const Datum> arguments, Solver& solver) {
  loopy::Forms& forms = loopy_forms(solver);
  const LoopyFunction::Result result =
      function.compute(forms, loopy::Access::import(forms, loopy_game_in(arguments.front())),
                       loopy::Access::import(forms, loopy_game_in(arguments.back())));
  if (const auto* game = std::get_if<loopy::Sided>(&result)) return datum_of(solver, *game);
  if (const auto* text = std::get_if<std::string>(&result)) return datum_of_text(*text);
  if (const auto* side = std::get_if<LoopyFunction::Side>(&result)) {
    if (!forms.is_stopper(side->node)) refuse("no stopper equals this side, so it has no canonical form");
    return datum_of(solver, loopy::Sided(side->node));
  }
  Datum::List list{.separator = ", "};
  for (const loopy::Node node : std::get<loopy::NodeList>(result))
    list.items.push_back(datum_of(solver, loopy::Sided(node)));
  return list;
}

}  // namespace

Value short_game_in(const Datum& datum) {
  if (const auto* value = datum.as<Value>()) return *value;
  if (const auto number = datum.number()) return *number;
  if (datum.as<Datum::Text>() == nullptr) refuse("a short game is needed, but this is {}", datum.text(80));
  return Value::parse(datum.text());
}

Datum call_function(const Expression::Instruction& call, std::span<const Datum> arguments, Solver& solver) {
  const auto has_cycles = [](const Datum& datum) {
    const Datum game = datum.as<Datum::Text>() == nullptr ? datum : read_value(datum.text());
    return game.as<LoopyValue>() != nullptr;
  };
  if (call.loopy_function != nullptr &&
      (call.function == nullptr || std::ranges::any_of(arguments, has_cycles)))
    return call_on_loopy_games(*call.loopy_function, arguments, solver);
  return call_on_short_games(*call.function, arguments);
}

}  // namespace grundy::detail
