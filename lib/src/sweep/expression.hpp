#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/datum.hpp>

namespace grundy::detail {

struct Function;
struct Quantity;
class Solver;

/// A parsed expression over exact numbers, outcome letters and `inf`.
class Expression {
 public:
  enum class Operation : std::uint8_t {
    constant,
    variable,
    quantity,
    calculator,
    negate,
    invert,
    absolute,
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
    std::size_t index = 0;   ///< of a variable, or of the instruction that `and` or `or` skips to
    Datum constant;
    const Quantity* quantity = nullptr;
    const Function* function = nullptr;
  };
  using Ask = std::function<Datum(const Quantity&)>;

  /// Parses `text` from byte `first` up to `end`. Messages point into the whole of `text`.
  Expression(std::string text, std::size_t first, std::size_t end, std::span<const std::string> variables,
             bool with_quantities);

  /// A truth is 1 or 0.
  [[nodiscard]] Datum evaluate(std::span<const std::int64_t> variables, const Ask& ask = {}) const;
  [[nodiscard]] Rational number(std::span<const std::int64_t> variables, const Ask& ask = {}) const;
  [[nodiscard]] std::int64_t integer(std::span<const std::int64_t> variables) const;
  /// Refuses an expression that is not true or false.
  void require_test() const;
  /// The two sides, if the whole is one comparison.
  [[nodiscard]] std::optional<std::pair<Expression, Expression>> sides() const;

  [[nodiscard]] bool uses_variables() const;
  [[nodiscard]] bool uses_variable(std::size_t index) const;
  [[nodiscard]] std::vector<const Quantity*> quantities() const;
  [[nodiscard]] std::string_view text() const {
    return std::string_view(text_).substr(first_, end_ - first_);
  }

 private:
  class Parser;

  std::string text_;
  std::size_t first_;
  std::size_t end_;
  std::vector<std::string> variables_;
  std::vector<Instruction> code_;
  bool is_test_ = false;
  std::optional<std::pair<std::size_t, std::size_t>>
      comparison_;  // where the sign of a lone comparison begins and ends
};

/// Gives the exact value of any quantity at `position`.
[[nodiscard]] Expression::Ask exact_quantities(Solver& solver, const Position& position);

/// True for the words that expressions keep for themselves. Any other name can be hidden by a variable.
[[nodiscard]] bool is_reserved(std::string_view name);

/// Calls a function of the calculator; throws `InputError` without a place.
[[nodiscard]] Datum call_function(const Function& function, std::span<const Datum> arguments);

/// Applies a unary or binary operation; throws `InputError` without a place.
[[nodiscard]] Datum apply(Expression::Operation operation, const Datum& a, const Datum& b);

}  // namespace grundy::detail
