#include "sweep/expression.hpp"

#include <algorithm>
#include <array>

#include "analysis/quantities.hpp"
#include "calc/functions.hpp"
#include "core/text.hpp"
#include "sweep/terms.hpp"

namespace grundy::detail {
namespace {

using Operation = Expression::Operation;

struct Sign {
  std::string_view text;
  Operation operation;
};

// Longer signs come before their beginnings.
constexpr auto comparisons = std::to_array<Sign>({{"==", Operation::equal},
                                                  {"!=", Operation::unequal},
                                                  {"~=", Operation::unequal},
                                                  {"<=", Operation::at_most},
                                                  {">=", Operation::at_least},
                                                  {"<", Operation::less},
                                                  {">", Operation::greater},
                                                  {"=", Operation::equal}});
constexpr auto sums = std::to_array<Sign>({{"+", Operation::add}, {"-", Operation::subtract}});
constexpr auto products = std::to_array<Sign>({{"*", Operation::multiply},
                                               {"//", Operation::floor_divide},
                                               {"/", Operation::divide},
                                               {"%", Operation::modulo}});
constexpr auto functions = std::to_array<Sign>({{"abs", Operation::absolute},
                                                {"floor", Operation::floor},
                                                {"ceil", Operation::ceiling},
                                                {"isqrt", Operation::root},
                                                {"min", Operation::least},
                                                {"max", Operation::greatest},
                                                {"gcd", Operation::divisor},
                                                {"binomial", Operation::binomial}});
constexpr auto symbols = std::to_array<std::string_view>({"N", "P", "D", "L", "R", "inf"});

bool is_unary(Operation operation) { return operation >= Operation::negate && operation <= Operation::root; }

}  // namespace

bool is_reserved(std::string_view name) {
  return std::ranges::count(functions, name, &Sign::text) > 0 || name == "and" || name == "or" ||
         name == "not" || name == "xor" || name == "inf" || name == "_";
}

// NOLINTBEGIN(misc-no-recursion): `nested` bounds the depth.
/// Each method returns whether what it read is a truth.
class Expression::Parser {
 public:
  Parser(Expression& target, bool with_quantities)
      : target_(target),
        text_(std::string_view(target.text_).substr(0, target.end_)),
        at_(target.first_),
        with_quantities_(with_quantities) {}

  void parse() {
    target_.is_test_ = either();
    skip_spaces();
    if (at_ < text_.size()) {
      fail(is_letter(text_[at_]) || text_[at_] == '('
               ? "an operator is missing here; a product is written with *"
               : "this was not expected; tests are joined by the words and, or, not");
    }
    if (logic_at_top_) target_.comparison_.reset();
  }

 private:
  using enum Operation;

  [[noreturn]] void fail(std::string_view message) const { refuse_at(target_.text_, at_, message); }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }
  bool accept(std::string_view token) {
    skip_spaces();
    const std::size_t after = at_ + token.size();
    if (!text_.substr(at_).starts_with(token)) return false;
    if (is_letter(token.front()) && after < text_.size() &&
        (is_letter(text_[after]) || is_digit(text_[after])))
      return false;
    token_at_ = std::exchange(at_, after);
    return true;
  }
  std::optional<Instruction> accept(std::span<const Sign> signs) {
    for (const Sign& sign : signs) {
      if (accept(sign.text)) return Instruction{sign.operation, token_at_};
    }
    return std::nullopt;
  }
  void emit(Instruction instruction) { target_.code_.push_back(std::move(instruction)); }

  bool nested(bool (Parser::*read)()) {
    constexpr int deepest = 200;
    if (++depth_ > deepest) fail("the expression is nested more than 200 deep");
    const bool truth = (this->*read)();
    --depth_;
    return truth;
  }

  bool logic(std::string_view word, Operation operation, bool (Parser::*read)()) {
    bool truth = (this->*read)();
    while (accept(word)) {
      const std::size_t place = token_at_;
      const std::size_t jump = target_.code_.size();
      emit({operation, place});
      logic_at_top_ |= depth_ == 0;
      truth = (this->*read)() && truth;
      if (!truth) refuse_at(target_.text_, place, fmt::format("'{}' joins tests, such as n > 0", word));
      target_.code_[jump].index = target_.code_.size();
    }
    return truth;
  }
  bool either() { return logic("or", or_else, &Parser::both); }
  bool both() { return logic("and", and_then, &Parser::negation); }

  bool negation() {
    if (!accept("not")) return comparison();
    const std::size_t place = token_at_;
    if (!nested(&Parser::negation)) refuse_at(target_.text_, place, "'not' needs a test");
    emit({invert, place});
    return true;
  }

