// The walk over a syntax tree.
#include "lang/evaluator.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "lang/comparison.hpp"
#include "lang/functions.hpp"
#include "lang/notation.hpp"
#include "lang/pattern.hpp"

// NOLINTBEGIN(misc-no-recursion): the parser bounds the height.
namespace grundy::detail {
namespace {

/// As 2*value is, and birthday(value) is not.
bool is_arithmetic_on_value(const Syntax& node) {
  if (node.kind == Syntax::Kind::quantity) return node.text == "value";
  return (node.kind != Syntax::Kind::function || is_one_of(node.text, "abs max min")) &&
         std::ranges::any_of(node.parts, is_arithmetic_on_value);
}

}  // namespace

Evaluator::Bench::Bench(Memory* memory)
    : universe(memory != nullptr && memory->universe ? memory->universe
                                                     : std::make_shared<Universe>(scope.budget())),
      builder(universe->theory) {
  universe->theory.store.report_to(scope.budget());
  if (memory != nullptr) memory->universe = universe;
}

Evaluator::Bench& Evaluator::bench() {
  if (!bench_) bench_ = std::make_unique<Bench>(context_.memory);
  return *bench_;
}

void Evaluator::refuse_in_place(std::string_view message) const {
  std::string when;
  for (std::size_t index = 0; const Variable& variable : expression_->variables()) {
    when += fmt::format("{} {} = {}", index == 0 ? " when" : ",", variable.name,
                        variable.at(context_.values[index]).text());
    ++index;
  }
  refuse_at(expression_->source(), place_, fmt::format("{}{}", message, when));
}

void Evaluator::note_gap(std::string_view step) const {
  if (explains()) context_.memory->working->on_gap(step);
}

Worksheet* Evaluator::working(bool is_short) const {
  if (!is_short) note_gap("steps with loopy values");
  return is_short && explains() ? &*context_.memory->working : nullptr;
}

const Locals::value_type& Evaluator::local(const Syntax& node) {
  return *std::prev(locals().lower_bound({node.text, visible_locals_}));
}

std::string Evaluator::text_of(const Syntax& node) const {
  Pattern::Choices none;
  return node.pattern ? node.pattern->fill(context_.values, none) : node.text;
}

Datum Evaluator::evaluate(const Syntax& node) {
  place_ = node.mark;
  if (node.kind >= Kind::star) return notation(node);
  switch (node.kind) {
    case Kind::number: return node.number;
    case Kind::text: return Datum::Text{text_of(node)};
    case Kind::variable: return expression_->variables()[node.index].at(context_.values[node.index]);
    case Kind::local: return local(node).second.value;
    case Kind::letter: return world()->letter(node.text);
    case Kind::function:
    case Kind::quantity:
    case Kind::position: return call(node);
    case Kind::conjunction:
    case Kind::disjunction:
    case Kind::logical_not: return Datum::Truth{logic(node)};
    case Kind::choice: return evaluate(node.parts[holds(node.parts[0]) ? 1 : 2]);
    case Kind::before: {
      if (world() == nullptr) refuse("this needs a move, as in count(moves if is_best)");
      const Temporarily earlier(context_.world, &world()->before());
      return evaluate(node.parts.front());
    }
    case Kind::over_moves:
    case Kind::over_rolls: return loop(node);
    case Kind::assignment: return assign(node);
    case Kind::statements:
      for (std::size_t at = 0; at + 1 < node.parts.size(); ++at) static_cast<void>(evaluate(node.parts[at]));
      return evaluate(node.parts.back());
    default: return operate(node);
  }
}

bool Evaluator::holds(const Syntax& node) {
  const Datum result = evaluate(node);
  if (const auto* truth = result.as<Datum::Truth>()) return truth->holds;
  place_ = nowhere;
  refuse_at(expression_->source(), node.span.first,
            "this is not a test; compare it with something, as in grundy == 0");
}

bool Evaluator::logic(const Syntax& node) {
  const bool decisive = node.kind != Kind::conjunction;
  for (const Syntax& part : node.parts) {
    const Datum result = evaluate(part);
    place_ = node.mark;
    const auto* truth = result.as<Datum::Truth>();
    if (truth == nullptr)
      refuse("and, or and not need tests, such as n > 0, but one side is {}", result.text(80));
    if (node.kind == Kind::logical_not) return !truth->holds;
    if (truth->holds == decisive) return decisive;
  }
  return !decisive;
}

Datum Evaluator::assign(const Syntax& node) {
  Datum value = evaluate(node.parts.front());
  locals().emplace(std::pair(node.text, locals().size()),
                   Local{value, *expression_, &node.parts.front(), world()});
  return value;
}

Datum Evaluator::call(const Syntax& node) {
  if (node.kind == Kind::quantity && node.parts.empty()) {
    place_ = nowhere;  // What goes wrong here is about the game, and not about the expression.
    return world()->ask(node, {});
  }
  std::vector<Datum> arguments;
  arguments.reserve(node.parts.size());
  for (const Syntax& part : node.parts) arguments.push_back(evaluate(part));
  place_ = node.mark;
  if (node.kind == Kind::position) return world()->position_of(text_of(node), arguments);
  if (node.kind == Kind::quantity) return ask(node, arguments);
  return all_functions()[node.index].compute({*this, node, arguments});
}

/// A quantity of a game that is no position may have a row in the table of functions.
Datum Evaluator::ask(const Syntax& node, std::span<Datum> arguments) {
  Datum& subject = arguments.front();
  if (arguments.size() > 1 || subject.as<Position>() != nullptr) return world()->ask(node, arguments);
  if (const auto* text = subject.as<Datum::Text>()) {
    subject = read_notation(text->text);
  } else if (!expression_->is_conway() && !is_game(subject) && subject.as<MisereValue>() == nullptr &&
             subject.as<RationalFunction>() == nullptr) {
    if (is_arithmetic_on_value(node.parts.front()))
      refuse(
          "a number here names a position, but this one comes from a value; for a game, write as in times(2, "
          "value)");
    return world()->ask(node, arguments);
  }
  const Function* function = lookup_function(node.text);
  // The settings may change the outcome of a short game.
  const bool is_short =
      subject.as<Value>() != nullptr || (subject.as<Rational>() != nullptr && is_short_number(subject));
  if (function != nullptr && !(is_short && node.text == "outcome"))
    return function->compute({*this, node, arguments});
  subject = datum_of(loopy::Sided(short_game(subject)));
  return world()->ask(node, arguments);
}

Datum Evaluator::loop(const Syntax& node) {
  const bool is_test = node.text == "any" || node.text == "all";
  const bool adds = node.text == "count" || node.text == "sum";
  const bool rises = node.text == "max" || node.text == "any";
  std::optional<Number> result;
  bool is_decided = false;
  const World& outer = *world();

  const auto visit = [&](const World& inner) {
    const Temporarily within(context_.world, &inner);
    if (node.parts.size() > 1 && !holds(node.parts.back())) return true;
    if (is_test) return !(is_decided = holds(node.parts.front()) == rises);
    const Datum term = node.text == "count" ? Rational(1) : evaluate(node.parts.front());
    place_ = node.parts.front().span.first;
    const Number value = number(term);
    result = !result ? value
             : adds  ? *result + value
             : rises ? std::max(*result, value)
                     : std::min(*result, value);
    return true;
  };
  place_ = nowhere;
  node.kind == Kind::over_rolls ? outer.each_roll(visit) : outer.each_move(visit);
  if (is_test) return Datum::Truth{is_decided == rises};
  place_ = node.mark;
  if (!result && !adds) refuse("there is no least or greatest, since no move counts");
  return detail::datum_of(result.value_or(Number()));
}

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
