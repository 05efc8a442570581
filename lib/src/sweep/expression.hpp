#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/datum.hpp>

namespace grundy::detail {

struct Function;
struct LoopyFunction;
struct Quantity;
class Pattern;
class Scope;
class Solver;

/// A parsed expression over exact numbers, outcome letters and `inf`.
class Expression {
 public:
  enum class Operation : std::uint8_t {
    constant,
    variable,
    quantity,
    calculator,
    quoted,  ///< text with variables in it
    other_position,
    // These are about the position, the roll or the move in scope.
    field_total,
    field,
    die,
    roll_chance,
    gain,
    is_best,
    before,
    // These range over moves or rolls.
    count_all,
    sum_all,
    least_of_all,
    greatest_of_all,
    any,
    all,
    negate,
    invert,
    absolute,
    numerator,
    denominator,
    floor,
    ceiling,
    root,
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    power,
    exclusive_or,
    least,
    greatest,
    divisor,
    binomial,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    and_then,
    or_else,
  };
  /// Postfix code, so that no length of expression costs stack.
  struct Instruction {
    Operation operation;
    std::size_t offset = 0;  ///< in the text, for messages
    std::size_t index = 0;   ///< of a variable, or where `and` or `or` skips to; or a count of arguments
    Datum constant;
    const Quantity* quantity = nullptr;
    const Function* function = nullptr;  ///< of a call, as it works on short games
    const LoopyFunction* loopy_function = nullptr;
    std::shared_ptr<const Pattern> pattern;
    std::vector<Expression> parts;  ///< evaluated in another scope: what is added up, and perhaps its `if`
    bool over_rolls = false;
  };

  /// Parses `text` from byte `first` up to `end`. Messages point into the whole of `text`.
  Expression(std::string text, std::size_t first, std::size_t end, std::span<const std::string> variables,
             bool with_quantities, int depth = 0);

  /// A truth is 1 or 0.
  [[nodiscard]] Datum evaluate(std::span<const std::int64_t> variables, const Scope* scope = nullptr) const;
  [[nodiscard]] Rational number(std::span<const std::int64_t> variables, const Scope* scope = nullptr) const;
  [[nodiscard]] std::int64_t integer(std::span<const std::int64_t> variables) const;
  /// Refuses an expression that is not true or false.
  void require_test() const;
  /// The two sides, if the whole is one comparison.
  [[nodiscard]] std::optional<std::pair<Expression, Expression>> sides() const;

  /// Whether it ranges over moves or rolls.
  [[nodiscard]] bool looks_at_moves() const;
  [[nodiscard]] bool uses_variables() const;
  [[nodiscard]] bool uses_variable(std::size_t index) const;
  [[nodiscard]] std::vector<const Quantity*> quantities() const;
  [[nodiscard]] std::string_view text() const {
    return std::string_view(text_).substr(first_, end_ - first_);
  }

 private:
  class Parser;
  [[nodiscard]] static std::optional<Rational> fold(const Instruction& step,
                                                    std::span<const std::int64_t> variables,
                                                    const Scope& scope);
  /// Whether it holds for some instruction, here or in a part.
  [[nodiscard]] bool has(const std::function<bool(const Instruction&)>& test) const;

  std::string text_;
  std::size_t first_;
  std::size_t end_;
  std::vector<std::string> variables_;
  std::vector<Instruction> code_;
  bool is_test_ = false;
  std::optional<std::pair<std::size_t, std::size_t>>
      comparison_;  // where the sign of a lone comparison begins and ends
};

[[nodiscard]] constexpr bool is_unary(Expression::Operation operation) {
  return operation >= Expression::Operation::negate && operation <= Expression::Operation::root;
}

/// True for the words that expressions keep for themselves. Any other name can be hidden by a variable.
[[nodiscard]] bool is_reserved(std::string_view name);
/// True for a word that is an expression by itself, but no quantity: `total`, say, or `P`.
[[nodiscard]] bool is_expression_word(std::string_view name);

/// Refuses what is no number, Conway value, or text of one.
[[nodiscard]] Value short_game_in(const Datum& datum);

/// Calls a function of the calculator; throws `InputError` without a place.
[[nodiscard]] Datum call_function(const Expression::Instruction& call, std::span<const Datum> arguments,
                                  Solver& solver);

/// Applies a unary or binary operation; throws `InputError` without a place.
[[nodiscard]] Datum apply(Expression::Operation operation, const Datum& a, const Datum& b);

}  // namespace grundy::detail