  /// a < b < c means a < b and b < c.
  bool comparison() {
    const bool truth = nim_sum();
    std::optional<Instruction> sign = accept(comparisons);
    if (!sign) return truth;
    if (depth_ == 0) target_.comparison_ = {token_at_, at_};
    const std::size_t middle = at_;
    nim_sum();
    emit(*sign);
    if (!accept(comparisons)) return true;
    logic_at_top_ |= depth_ == 0;
    // The middle term is read a second time, so a chain within a chain would double the work at each level.
    if (std::exchange(chaining_, true)) fail("write this chain of comparisons with 'and'");
    const std::size_t jump = target_.code_.size();
    emit({and_then, token_at_});
    at_ = middle;
    nim_sum();
    sign = accept(comparisons);
    nim_sum();
    if (sign) emit(*sign);
    target_.code_[jump].index = target_.code_.size();
    chaining_ = false;
    return true;
  }

  bool chain(std::span<const Sign> signs, bool (Parser::*read)()) {
    bool truth = (this->*read)();
    while (const std::optional<Instruction> sign = accept(signs)) {
      const bool second = (this->*read)();
      truth = sign->operation == Operation::exclusive_or && truth && second;
      emit(*sign);
    }
    return truth;
  }
  bool nim_sum() { return chain(std::array{Sign{"xor", Operation::exclusive_or}}, &Parser::sum); }
  bool sum() { return chain(sums, &Parser::product); }
  bool product() { return chain(products, &Parser::signed_power); }

  bool signed_power() {
    if (accept("-")) {
      const std::size_t place = token_at_;
      nested(&Parser::signed_power);
      emit({negate, place});
      return false;
    }
    const bool truth = atom();
    if (!accept("^") && !accept("**")) return truth;
    const std::size_t place = token_at_;
    nested(&Parser::signed_power);
    emit({Operation::power, place});
    return false;
  }

  bool atom() {
    if (accept("(")) {
      const bool truth = nested(&Parser::either);
      if (!accept(")")) fail("a ')' is missing");
      return truth;
    }
    const std::size_t start = at_;
    if (accept("'") || accept("\"")) {
      const std::size_t closing = text_.find(text_[start], at_);
      if (closing == std::string_view::npos) fail("a closing quote is missing");
      emit({.operation = constant,
            .offset = start,
            .constant = Datum::Text{std::string(text_.substr(at_, closing - at_))}});
      at_ = closing + 1;
      return false;
    }
    const bool is_name = at_ < text_.size() && is_letter(text_[at_]);
    while (at_ < text_.size() &&
           (is_digit(text_[at_]) || (is_name ? is_letter(text_[at_]) : text_[at_] == '.')))
      ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    const Function* called = is_name && with_quantities_ ? lookup_function(word) : nullptr;
    if (called != nullptr && accept("(")) return call(*called, start);
    if (is_name) {
      name(word, start);
      return false;
    }
    if (word.empty() || !is_digit(word.back()) || std::ranges::count(word, '.') > 1)
      refuse_at(
          target_.text_, start,
          std::string_view("*^{+").find(text_.substr(start, 1)) == std::string_view::npos ||
                  start == text_.size()
              ? "a number or a name is needed here"
              : "a number or a name is needed here; a Conway value goes in quotes, as in value == '*2'");
    emit({.operation = constant, .offset = start, .constant = Rational::parse(word)});
    return false;
  }

  void name(std::string_view word, std::size_t start) {
    const std::vector<std::string>& variables = target_.variables_;
    if (const auto found = std::ranges::find(variables, word); found != variables.end()) {
      return emit({variable, start, static_cast<std::size_t>(found - variables.begin())});
    }
    if (const auto* function = std::ranges::find(functions, word, &Sign::text); function != functions.end())
      return call(*function, start);
    if (with_quantities_ && lookup_quantity(word) != nullptr)
      return emit({.operation = quantity, .offset = start, .quantity = lookup_quantity(word)});
    if (with_quantities_ && std::ranges::count(symbols, word) > 0)
      return emit({.operation = constant, .offset = start, .constant = *read_term(std::string(word))});
    std::vector<std::string> known = variables;
    for (const Quantity& each : with_quantities_ ? all_quantities() : std::span<const Quantity>())
      known.emplace_back(each.name);
    for (const Sign& function :
         text_.substr(at_).starts_with('(') ? std::span<const Sign>(functions) : std::span<const Sign>())
      known.emplace_back(function.text);
    refuse_at(target_.text_, start,
              fmt::format("the name '{}' is unknown; {}", shortened(word),
                          known.empty() ? "give it a range, like n=1..10, before it is used"
                                        : suggestion(word, known)));
  }

  bool call(const Function& called, std::size_t start) {
    std::size_t count = 0;
    do {
      nested(&Parser::either);
      ++count;
    } while (accept(","));
    if (!accept(")")) fail("a ')' is missing");
    if (count != called.arguments)
      refuse_at(target_.text_, start,
                fmt::format("'{}' takes {}", called.name, counted(called.arguments, "argument")));
    emit({.operation = Operation::calculator, .offset = start, .function = &called});
    return called.is_test;
  }

