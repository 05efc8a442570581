// What can be asked about an expression without running it.
#include "sweep/expression.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "sweep/pattern.hpp"
#include "sweep/spelling.hpp"

namespace grundy::detail {

bool is_reserved(std::string_view name) {
  using namespace spelling;
  return std::ranges::count(std::span(functions).first(reserved_functions), name, &Sign::text) > 0 ||
         name == "and" || name == "or" || name == "not" || name == "xor" || name == "inf" || name == "_";
}

bool is_expression_word(std::string_view name) {
  using namespace spelling;
  const auto* detail = std::ranges::find(details, name, &Sign::text);
  return detail != details.end() ? !takes_argument(detail->operation) : std::ranges::count(symbols, name) > 0;
}

void Expression::require_test() const {
  if (!is_test_) refuse_at(text_, first_, "this is not a test; compare it with something, as in grundy == 0");
}

std::optional<std::pair<Expression, Expression>> Expression::sides() const {
  if (!comparison_) return std::nullopt;
  return std::pair(Expression(text_, first_, comparison_->first, variables_, true),
                   Expression(text_, comparison_->second, end_, variables_, true));
}

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth
bool Expression::has(const std::function<bool(const Instruction&)>& test) const {
  for (const Instruction& step : code_) {
    if (test(step)) return true;
    for (const Expression& part : step.parts) {
      if (part.has(test)) return true;
    }
  }
  return false;
}

bool Expression::looks_at_moves() const {
  return has([](const Instruction& step) { return !step.parts.empty(); });
}

bool Expression::uses_variables() const {
  return has([](const Instruction& step) {
    return step.operation == Operation::variable || step.pattern != nullptr;
  });
}

bool Expression::uses_variable(std::size_t index) const {
  return has([&](const Instruction& step) {
    return step.pattern != nullptr ? step.pattern->uses_variable(index)
                                   : step.operation == Operation::variable && step.index == index;
  });
}

std::vector<const Quantity*> Expression::quantities() const {
  std::vector<const Quantity*> used;
  for (const Instruction& step : code_) {
    if (step.operation == Operation::quantity && std::ranges::count(used, step.quantity) == 0)
      used.push_back(step.quantity);
  }
  return used;
}

}  // namespace grundy::detail
