// Turns the text of an expression into postfix code.
#include <algorithm>
#include <array>

#include "analysis/quantities.hpp"
#include "calc/functions.hpp"
#include "calc/loopy_functions.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"
#include "sweep/expression.hpp"
#include "sweep/pattern.hpp"
#include "sweep/spelling.hpp"
#include "sweep/terms.hpp"

namespace grundy::detail {

// NOLINTBEGIN(misc-no-recursion): `nested` bounds the depth.
/// Each method returns whether what it read is a truth.
class Expression::Parser {
 public:
  Parser(Expression& target, bool with_quantities, int depth)
      : target_(target),
        text_(std::string_view(target.text_).substr(0, target.end_)),
        at_(target.first_),
        with_quantities_(with_quantities),
        outer_depth_(depth) {}

  void parse() {
    target_.is_test_ = either();
    skip_spaces();
    if (at_ < text_.size()) fail(advice_on_rest());
    if (logic_at_top_) target_.comparison_.reset();
  }

 private:
  using Sign = spelling::Sign;
  using enum Operation;
  static constexpr int deepest = 200;

  [[noreturn]] void fail(std::string_view message) const { refuse_at(target_.text_, at_, message); }

  /// For text that follows a whole expression.
  std::string_view advice_on_rest() {
    const std::size_t rest = at_;
    const Finally stay([&] { at_ = rest; });
    if (accept("mod")) return "a remainder is written with %";
    if (accept("in")) return "there is no 'in'; join tests by 'or', as in n == 1 or n == 4";
    if (accept(",")) return "one expression is needed here, not a list";
    if (is_letter(text_[at_]) || text_[at_] == '(')
      return "an operator is missing here; a product is written with *";
    return "this was not expected; tests are joined by the words and, or, not";
  }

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
    if (++depth_ + outer_depth_ > deepest) fail("the expression is nested more than 200 deep");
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
    std::optional<Instruction> sign = accept(spelling::comparisons);
    if (!sign) return truth;
    if (depth_ == 0) target_.comparison_ = {token_at_, at_};
    const std::size_t middle = at_;
    nim_sum();
    emit(*sign);
    if (!accept(spelling::comparisons)) return true;
    logic_at_top_ |= depth_ == 0;
    // The middle term is read a second time, so a chain within a chain would double the work at each level.
    if (std::exchange(chaining_, true)) fail("write this chain of comparisons with 'and'");
    const std::size_t jump = target_.code_.size();
    emit({and_then, token_at_});
    at_ = middle;
    nim_sum();
    sign = accept(spelling::comparisons);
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
  bool sum() { return chain(spelling::sums, &Parser::product); }
  bool product() { return chain(spelling::products, &Parser::signed_power); }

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
      quote(std::string(text_.substr(at_, closing - at_)), start);
      at_ = closing + 1;
      return false;
    }
    const bool is_name = at_ < text_.size() && is_letter(text_[at_]);
    while (at_ < text_.size() &&
           (is_digit(text_[at_]) || (is_name ? is_letter(text_[at_]) : text_[at_] == '.')))
      ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    if (is_name && with_quantities_ && std::ranges::count(target_.variables_, word) == 0) {
      if (const std::optional<bool> truth = about_position(word, start)) return *truth;
    }
    if (is_name && with_quantities_) {
      if (const std::optional<bool> truth = call_calculator(word, start)) return *truth;
    }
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

  void quote(const std::string& text, std::size_t start) {
    const auto is_variable = [&](std::string_view word) {
      return std::ranges::count(target_.variables_, word) > 0;
    };
    if (std::ranges::none_of(split(text, "{}|,/()+-*^ "), is_variable))
      return emit({.operation = constant, .offset = start, .constant = Datum::Text{text}});
    // A list that is no Conway value may be a board, with a / between its rows.
    const bool is_list = text.find(',') != std::string::npos && text.find('{') == std::string::npos;
    const Pattern::Syntax syntax{
        .separators = ",/|", .own_signs = "*^+{", .substitutes = true, .divides = !is_list};
    emit({.operation = quoted,
          .offset = start,
          .pattern = std::make_shared<Pattern>(text, 0, syntax, target_.variables_)});
  }

  /// Reads them up to the closing bracket, and counts them.
  std::size_t arguments() {
    std::size_t count = 0;
    do {
      nested(&Parser::either);
      ++count;
    } while (accept(","));
    if (!accept(")")) fail("a ')' is missing");
    return count;
  }

  /// Where `word` next stands outside brackets and quotes, or else the closing bracket.
  [[nodiscard]] std::size_t find_outside_brackets(std::string_view word, std::size_t from) const {
    const auto is_in_word = [&](std::size_t place) {
      return place < text_.size() && (is_letter(text_[place]) || is_digit(text_[place]));
    };
    int open = 0;
    for (std::size_t place = from; place < text_.size(); ++place) {
      if (text_[place] == '\'' || text_[place] == '"')
        place = std::min(text_.find(text_[place], place + 1), text_.size() - 1);
      open += static_cast<int>(text_[place] == '(') - static_cast<int>(text_[place] == ')');
      if (open < 0) return place;
      if (open == 0 && !word.empty() && text_.substr(place).starts_with(word) && !is_in_word(place - 1) &&
          !is_in_word(place + word.size()))
        return place;
    }
    refuse_at(target_.text_, text_.size(), "a ')' is missing");
  }

  /// Reads the text up to `end` as an expression of its own.
  Expression part_up_to(std::size_t end) {
    constexpr int weight = 8;  // A part takes that much more stack than a bracket.
    if (outer_depth_ + depth_ + weight > deepest) fail("the expression is nested too deep");
    return {target_.text_, std::exchange(at_, end),       end, target_.variables_,
            true,          outer_depth_ + depth_ + weight};
  }

