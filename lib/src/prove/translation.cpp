#include "prove/translation.hpp"

#include <numeric>

#include "core/text.hpp"
#include "core/transformed.hpp"
#include "logic/digit_set.hpp"
#include "logic/integers.hpp"

namespace grundy::detail::prove {
namespace {

using logic::Formula;
using logic::Integer;
using logic::Term;
using logic::times;
using Node = Syntax::Kind;

/// Two numbers have different square roots in them.
struct MixedRoots {};

/// With the same denominator and radicand.
std::pair<LinearNumber, LinearNumber> aligned(const LinearNumber& a, const LinearNumber& b) {
  if (a.surd != 0 && b.surd != 0 && a.radicand != b.radicand) throw MixedRoots();
  const Integer denominator = times(a.denominator / std::gcd(a.denominator, b.denominator), b.denominator);
  const auto scaled = [&](const LinearNumber& x) {
    const Integer factor = denominator / x.denominator;
    return LinearNumber{factor * x.whole, factor * x.surd, a.surd != 0 ? a.radicand : b.radicand, denominator,
                        x.is_outcome};
  };
  return {scaled(a), scaled(b)};
}

LinearNumber in_lowest_terms(const LinearNumber& x) {
  Integer common = x.denominator;
  for (const Term& term : {x.whole, x.surd}) {
    common = std::gcd(common, term.constant());
    for (const Term::Summand& summand : term.summands()) common = std::gcd(common, summand.factor);
  }
  if (x.denominator < 0) common = -common;
  return {quotient(x.whole, common), quotient(x.surd, common), x.radicand, x.denominator / common};
}

LinearNumber added(const LinearNumber& a, const LinearNumber& b) {
  const auto [x, y] = aligned(a, b);
  return in_lowest_terms({x.whole + y.whole, x.surd + y.surd, x.radicand, x.denominator});
}

LinearNumber negated(const LinearNumber& x) { return {-x.whole, -x.surd, x.radicand, x.denominator}; }

LinearNumber scaled_by(const LinearNumber& x, const LinearNumber& constant) {
  const Integer radicand = aligned(x, constant).first.radicand;
  const Integer whole = constant.whole.constant();
  const Integer surd = constant.surd.constant();
  return in_lowest_terms({whole * x.whole + times(surd, radicand) * x.surd, surd * x.whole + whole * x.surd,
                          radicand, times(x.denominator, constant.denominator)});
}

/// Of a constant other than 0.
LinearNumber reciprocal(const LinearNumber& x) {
  const Integer whole = x.whole.constant();
  const Integer surd = x.surd.constant();
  const Integer norm = logic::plus(times(whole, whole), -times(times(surd, surd), x.radicand));
  return in_lowest_terms({times(whole, x.denominator), -times(surd, x.denominator), x.radicand, norm});
}

Term floor_of(const LinearNumber& x) {
  return quotient(x.surd == 0 ? x.whole : x.whole + root_multiple(x.surd, x.radicand), x.denominator);
}

Formula is_at_least(const LinearNumber& a, const LinearNumber& b) {
  LinearNumber gap = added(a, negated(b));
  gap.denominator = 1;
  return at_most(0, floor_of(gap));
}

LinearNumber chosen(const Formula& test, const LinearNumber& a, const LinearNumber& b) {
  auto [x, y] = aligned(a, b);
  x.whole = choice(test, x.whole, y.whole);
  x.surd = choice(test, x.surd, y.surd);
  return x;
}

LinearNumber extreme(const LinearNumber& a, const LinearNumber& b, bool wants_least) {
  auto [x, y] = aligned(a, b);
  if (x.surd != 0 || y.surd != 0)
    return wants_least ? chosen(is_at_least(a, b), b, a) : chosen(is_at_least(a, b), a, b);
  x.whole = wants_least ? least(x.whole, y.whole) : greatest(x.whole, y.whole);
  return x;
}

/// The test, if the number is the 1 or 0 that a test counts as.
std::optional<Formula> as_truth(const LinearNumber& x) {
  if (!x.is_whole()) return std::nullopt;
  if (x.whole == 0 || x.whole == 1) return Formula(x.whole == 1);
  if (x.whole.is_constant()) return std::nullopt;
  const auto& test = x.whole.summands().front().atom->test;
  return test && x.whole == choice(*test, 1, 0) ? test : std::nullopt;
}

bool is_call_of(const Syntax& node, std::string_view name) {
  return node.kind == Node::function && node.text == name;
}

}  // namespace

LinearNumber LinearNumber::outcome(const Formula& left_starts_and_loses,
                                   const Formula& right_starts_and_loses) {
  return {.whole = choice(left_starts_and_loses, 2, 0) + choice(right_starts_and_loses, 1, 0),
          .is_outcome = true};
}

std::string Translator::placed(const Syntax& node, std::string_view reason) const {
  return fmt::format("'{}' is out of a proof's reach: {}",
                     shortened(trimmed(node.span.in(expression_.source()))), reason);
}

void Translator::give_up(const Syntax& node, std::string_view reason) const {
  throw OutOfReach(placed(node, reason));
}

void Translator::require(const Formula& needed, const Syntax& node, std::string_view reason) {
  if (!needed.is(true)) faults_.push_back({context_ && !needed, placed(node, reason)});
}

Formula Translator::test(const Syntax& node) {
  const auto truth = as_truth(value(node));
  if (!truth) refuse_at(expression_.source(), node.span.first, "a test is needed here, such as n > 0");
  return *truth;
}

LinearNumber Translator::number(const Syntax& node) {
  LinearNumber result = value(node);
  if (result.is_outcome)
    refuse_at(expression_.source(), node.span.first, "a number is needed here, but this is an outcome");
  return result;
}

Term Translator::integer(const Syntax& node) {
  const LinearNumber x = number(node);
  if (x.is_whole()) return x.whole;
  require(equal(x.surd, 0) && equal(remainder(x.whole, x.denominator), 0), node,
          "it is not always a whole number");
  return quotient(x.whole, x.denominator);
}

std::vector<Term> Translator::integers(std::span<const Syntax> nodes) {
  return transformed(nodes, [&](const Syntax& node) { return integer(node); });
}

Integer Translator::whole_constant(const Syntax& node) {
  const LinearNumber x = number(node);
  if (!x.is_constant() || !x.is_whole()) give_up(node, "a whole constant is needed here");
  return x.whole.constant();
}

LinearNumber Translator::value_where(const Formula& context, const Syntax& node) {
  const Formula outer = std::exchange(context_, context_ && context);
  LinearNumber result = value(node);
  context_ = outer;
  return result;
}

LinearNumber Translator::value(const Syntax& node) try {
  const auto truth = [](const Formula& formula) { return LinearNumber{choice(formula, 1, 0)}; };
  if (const auto on_digits = digit_test(node)) return truth(*on_digits);
  if (node.is_comparison()) return truth(comparison(node));
  switch (node.kind) {
    case Node::number: return constant(node);
    case Node::variable: return {logic::variable(node.index)};
    case Node::local: return locals_.at(node.text);
    case Node::assignment: return locals_.insert_or_assign(node.text, value(node.parts[0])).first->second;
    case Node::statements:
      for (const Syntax& statement : std::span(node.parts).first(node.parts.size() - 1))
        static_cast<void>(value(statement));
      return value(node.parts.back());
    case Node::function: return function(node);
    case Node::quantity:
      if (!quantities_) give_up(node, "only a claim can speak of a quantity");
      return quantities_(node, integers(node.parts), context_);
    case Node::logical_not: return truth(!test(node.parts[0]));
    case Node::conjunction:
    case Node::disjunction: {
      const bool wants_all = node.kind == Node::conjunction;
      const Formula outer = context_;
      Formula result(wants_all);
      for (const Syntax& part : node.parts) {
        context_ = outer && (wants_all ? result : !result);
        result = wants_all ? result && test(part) : result || test(part);
      }
      context_ = outer;
      return truth(result);
    }
    case Node::choice: {
      const Formula condition = test(node.parts[0]);
      const LinearNumber a = value_where(condition, node.parts[1]);
      const LinearNumber b = value_where(!condition, node.parts[2]);
      if (a.is_outcome != b.is_outcome) give_up(node, "it is sometimes an outcome, and sometimes a number");
      if (as_truth(a) && as_truth(b))
        return truth((condition && *as_truth(a)) || (!condition && *as_truth(b)));
      return chosen(condition, a, b);
    }
    default: return arithmetic(node);
  }
} catch (const MixedRoots&) {
  give_up(node, "it mixes two square roots");
}

LinearNumber Translator::constant(const Syntax& node) const {
  const auto above = node.number.numerator().to_int64();
  const auto below = node.number.denominator().to_int64();
  if (!above || !below) give_up(node, "it does not fit 64 bits");
  return {.whole = *above, .denominator = *below};
}

Formula Translator::comparison(const Syntax& node) {
  const bool wants_equal = node.kind == Node::equal;
  if (wants_equal || node.kind == Node::unequal) {
    const LinearNumber a = value(node.parts[0]);
    const LinearNumber b = value(node.parts[1]);
    if (a.is_outcome != b.is_outcome)
      refuse_at(expression_.source(), node.mark, "an outcome never equals a number");
    const auto [x, y] = aligned(a, b);
    const Formula same = as_truth(a) && as_truth(b) ? equivalent(*as_truth(a), *as_truth(b))
                                                    : equal(x.whole, y.whole) && equal(x.surd, y.surd);
    return wants_equal ? same : !same;
  }
  const LinearNumber a = number(node.parts[0]);
  const LinearNumber b = number(node.parts[1]);
  switch (node.kind) {
    case Node::less: return !is_at_least(a, b);
    case Node::at_most: return is_at_least(b, a);
    case Node::greater: return !is_at_least(b, a);
    case Node::at_least: return is_at_least(a, b);
    default: give_up(node, "it compares games");
  }
}

LinearNumber Translator::arithmetic(const Syntax& node) {
  if (node.kind == Node::negate) return negated(number(node.parts[0]));
  if (node.kind < Node::add || node.kind > Node::power) give_up(node, "it is no arithmetic on whole numbers");
  LinearNumber result = number(node.parts[0]);
  for (const Syntax& part : std::span(node.parts).subspan(1)) result = combined(node, result, number(part));
  return result;
}

LinearNumber Translator::combined(const Syntax& node, const LinearNumber& a, const LinearNumber& b) {
  if (node.kind == Node::add) return added(a, b);
  if (node.kind == Node::multiply) {
    if (!a.is_constant() && !b.is_constant()) give_up(node, "it multiplies two unknowns");
    return b.is_constant() ? scaled_by(a, b) : scaled_by(b, a);
  }
  if (node.kind == Node::exclusive_or) {
    if (!a.is_whole() || !b.is_whole()) give_up(node, "xor needs whole numbers");
    require(at_most(0, a.whole) && at_most(0, b.whole), node, "it may take the xor of a negative number");
    if (as_truth(a) && as_truth(b)) return {choice(!equivalent(*as_truth(a), *as_truth(b)), 1, 0)};
    return {exclusive_or(a.whole, b.whole)};
  }
  if (node.kind == Node::power) {
    const Integer exponent = b.whole.constant();
    if (!a.is_constant()) give_up(node, "it is a power of an unknown");
    if (!b.is_constant() || !b.is_whole() || exponent < 0 || exponent > 64)
      give_up(node, "it is a power that is not a small constant");
    LinearNumber power{1};
    for (Integer done = 0; done < exponent; ++done) power = scaled_by(power, a);
    return power;
  }
  if (!b.is_constant()) give_up(node, "it divides by an unknown");
  if (b.whole == 0 && b.surd == 0) refuse_at(expression_.source(), node.mark, "division by zero");
  if (node.kind == Node::modulo && a.is_whole() && b.is_whole())
    return {remainder(a.whole, b.whole.constant())};
  LinearNumber ratio = scaled_by(a, reciprocal(b));
  if (node.kind == Node::divide) return ratio;
  const LinearNumber rounded{floor_of(ratio)};
  return node.kind == Node::floor_divide ? rounded : added(a, negated(scaled_by(rounded, b)));
}

LinearNumber Translator::function(const Syntax& node) {
  const std::string& name = node.text;
  if (name == "true" || name == "false") return {name == "true" ? 1 : 0};
  if (name == "D") return {.whole = -1, .is_outcome = true};
  if (name.size() == 1)
    return LinearNumber::outcome(Formula(name == "P" || name == "R"), Formula(name == "P" || name == "L"));
  if (name == "phi") return {1, 1, 5, 2};
  if (name == "floor") return {floor_of(number(node.parts[0]))};
  if (name == "ceil") return {-floor_of(negated(number(node.parts[0])))};
  if (name == "total" && !fields_.empty()) return {sum_of(fields_)};
  if (name == "field" && !fields_.empty()) {
    const Integer place = whole_constant(node.parts[0]);
    if (place >= 1 && place <= std::ssize(fields_)) return {fields_[place - 1]};
  }
  if (name == "sqrt") {
    LinearNumber root{.surd = 1, .radicand = whole_constant(node.parts[0])};
    if (root.radicand < 1 || root.radicand > 1'000'000)
      give_up(node, "the root must be of a small positive number");
    for (Integer factor = 2; factor * factor <= root.radicand; ++factor) {
      for (; root.radicand % (factor * factor) == 0; root.radicand /= factor * factor)
        root.surd = factor * root.surd;
    }
    return root.radicand == 1 ? LinearNumber{root.surd} : root;
  }
  if (name == "abs" || name == "min" || name == "max") {
    LinearNumber best = number(node.parts[0]);
    for (const Syntax& part : std::span(node.parts).subspan(1))
      best = extreme(best, number(part), name == "min");
    return name == "abs" ? extreme(best, negated(best), false) : best;
  }
  if (name == "pick") {
    std::vector<Integer> table;
    for (const Syntax& part : std::span(node.parts).subspan(1)) table.push_back(whole_constant(part));
    const Term index = integer(node.parts[0]);
    require(at_most(0, index) && less(index, std::ssize(table)), node, "it may pick from outside its list");
    return {logic::pick(index, table)};
  }
  give_up(node, name == "trailing_zeros" ? "only a test such as trailing_zeros(n, 2) % 2 == 1 is in reach"
                                         : "linear arithmetic has no such function");
}

std::optional<Formula> Translator::digit_test(const Syntax& node) {
  if (is_call_of(node, "is_fibonacci"))
    return member(logic::fibonacci_numbers(*budget_), {integer(node.parts[0])});
  if (is_call_of(node, "is_power"))
    return member(logic::powers_of(whole_constant(node.parts[1]), *budget_), {integer(node.parts[0])});
  if (is_call_of(node, "accepts") && node.parts[0].kind == Node::text && !node.parts[0].pattern) {
    const std::vector<Term> numbers = integers(std::span(node.parts).subspan(1));
    return member(logic::read_table(node.parts[0].text, numbers.size(), *budget_), numbers);
  }
  if ((node.kind != Node::equal && node.kind != Node::unequal) || node.parts[0].kind != Node::modulo)
    return std::nullopt;
  const Syntax& zeros = node.parts[0].parts[0];
  if (!is_call_of(zeros, "trailing_zeros")) return std::nullopt;
  const Integer modulus = whole_constant(node.parts[0].parts[1]);
  if (modulus < 1 || modulus > 1000) give_up(node, "the modulus must be from 1 to 1,000");
  const Term size = integer(zeros.parts[0]);
  require(at_most(0, size), zeros, "it may count the zeros of a negative number");
  const auto set = logic::with_trailing_zeros(whole_constant(zeros.parts[1]), modulus,
                                              whole_constant(node.parts[1]), *budget_);
  return node.kind == Node::equal ? member(set, {size}) : !member(set, {size});
}

}  // namespace grundy::detail::prove
