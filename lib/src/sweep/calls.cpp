// The calculator's functions on the values of quantities.
#include "calc/functions.hpp"
#include "core/text.hpp"
#include "sweep/expression.hpp"
#include "values/short/printer.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {
namespace {

Value game_in(const Datum& datum) {
  if (const auto* value = datum.as<Value>()) return *value;
  if (const auto number = datum.number()) return *number;
  if (datum.as<Datum::Text>() == nullptr) refuse("a short game is needed, but this is {}", datum.text(80));
  return Value::parse(datum.text());
}

Term term_of(const Datum& datum, Store& store) {
  const auto* list = datum.as<Datum::List>();
  if (list == nullptr) return {ValueAccess::import(store, game_in(datum))};
  Term term{.list = ValueList()};
  for (const Datum& item : list->items) term.list->push_back(ValueAccess::import(store, game_in(item)));
  return term;
}

}  // namespace

Datum call_function(const Function& function, std::span<const Datum> arguments) {
  const Operands fresh(Value{});
  std::vector<Term> terms;
  for (const Datum& argument : arguments) terms.push_back(term_of(argument, fresh.store()));
  Vocabulary plain;
  const Term result = function.compute(
      {fresh.theory(), terms, plain, [&](ValueId game) { return print_value(fresh.theory(), game); }});
  if (function.is_test) return Rational(result.text == "true");
  if (result.game) return fresh.value(*result.game);
  if (!result.list) refuse("'{}' gives text, which a test cannot use", function.name);
  const std::vector<Value> games = fresh.values(fresh.theory().in_print_order(*result.list));
  return Datum::List{{games.begin(), games.end()}, ", "};
}

}  // namespace grundy::detail