  /// After the bracket of `max(gain for moves if is_best)` or `count(rolls)`. Nothing if it is no such thing.
  std::optional<bool> over_moves(Operation operation, std::size_t start) {
    Instruction step{operation, start};
    const std::size_t keyword = find_outside_brackets("for", at_);
    const bool is_test = operation == any || operation == all;
    if (text_[keyword] != ')') {
      step.parts.push_back(part_up_to(keyword));
      if (is_test) step.parts.back().require_test();
      accept("for");
    } else if (operation == count_all) {
      step.parts.emplace_back("1", 0, 1, target_.variables_, false);
    } else if (is_test || operation == sum_all) {
      refuse_at(target_.text_, keyword, "say what this ranges over, as in sum(gain for moves)");
    } else {
      return std::nullopt;
    }
    step.over_rolls = accept("rolls");
    if (!step.over_rolls && !accept("moves")) {
      if (text_[keyword] == ')') return std::nullopt;
      fail("write 'moves' or 'rolls' here");
    }
    if (accept("if")) step.parts.emplace_back(part_up_to(find_outside_brackets("", at_))).require_test();
    if (!accept(")")) fail("write 'if' and a test here, or ')'");
    emit(std::move(step));
    return is_test;
  }

  /// Names that look at other positions, at rolls or at moves. Nothing if `word` is none of them.
  std::optional<bool> about_position(std::string_view word, std::size_t start) {
    const std::size_t after_word = at_;
    const bool has_bracket = accept("(");
    if (const Quantity* asked = lookup_quantity(word); asked != nullptr && has_bracket) {
      const std::size_t count = arguments();
      emit({.operation = other_position, .offset = start, .index = count, .quantity = asked});
      return false;
    }
    if (const auto* fold = std::ranges::find(spelling::folds, word, &Sign::text);
        fold != spelling::folds.end() && has_bracket) {
      if (const std::optional<bool> truth = over_moves(fold->operation, start)) return truth;
    }
    const auto* detail = std::ranges::find(spelling::details, word, &Sign::text);
    const bool takes_argument =
        detail != spelling::details.end() && spelling::takes_argument(detail->operation);
    if (!takes_argument) at_ = after_word;
    if (detail == spelling::details.end()) return std::nullopt;
    Instruction step{detail->operation, start};
    if (takes_argument && !has_bracket) fail(fmt::format("'{}' needs its argument in brackets", word));
    if (step.operation == before) {
      step.parts.push_back(part_up_to(find_outside_brackets("", at_)));
      accept(")");
    } else if (takes_argument) {
      step.index = arguments();
      if (step.index != 1) refuse_at(target_.text_, start, fmt::format("'{}' takes one argument", word));
    }
    const bool truth = step.operation == is_best || (step.operation == before && step.parts.front().is_test_);
    emit(std::move(step));
    return truth;
  }

  void name(std::string_view word, std::size_t start) {
    const std::vector<std::string>& variables = target_.variables_;
    if (const auto found = std::ranges::find(variables, word); found != variables.end()) {
      return emit({variable, start, static_cast<std::size_t>(found - variables.begin())});
    }
    if (const auto* function = std::ranges::find(spelling::functions, word, &Sign::text);
        function != spelling::functions.end())
      return call(*function, start);
    if (with_quantities_ && lookup_quantity(word) != nullptr)
      return emit({.operation = quantity, .offset = start, .quantity = lookup_quantity(word)});
    if (with_quantities_ && std::ranges::count(spelling::symbols, word) > 0)
      return emit({.operation = constant, .offset = start, .constant = *read_term(std::string(word))});
    std::vector<std::string> known = variables;
    for (const Quantity& each : with_quantities_ ? all_quantities() : std::span<const Quantity>())
      known.emplace_back(each.name);
    for (const Sign& function : text_.substr(at_).starts_with('(')
                                    ? std::span<const Sign>(spelling::functions)
                                    : std::span<const Sign>())
      known.emplace_back(function.text);
    refuse_at(target_.text_, start,
              fmt::format("the name '{}' is unknown; {}", shortened(word),
                          known.empty() ? "give it a range, like n=1..10, before it is used"
                                        : suggestion(word, known)));
  }

  /// Nothing unless `word` is a function of the calculator, with a bracket after it.
  std::optional<bool> call_calculator(std::string_view word, std::size_t start) {
    const Function* called = lookup_function(word);
    const LoopyFunction* loopy = lookup_loopy_function(word);
    if ((called == nullptr && (loopy == nullptr || loopy->is_extension)) || !accept("(")) return std::nullopt;
    const std::size_t wanted = called != nullptr ? called->arguments : loopy->arguments;
    if (arguments() != wanted)
      refuse_at(target_.text_, start, fmt::format("'{}' takes {}", word, counted(wanted, "argument")));
    emit({.operation = calculator,
          .offset = start,
          .index = wanted,
          .function = called,
          .loopy_function = loopy});
    return word.starts_with("is_");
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
  int outer_depth_;
  std::size_t token_at_ = 0;
  int depth_ = 0;
  bool chaining_ = false;
  bool logic_at_top_ = false;
};
// NOLINTEND(misc-no-recursion)

Expression::Expression(std::string text, std::size_t first, std::size_t end,
                       std::span<const std::string> variables, bool with_quantities, int depth)
    : text_(std::move(text)), first_(first), end_(end), variables_(variables.begin(), variables.end()) {
  Parser(*this, with_quantities, depth).parse();
}

}  // namespace grundy::detail
