// What the operators and functions of an expression do.
#include <algorithm>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "sweep/comparison.hpp"
#include "sweep/expression.hpp"
#include "sweep/terms.hpp"

namespace grundy::detail {
namespace {

using Operation = Expression::Operation;

constexpr std::uint64_t most_bits = std::uint64_t{1} << 24U;

std::string shown(const Datum& value) { return value.text(80); }

Rational number_in(const Datum& value) {
  std::optional<Rational> number = value.number();
  if (!number) refuse("a number is needed, but this is {}", shown(value));
  return *std::move(number);
}

Rational integer_in(const Datum& value) {
  if (!number_in(value).is_integer()) refuse("a whole number is needed, but this is {}", shown(value));
  return number_in(value);
}

/// `count` as a machine word, unless a result of `count` times `bits` bits would be absurd.
std::int64_t bounded(const Rational& count, std::uint64_t bits) {
  if (absolute(count) * bits > most_bits) refuse("the result would have more than five million digits");
  return count.to_int64().value_or(0);
}

Rational raised(const Rational& base, const Rational& exponent) {
  if (absolute(base) == 1) return (exponent / 2).is_integer() ? 1 : base;
  if (base == 0 && exponent > 0) return 0;
  return power(base, bounded(exponent, std::max<std::uint64_t>(bit_length(base) - 1, 1)));
}

Rational choose(const Rational& n, Rational k) {
  if (n >= 0) k = std::min(k, n - k);
  return k < 0 ? 0 : binomial(n, static_cast<std::uint64_t>(bounded(k, bit_length(n))));
}

Rational compute(Operation operation, const Datum& a, const Datum& b) {
  switch (operation) {
    case Operation::negate: return -number_in(a);
    case Operation::invert: return 1 - number_in(a);
    case Operation::absolute: return absolute(number_in(a));
    case Operation::numerator: return number_in(a).numerator();
    case Operation::denominator: return number_in(a).denominator();
    case Operation::floor: return number_in(a).floor();
    case Operation::ceiling: return ceiling(number_in(a));
    case Operation::root:
      if (number_in(a) < 0) refuse("isqrt needs a number that is not negative, but this is {}", shown(a));
      return integer_root(number_in(a).floor());
    case Operation::add: return number_in(a) + number_in(b);
    case Operation::subtract: return number_in(a) - number_in(b);
    case Operation::multiply: return number_in(a) * number_in(b);
    case Operation::divide: return number_in(a) / number_in(b);
    case Operation::floor_divide: return (number_in(a) / number_in(b)).floor();
    case Operation::modulo: return number_in(a) - (number_in(a) / number_in(b)).floor() * number_in(b);
    case Operation::power: return raised(number_in(a), integer_in(b));
    case Operation::exclusive_or: return exclusive_or(integer_in(a), integer_in(b));
    case Operation::least: return std::min(number_in(a), number_in(b));
    case Operation::greatest: return std::max(number_in(a), number_in(b));
    case Operation::divisor: return greatest_common_divisor(integer_in(a), integer_in(b));
    case Operation::binomial: return choose(integer_in(a), integer_in(b));
    case Operation::equal: return are_equal(a, b);
    case Operation::unequal: return !are_equal(a, b);
    case Operation::less: return std::is_lt(order_of(a, b));
    case Operation::at_most: return std::is_lteq(order_of(a, b));
    case Operation::greater: return std::is_gt(order_of(a, b));
    default: return std::is_gteq(order_of(a, b));
  }
}

}  // namespace

Datum apply(Operation operation, const Datum& a, const Datum& b) {
  const auto is_game = [](const Datum& datum) {
    return datum.as<Value>() != nullptr || datum.as<LoopyValue>() != nullptr ||
           datum.as<Datum::Text>() != nullptr;
  };
  const auto fits_game = [&](const Datum& datum) {
    return is_game(datum) || (datum.number() && is_dyadic(*datum.number()));
  };
  const bool adds =
      operation == Operation::negate || operation == Operation::add || operation == Operation::subtract;
  if (!adds || !(is_game(a) || is_game(b)) || !fits_game(a) || !fits_game(b)) return compute(operation, a, b);
  const auto result_for = [&](const auto& g, const auto& h) {
    return operation == Operation::negate ? -g : operation == Operation::add ? g + h : g - h;
  };
  const auto read = [](const Datum& datum) {
    return datum.as<Datum::Text>() == nullptr ? datum : read_value(datum.text());
  };
  const Datum first = read(a);
  const Datum second = read(b);
  if (first.as<LoopyValue>() == nullptr && second.as<LoopyValue>() == nullptr)
    return result_for(short_game_in(first), short_game_in(second));
  const LoopyValue result = result_for(loopy_game_in(first), loopy_game_in(second));
  return result.as_short() ? Datum(*result.as_short()) : Datum(result);
}

}  // namespace grundy::detail
