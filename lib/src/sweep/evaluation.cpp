// Runs the code of an expression.
#include <numeric>

#include "core/text.hpp"
#include "sweep/expression.hpp"
#include "sweep/pattern.hpp"
#include "sweep/scope.hpp"

namespace grundy::detail {
namespace {

std::size_t operand_count(const Expression::Instruction& step) {
  using enum Expression::Operation;
  if (step.operation >= calculator && step.operation <= is_best) return step.index;
  return is_unary(step.operation) ? 1 : 2;
}

Rational numbered(const std::vector<Rational>& numbers, const Datum& place, std::string_view owner) {
  const std::int64_t number = place.number().value_or(0).to_int64().value_or(0);
  if (number < 1 || number > std::ssize(numbers))
    refuse("the {} has {}, counted from 1, and none is number {}", owner, counted(numbers.size(), "number"),
           place.text(80));
  return numbers[static_cast<std::size_t>(number - 1)];
}

Datum operate(const Expression::Instruction& step, std::span<const Datum> operands, const Scope* scope) {
  using enum Expression::Operation;
  switch (step.operation) {
    case calculator: return call_function(step, operands, scope->solver());
    case other_position: return scope->ask(*step.quantity, operands);
    case field_total: {
      const std::vector<Rational> fields = scope->fields();
      return std::accumulate(fields.begin(), fields.end(), Rational());
    }
    case field: return numbered(scope->fields(), operands.front(), "position");
    case die: return numbered(scope->dice(), operands.front(), "roll");
    case roll_chance: return scope->roll_chance();
    case gain: return scope->gain();
    case is_best: return Rational(scope->is_best());
    default: return apply(step.operation, operands.front(), operands.back());
  }
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth.
/// Nothing for the least or greatest of no numbers.
std::optional<Rational> Expression::fold(const Instruction& step, std::span<const std::int64_t> variables,
                                         const Scope& scope) {
  using enum Operation;
  std::optional<Rational> result;
  if (step.operation != least_of_all && step.operation != greatest_of_all)
    result = step.operation == all ? 1 : 0;
  const auto visit = [&](const Scope& inner) {
    if (step.parts.size() > 1 && step.parts.back().number(variables, &inner) != 1) return true;
    const Rational value = step.operation == count_all ? 1 : step.parts.front().number(variables, &inner);
    if (step.operation == count_all || step.operation == sum_all) {
      *result += value;
    } else {
      const bool rises = step.operation == greatest_of_all || step.operation == any;
      result = rises ? std::max(result.value_or(value), value) : std::min(result.value_or(value), value);
    }
    return !(step.operation == any && result == 1) && !(step.operation == all && result == 0);
  };
  step.over_rolls ? scope.each_roll(visit) : scope.each_move(visit);
  return result;
}

Datum Expression::evaluate(std::span<const std::int64_t> variables, const Scope* scope) const {
  using enum Operation;
  const auto at_place = [&](const Instruction& step, const auto& work) -> decltype(auto) {
    try {
      return work();
    } catch (const InputError& error) {
      std::string when;
      for (std::size_t i = 0; i < variables_.size(); ++i)
        when += fmt::format("{} {} = {}", i == 0 ? " when" : ",", variables_[i], variables[i]);
      refuse_at(text_, step.offset, error.what() + when);
    }
  };
  std::vector<Datum> stack;
  stack.reserve(4);
  for (std::size_t next = 0; next < code_.size();) {
    const Instruction& step = code_[next++];
    if (step.operation == constant) {
      stack.push_back(step.constant);
    } else if (step.operation == variable) {
      stack.emplace_back(Rational(variables[step.index]));
    } else if (step.operation == quantity) {
      stack.push_back(scope->ask(*step.quantity));
    } else if (step.operation == quoted) {
      Pattern::Choices none;
      stack.emplace_back(Datum::Text{step.pattern->fill(variables, none)});
    } else if (step.operation == before) {
      stack.push_back(step.parts.front().evaluate(
          variables, &at_place(step, [&]() -> const Scope& { return scope->before(); })));
    } else if (!step.parts.empty()) {
      std::optional<Rational> result = fold(step, variables, *scope);
      if (!result) at_place(step, [] { refuse("there is no least or greatest, since no move counts"); });
      stack.emplace_back(*std::move(result));
    } else if (step.operation != and_then && step.operation != or_else) {
      const std::size_t first = stack.size() - operand_count(step);
      Datum result = at_place(step, [&] { return operate(step, std::span(stack).subspan(first), scope); });
      stack.resize(first);
      stack.push_back(std::move(result));
    } else if ((stack.back().number() == 1) == (step.operation == or_else)) {
      next = step.index;
    } else {
      stack.pop_back();
    }
  }
  return std::move(stack.back());
}

Rational Expression::number(std::span<const std::int64_t> variables, const Scope* scope) const {
  const Datum result = evaluate(variables, scope);
  std::optional<Rational> number = result.number();
  if (!number)
    refuse_at(text_, first_, fmt::format("a number is needed here, but this is {}", result.text(80)));
  return *std::move(number);
}
// NOLINTEND(misc-no-recursion)

std::int64_t Expression::integer(std::span<const std::int64_t> variables) const {
  if (code_.size() == 1 && code_.front().operation == Operation::variable)
    return variables[code_.front().index];
  const Rational result = number(variables);
  if (const auto whole = result.to_int64()) return *whole;
  refuse_at(text_, first_,
            fmt::format("this comes to {}, which is {}", shortened(result.text()),
                        result.is_integer() ? "too large" : "not a whole number"));
}

}  // namespace grundy::detail