  void call(const Sign& function, std::size_t start) {
    if (!accept("(")) fail(fmt::format("'{}' needs its arguments in brackets", function.text));
    std::size_t count = 0;
    do {
      nested(&Parser::either);
      if (++count > 1 || is_unary(function.operation)) emit({function.operation, start});
    } while (accept(","));
    if (!accept(")")) fail("a ')' is missing");
    if (is_unary(function.operation)
            ? count != 1
            : count < 2 || (count > 2 && function.operation == Operation::binomial)) {
      refuse_at(target_.text_, start,
                fmt::format("'{}' takes {}", function.text,
                            is_unary(function.operation) ? "one argument" : "two arguments"));
    }
  }

  Expression& target_;
  std::string_view text_;
  std::size_t at_;
  bool with_quantities_;
  std::size_t token_at_ = 0;
  int depth_ = 0;
  bool chaining_ = false;
  bool logic_at_top_ = false;
};
// NOLINTEND(misc-no-recursion)

Expression::Expression(std::string text, std::size_t first, std::size_t end,
                       std::span<const std::string> variables, bool with_quantities)
    : text_(std::move(text)), first_(first), end_(end), variables_(variables.begin(), variables.end()) {
  Parser(*this, with_quantities).parse();
}

Datum Expression::evaluate(std::span<const std::int64_t> variables, const Ask& ask) const {
  using enum Operation;
  std::vector<Datum> stack;
  for (std::size_t next = 0; next < code_.size();) {
    const Instruction& step = code_[next++];
    if (step.operation == constant) {
      stack.push_back(step.constant);
    } else if (step.operation == variable) {
      stack.emplace_back(Rational(variables[step.index]));
    } else if (step.operation == quantity) {
      stack.push_back(ask(*step.quantity));
    } else if (step.operation == and_then || step.operation == or_else) {
      const bool decided = (stack.back().number() == 1) == (step.operation == or_else);
      if (decided) {
        next = step.index;
      } else {
        stack.pop_back();
      }
    } else {
      const std::size_t first = stack.size() - (step.function != nullptr   ? step.function->arguments
                                                : is_unary(step.operation) ? 1
                                                                           : 2);
      try {
        stack[first] = step.function != nullptr
                           ? call_function(*step.function, std::span(stack).subspan(first))
                           : apply(step.operation, stack[first], stack.back());
      } catch (const InputError& error) {
        std::string when;
        for (std::size_t i = 0; i < variables_.size(); ++i)
          when += fmt::format("{} {} = {}", i == 0 ? " when" : ",", variables_[i], variables[i]);
        refuse_at(text_, step.offset, error.what() + when);
      }
      stack.resize(first + 1);
    }
  }
  return std::move(stack.back());
}

Rational Expression::number(std::span<const std::int64_t> variables, const Ask& ask) const {
  const Datum result = evaluate(variables, ask);
  std::optional<Rational> number = result.number();
  if (!number)
    refuse_at(text_, first_, fmt::format("a number is needed here, but this is {}", result.text(80)));
  return *std::move(number);
}

std::int64_t Expression::integer(std::span<const std::int64_t> variables) const {
  if (code_.size() == 1 && code_.front().operation == Operation::variable)
    return variables[code_.front().index];
  const Rational result = number(variables);
  if (const auto whole = result.to_int64()) return *whole;
  refuse_at(text_, first_,
            fmt::format("this comes to {}, which is {}", shortened(result.text()),
                        result.is_integer() ? "too large" : "not a whole number"));
}

void Expression::require_test() const {
  if (!is_test_) refuse_at(text_, first_, "this is not a test; compare it with something, as in grundy == 0");
}

std::optional<std::pair<Expression, Expression>> Expression::sides() const {
  if (!comparison_) return std::nullopt;
  return std::pair(Expression(text_, first_, comparison_->first, variables_, true),
                   Expression(text_, comparison_->second, end_, variables_, true));
}

bool Expression::uses_variables() const {
  return std::ranges::count(code_, Operation::variable, &Instruction::operation) > 0;
}

bool Expression::uses_variable(std::size_t index) const {
  return std::ranges::any_of(code_, [&](const Instruction& step) {
    return step.operation == Operation::variable && step.index == index;
  });
}

Expression::Ask exact_quantities(Solver& solver, const Position& position) {
  return [&solver, adapted = solver.adapt(position)](const Quantity& quantity) {
    return ask(quantity, solver, adapted, std::nullopt);
  };
}

std::vector<const Quantity*> Expression::quantities() const {
  std::vector<const Quantity*> used;
  for (const Instruction& step : code_) {
    if (step.quantity != nullptr && std::ranges::count(used, step.quantity) == 0)
      used.push_back(step.quantity);
  }
  return used;
}

}  // namespace grundy::detail
