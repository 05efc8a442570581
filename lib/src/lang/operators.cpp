// What the operators do, and what they take.
#include <algorithm>

#include "core/text.hpp"
#include "lang/comparison.hpp"
#include "lang/evaluator.hpp"
#include "lang/functions.hpp"
#include "lang/notation.hpp"
#include "numbers/formulas/algebra.hpp"
#include "numbers/formulas/surreal.hpp"
#include "numbers/integers.hpp"
#include "rules/transforms/sum.hpp"
#include "values/loopy/access.hpp"
#include "values/loopy/arithmetic.hpp"
#include "values/short/steps.hpp"

// NOLINTBEGIN(misc-no-recursion): the parser bounds the height.
namespace grundy::detail {
namespace {

Number raised(const Number& base, const Rational& exponent) {
  const std::optional<Rational> fraction = base.rational();
  if (fraction && absolute(*fraction) == 1) return (exponent / 2).is_integer() ? 1 : *fraction;
  if (fraction == 0 && exponent > 0) return {};
  if (fraction)
    return power(*fraction, bounded(exponent, std::max<std::uint64_t>(bit_length(*fraction) - 1, 1)));
  Number result = Rational(1);
  Number square = exponent < 0 ? result / base : base;
  for (std::int64_t rest = bounded(exponent, 4 * base.text().size()); rest != 0; rest /= 2) {
    if (rest % 2 != 0) result = result * square;
    if (rest / 2 != 0) square = square * square;
  }
  return result;
}

/// The same for a `Rational` and a `Number`, since the first is much quicker.
template <class Type>
Type compute(Syntax::Kind kind, const Type& a, const Type& b) {
  switch (kind) {
    case Syntax::Kind::add: return a + b;
    case Syntax::Kind::multiply: return a * b;
    case Syntax::Kind::divide: return a / b;
    case Syntax::Kind::floor_divide: return (a / b).floor();
    default: return a - (a / b).floor() * b;
  }
}

RationalFunction formula_in(const Datum& datum) {
  if (std::optional<RationalFunction> formula = datum.formula()) return *std::move(formula);
  refuse("a fraction or a formula is needed, but this is {}", datum.text(80));
}

RationalFunction compute_in_letters(Syntax::Kind kind, const Datum& a, const Datum& b) {
  switch (kind) {
    case Syntax::Kind::add: return formula_in(a) + formula_in(b);
    case Syntax::Kind::multiply: return formula_in(a) * formula_in(b);
    case Syntax::Kind::divide: return formula_in(a) / formula_in(b);
    case Syntax::Kind::power:
      if (const std::optional<std::int64_t> exponent = b.number().value_or(Rational(1, 2)).to_int64())
        return formula_in(a).power(*exponent);
      refuse("an exponent must be a whole number, not {}", b.text(80));
    default: refuse("this needs real numbers, not formulas in letters or in omega");
  }
}

/// Such a sum is a game with infinitely many positions, and no number.
void refuse_if_long(const Datum& number, const Datum& game) {
  if (long_number(number) && is_game(game) && !game.number()) {
    decline(
        "the sum of {} and {} is neither a number nor a short game, so it has no form here; they can be "
        "compared",
        number.text(40), game.text(40));
  }
}

bool is_misere_form(const Datum& datum) { return datum.as<MisereValue>() != nullptr; }

Datum read_if_text(const Datum& datum) {
  return datum.as<Datum::Text>() == nullptr ? datum : read_notation(datum.as<Datum::Text>()->text);
}

}  // namespace

Datum datum_of(Number number) {
  std::optional<Rational> fraction = number.rational();
  return fraction ? Datum(*std::move(fraction)) : Datum(std::move(number));
}

Datum Evaluator::datum_of(loopy::Sided game) {
  if (game.as_short()) return ValueAccess::of(bench().universe, game.onside);
  return loopy::Access::copy_of(loopy_forms(), game);
}

Datum Evaluator::valued(Datum datum) {
  const auto* position = datum.as<Position>();
  if (position == nullptr) return datum;
  std::optional<Datum> total;
  for (const Position& summand : summands_of(*position)) {
    Datum value = world()->ask("value", summand);
    total = total ? sum(*total, value) : std::move(value);
  }
  return total.value();
}

Number Evaluator::number(const Datum& datum) {
  std::optional<Number> number = exact_number(datum);
  if (!number) number = exact_number(valued(read_if_text(datum)));
  if (number) return *std::move(number);
  refuse("a {}number is needed, but this is {}", long_number(datum) ? "real " : "", valued(datum).text(80));
}

Rational Evaluator::rational(const Datum& datum) {
  std::optional<Rational> fraction = datum.number();
  if (!fraction) fraction = number(datum).rational();
  if (!fraction) refuse("a rational number is needed, but this is {}", datum.text(80));
  return *std::move(fraction);
}

Rational Evaluator::integer(const Datum& datum) {
  Rational whole = rational(datum);
  if (!whole.is_integer()) refuse("a whole number is needed, but this is {}", shortened(whole.text()));
  return whole;
}

loopy::Sided Evaluator::game(const Datum& datum) {
  if (const auto* value = datum.as<Value>()) return loopy::Sided(ValueAccess::import(theory().store, *value));
  if (const auto* value = datum.as<LoopyValue>()) return loopy::Access::import(loopy_forms(), *value);
  if (datum.as<Position>() != nullptr || datum.as<Datum::Text>() != nullptr)
    return game(valued(read_if_text(datum)));
  if (is_misere_form(datum))
    refuse("a game of normal play is needed here, not the misère form {}", datum.text(40));
  if (datum.as<Datum::List>() != nullptr) refuse("a game is needed here, not a list");
  if (datum.as<RationalFunction>() != nullptr && long_number(datum))
    refuse("this needs a game with finitely many positions, which {} is not", datum.text(80));
  const std::optional<Rational> number = datum.number();
  if (!number || datum.as<Datum::Truth>() != nullptr) refuse("a game is needed here, not {}", datum.text(80));
  return loopy::Sided(theory().store.number(*number));
}

ValueId Evaluator::short_game(const Datum& datum) {
  const loopy::Sided sides = game(datum);
  return sides.as_short() ? sides.onside : loopy::short_value_of(loopy_forms(), sides, "this");
}

MisereValue Evaluator::misere_game(const Datum& datum) {
  note_gap("misère forms");
  const auto* position = datum.as<Position>();
  const Datum form = position != nullptr ? world()->ask("misere_value", *position) : read_if_text(datum);
  if (is_misere_form(form)) return *form.as<MisereValue>();
  if (is_game(form) || form.as<Rational>() != nullptr)
    refuse("a value of normal play says too little about misère play; write a nim-heap as *[2]");
  refuse("a misère form is needed here, not {}", form.text(40));
}

Datum Evaluator::operate(const Syntax& node) {
  Datum result = evaluate(node.parts.front());
  place_ = node.mark;
  if (node.kind == Kind::negate) return negative(result);
  for (const Syntax& part : std::span(node.parts).subspan(1)) {
    const Datum next = evaluate(part);
    place_ = node.kind == Kind::add || node.parts.size() > 2 ? part.span.first : node.mark;
    if (node.is_comparison()) return Datum::Truth{compare(node.kind, result, next)};
    result = node.kind == Kind::add ? sum(result, next) : apply(node.kind, result, next);
  }
  return result;
}

Datum Evaluator::apply(Kind kind, const Datum& a, const Datum& b) {
  if (a.as<RationalFunction>() != nullptr || b.as<RationalFunction>() != nullptr) {
    const RationalFunction result =
        compute_in_letters(kind, valued(read_if_text(a)), valued(read_if_text(b)));
    if (has_omega(result) && result.letters().size() > 1)
      refuse("omega cannot be mixed with a game's letters");
    count_formula(result, budget());
    return result;
  }
  if (kind == Kind::power) return detail::datum_of(raised(number(a), integer(b)));
  if (kind == Kind::exclusive_or) {
    if (a.as<Datum::Truth>() != nullptr && b.as<Datum::Truth>() != nullptr)
      return Datum::Truth{a.number() != b.number()};
    return exclusive_or(integer(a), integer(b));
  }
  const std::optional<Rational> x = a.number();
  const std::optional<Rational> y = b.number();
  if (x && y) return compute(kind, *x, *y);
  if (kind == Kind::multiply && ((!x && is_game(a)) || (!y && is_game(b))))
    refuse("there is no product of games; times(n,G) is the sum of n copies");
  return detail::datum_of(compute(kind, number(a), number(b)));
}

loopy::Sided Evaluator::game_sum(loopy::Sided g, loopy::Sided h, bool shows_working) {
  const bool are_short = g.as_short() && h.as_short();
  if (Worksheet* steps = shows_working ? working(are_short) : nullptr)
    steps->add(explain_sum(theory(), g.onside, h.onside));
  return are_short ? loopy::Sided(theory().store.add(g.onside, h.onside)) : loopy::sum(loopy_forms(), g, h);
}

/// Positions are not valued until it is known under which convention.
Datum Evaluator::sum(const Datum& a, const Datum& b) {
  if (a.as<Rational>() != nullptr && b.as<Rational>() != nullptr && !explains())
    return *a.as<Rational>() + *b.as<Rational>();
  if (a.as<Position>() != nullptr && b.as<Position>() != nullptr)
    return *a.as<Position>() + *b.as<Position>();
  const auto is_quoted = [](const Datum& datum) { return datum.as<Datum::Text>() != nullptr; };
  const Datum first = read_if_text(a);
  const Datum second = read_if_text(b);
  if (is_misere_form(first) || is_misere_form(second)) return misere_game(first) + misere_game(second);
  refuse_if_long(first, second);
  refuse_if_long(second, first);
  const auto fits = [](const Datum& datum) {
    return is_game(datum) || datum.as<Position>() != nullptr ||
           (is_short_number(datum) && datum.as<Datum::Truth>() == nullptr);
  };
  const auto is_plain = [&](const Datum& datum) {
    return !is_game(datum) && datum.as<Position>() == nullptr && !is_quoted(datum);
  };
  if (!fits(first) || !fits(second) || (is_plain(a) && is_plain(b) && !explains()))
    return apply(Kind::add, first, second);
  const loopy::Sided g = game(first);
  return datum_of(game_sum(g, game(second), true));
}

Datum Evaluator::negative(const Datum& datum) {
  if (const auto* fraction = datum.as<Rational>()) return -*fraction;
  if (const auto* formula = datum.as<RationalFunction>()) return -*formula;
  if (const auto* infinity = datum.as<Datum::Infinity>()) return Datum::Infinity{!infinity->negative};
  const Datum value = valued(read_if_text(datum));
  if (is_misere_form(value)) refuse("a misère form has no negative");
  if (!is_game(value)) return detail::datum_of(-number(value));
  loopy::Builder& builder = bench().builder;
  return datum_of(builder.sided(builder.negative(builder.id_of(game(value)))));
}

/// What a position stands for in a comparison with `other`.
Datum Evaluator::beside(const Datum& datum, const Datum& other) {
  if (datum.as<Position>() == nullptr || other.as<Datum::MoveList>() != nullptr) return datum;
  if (other.as<GrundyValue>() != nullptr)
    refuse("a Grundy value is no game; compare it with that of the position, as in grundy(kayles(n))");
  return is_misere_form(other) ? misere_game(datum) : valued(datum);
}

void Evaluator::explain_order(const Datum& a, const Datum& b) {
  const auto fits = [](const Datum& datum) {
    return is_game(datum) || (datum.as<Rational>() != nullptr && is_short_number(datum));
  };
  if (!explains() || !fits(a) || !fits(b)) return;
  const loopy::Sided g = game(a);
  const loopy::Sided h = game(b);
  if (Worksheet* steps = working(g.as_short() && h.as_short()))
    steps->add(explain_comparison(theory(), g.onside, h.onside));
}

std::partial_ordering Evaluator::order(const Datum& a, const Datum& b) {
  if (a.as<Position>() != nullptr || b.as<Position>() != nullptr)
    return order(valued(beside(a, b)), valued(beside(b, a)));
  explain_order(a, b);
  return order_of(a, b);
}

bool Evaluator::compare(Kind kind, const Datum& a, const Datum& b) {
  if (kind == Kind::equal || kind == Kind::unequal) {
    if (!explains() && a.as<Position>() == nullptr && b.as<Position>() == nullptr)
      return are_equal(a, b) == (kind == Kind::equal);
    const Datum first = beside(a, b);
    const Datum second = beside(b, a);
    explain_order(first, second);
    return are_equal(first, second) == (kind == Kind::equal);
  }
  if (kind == Kind::confused && !expression_->is_conway() && a.number() && b.number() && !is_game(a) &&
      !is_game(b))
    refuse("<> means 'confused with', which numbers never are; for 'not equal', write !=");
  const std::partial_ordering relation = order(a, b);
  switch (kind) {
    case Kind::less: return std::is_lt(relation);
    case Kind::at_most: return std::is_lteq(relation);
    case Kind::greater: return std::is_gt(relation);
    case Kind::at_least: return std::is_gteq(relation);
    default: return relation == std::partial_ordering::unordered;
  }
}

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
