#include <algorithm>
#include <numeric>

#include <grundy/rational_function.hpp>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "numbers/formulas/algebra.hpp"
#include "numbers/formulas/surreal.hpp"
#include "numbers/integers.hpp"

namespace grundy {

using detail::Polynomial;

/// The two have no common factor, the denominator has the sign 1, and every letter occurs.
struct RationalFunction::Fraction {
  std::shared_ptr<const std::vector<std::string>> letters;
  Polynomial top;
  Polynomial bottom;
};

struct RationalFunctionAccess {
  using Fraction = RationalFunction::Fraction;
  using Letters = std::shared_ptr<const std::vector<std::string>>;

  static const Fraction& fraction(const RationalFunction& function) { return *function.fraction_; }

  static Polynomial constant(const Rational& whole, std::size_t variables) {
    const Polynomial::Term term{whole, std::vector<unsigned>(variables)};
    return {variables, {&term, 1}};
  }

  /// From a fraction in lowest terms, which may have lost letters or have its sign below.
  static RationalFunction tidied(Fraction value) {
    if (value.top.sign() == 0) return {};
    if (value.bottom.sign() < 0) value = {value.letters, -value.top, -value.bottom};
    const std::vector<std::int64_t> above = value.top.degrees();
    std::vector<std::int64_t> places = value.bottom.degrees();
    std::int64_t count = 0;
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = above[i] + places[i] > 0 ? count++ : -1;
    if (count == 0) return value.top.terms().front().coefficient / value.bottom.terms().front().coefficient;
    if (count < std::ssize(places)) {
      std::vector<std::string> used;
      for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= 0) used.push_back((*value.letters)[i]);
      }
      value = renamed(value, std::make_shared<const std::vector<std::string>>(std::move(used)), places);
    }
    RationalFunction result;
    result.fraction_ = std::make_shared<const Fraction>(std::move(value));
    return result;
  }

  static RationalFunction polynomial(const Letters& letters, const Polynomial& value) {
    return tidied({letters, value, constant(1, letters->size())});
  }

  /// Both in the same letters. One of them at least must have some.
  static std::pair<Fraction, Fraction> aligned(const RationalFunction& a, const RationalFunction& b) {
    Letters letters = (a.letters().size() >= b.letters().size() ? a : b).fraction_->letters;
    if (!std::ranges::includes(*letters, a.letters()) || !std::ranges::includes(*letters, b.letters())) {
      std::vector<std::string> all;
      std::ranges::set_union(a.letters(), b.letters(), std::back_inserter(all));
      if (all.size() > Polynomial::most_variables) {
        detail::refuse_size("a formula can have at most {} letters", Polynomial::most_variables);
      }
      letters = std::make_shared<const std::vector<std::string>>(std::move(all));
    }
    return {widened(a, letters), widened(b, letters)};
  }

 private:
  static Fraction renamed(const Fraction& value, const Letters& letters,
                          std::span<const std::int64_t> places) {
    return {letters, value.top.renumbered(letters->size(), places),
            value.bottom.renumbered(letters->size(), places)};
  }

  static Fraction widened(const RationalFunction& function, const Letters& letters) {
    if (const Rational* number = function.number()) {
      return {letters, constant(number->numerator(), letters->size()),
              constant(number->denominator(), letters->size())};
    }
    if (function.letters().size() == letters->size()) return *function.fraction_;
    std::vector<std::int64_t> places;
    for (const std::string& name : function.letters())
      places.push_back(std::ranges::find(*letters, name) - letters->begin());
    return renamed(*function.fraction_, letters, places);
  }
};

namespace {

using Formulas = RationalFunctionAccess;

[[noreturn]] void refuse_enormous_formula() {
  detail::refuse_size("a formula would have a degree above 100,000, or more than 100,000,000 digits");
}

/// FLINT cannot be interrupted, and ends the process if memory runs out, so the size is judged beforehand.
Polynomial bounded_product(const Polynomial& a, const Polynomial& b) {
  constexpr std::int64_t highest_degree = 100'000;
  constexpr double most_bits = 3.3e8;
  const std::vector<std::int64_t> first = a.degrees();
  const std::vector<std::int64_t> second = b.degrees();
  double monomials = 1;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] + second[i] > highest_degree) refuse_enormous_formula();
    monomials *= static_cast<double>(first[i] + second[i] + 1);
  }
  const double terms = std::min(monomials, static_cast<double>(a.term_count() * b.term_count()));
  if (terms * static_cast<double>(a.bits() + b.bits() + 8) > most_bits) refuse_enormous_formula();
  return a * b;
}

/// The polynomial at `values`, times the denominator of each value to the power in `degrees`.
RationalFunction cleared_value(const Polynomial& polynomial, std::span<const RationalFunction> values,
                               std::span<const std::int64_t> degrees) {
  std::vector<std::map<unsigned, RationalFunction>> powers(values.size());
  std::vector<RationalFunction> products;
  for (const Polynomial::Term& term : polynomial.terms()) {
    RationalFunction& product = products.emplace_back(term.coefficient);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const unsigned exponent = term.exponents[i];
      const auto [known, is_new] = powers[i].try_emplace(exponent);
      if (is_new) {
        known->second =
            values[i].numerator().power(exponent) * values[i].denominator().power(degrees[i] - exponent);
      }
      product *= known->second;
    }
  }
  return detail::balanced_sum(products, std::plus());
}

RationalFunction variable_named(std::string_view name) {
  const Polynomial::Term term{1, {1}};
  return Formulas::polynomial(std::make_shared<const std::vector<std::string>>(1, std::string(name)),
                              Polynomial(1, {&term, 1}));
}

}  // namespace

std::uint64_t detail::count_formula(const RationalFunction& function, Budget& budget) {
  constexpr std::uint64_t overhead = 30;  // what any operation costs, in digits
  const std::uint64_t digits = function.digits();
  budget.tick(overhead + digits);
  if (function.number() != nullptr || digits <= budget.limits().max_formula_digits) return overhead + digits;
  refuse_size(
      "a formula has over {} digits; give the letters values with `at`, or raise `max_formula_digits`",
      with_commas(budget.limits().max_formula_digits));
}

bool detail::is_letter_name(std::string_view name) {
  return !name.empty() && name.front() != '_' && is_letter(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); });
}

RationalFunction detail::omega() { return variable_named(omega_letter); }

RationalFunction RationalFunction::letter(std::string_view name) {
  if (!detail::is_letter_name(name))
    detail::refuse("a letter has a name such as p or q2, not '{}'", detail::shortened(name));
  return variable_named(name);
}

const std::vector<std::string>& RationalFunction::letters() const {
  static const std::vector<std::string> none;
  return fraction_ ? *fraction_->letters : none;
}

RationalFunction RationalFunction::numerator() const {
  if (!fraction_) return number_.numerator();
  return fraction_->bottom.is_one() ? *this : Formulas::polynomial(fraction_->letters, fraction_->top);
}

RationalFunction RationalFunction::denominator() const {
  if (!fraction_) return number_.denominator();
  return fraction_->bottom.is_one() ? 1 : Formulas::polynomial(fraction_->letters, fraction_->bottom);
}

std::vector<RationalFunction::Term> RationalFunction::terms() const {
  if (!fraction_) return number_ == 0 ? std::vector<Term>() : std::vector<Term>{{number_.numerator(), {}}};
  std::vector<Term> all = fraction_->top.terms();
  if (letters().size() == 1) {
    std::ranges::reverse(all);
    return all;
  }
  std::ranges::stable_sort(all, {}, [](const Term& term) {
    return std::accumulate(term.exponents.begin(), term.exponents.end(), 0U);
  });
  return all;
}

RationalFunction RationalFunction::at(const Values& values) const {
  if (std::ranges::none_of(letters(), [&](const std::string& name) { return values.contains(name); }))
    return *this;
  std::vector<RationalFunction> point;
  std::vector<std::int64_t> degrees = fraction_->top.degrees();
  for (const std::int64_t degree : fraction_->bottom.degrees()) {
    const std::string& name = letters()[point.size()];
    degrees[point.size()] = std::max(degrees[point.size()], degree);
    point.push_back(values.contains(name) ? values.find(name)->second : letter(name));
  }
  const RationalFunction bottom = cleared_value(fraction_->bottom, point, degrees);
  if (bottom == 0) detail::refuse("{} has no value there: its denominator is 0", detail::shortened(text()));
  return cleared_value(fraction_->top, point, degrees) / bottom;
}

RationalFunction RationalFunction::power(std::int64_t exponent) const {
  if (!fraction_) return detail::power(number_, exponent);
  if (exponent == INT64_MIN) refuse_enormous_formula();
  if (exponent < 0) return 1 / power(-exponent);
  if (exponent <= 1) return exponent == 0 ? 1 : *this;
  const RationalFunction half = power(exponent / 2);
  const auto raised = [&](Polynomial Fraction::* part) {
    const Polynomial square = bounded_product((*half.fraction_).*part, (*half.fraction_).*part);
    return exponent % 2 == 0 ? square : bounded_product(square, (*fraction_).*part);
  };
  return Formulas::tidied({fraction_->letters, raised(&Fraction::top), raised(&Fraction::bottom)});
}

std::uint64_t RationalFunction::digits() const {
  const auto digits_in = [](std::uint64_t bits) { return 1 + bits * 3 / 10; };
  if (!fraction_) return digits_in(detail::bit_length(number_));
  std::uint64_t total = 0;
  for (const Polynomial* part : {&fraction_->top, &fraction_->bottom}) {
    // Missing powers count, since most methods fill them in.
    const auto degree = static_cast<std::uint64_t>(std::ranges::max(part->degrees()));
    total += std::max(part->term_count() * digits_in(part->bits()), degree);
  }
  return total;
}

std::size_t RationalFunction::hash() const {
  if (!fraction_) return number_.hash();
  return detail::hash_on(fraction_->top.hash() ^ std::hash<std::string>()(letters().front()),
                         fraction_->bottom.hash());
}

RationalFunction operator-(const RationalFunction& a) {
  if (!a.fraction_) return -a.number_;
  return Formulas::tidied({a.fraction_->letters, -a.fraction_->top, a.fraction_->bottom});
}

/// Only a factor that the denominators share can cancel (Henrici).
RationalFunction operator+(const RationalFunction& a, const RationalFunction& b) {
  if (!a.fraction_ && !b.fraction_) return a.number_ + b.number_;
  if (a == 0 || b == 0) return a == 0 ? b : a;
  const auto [x, y] = Formulas::aligned(a, b);
  if (x.bottom == y.bottom) {
    const Polynomial::Cofactors sum = (x.top + y.top).cofactors(x.bottom);
    return Formulas::tidied({x.letters, sum.first, sum.second});
  }
  const auto [shared, only_x, only_y] = x.bottom.cofactors(y.bottom);
  const Polynomial::Cofactors sum =
      (bounded_product(x.top, only_y) + bounded_product(y.top, only_x)).cofactors(shared);
  return Formulas::tidied(
      {x.letters, sum.first, bounded_product(bounded_product(only_x, only_y), sum.second)});
}

RationalFunction operator-(const RationalFunction& a, const RationalFunction& b) {
  return a.fraction_ || b.fraction_ ? a + -b : a.number_ - b.number_;
}

RationalFunction operator*(const RationalFunction& a, const RationalFunction& b) {
  if (!a.fraction_ && !b.fraction_) return a.number_ * b.number_;
  if (a == 0 || b == 0) return {};
  if (a == 1 || b == 1) return a == 1 ? b : a;
  const auto [x, y] = Formulas::aligned(a, b);
  const Polynomial::Cofactors one = x.top.cofactors(y.bottom);
  const Polynomial::Cofactors other = y.top.cofactors(x.bottom);
  return Formulas::tidied(
      {x.letters, bounded_product(one.first, other.first), bounded_product(one.second, other.second)});
}

RationalFunction operator/(const RationalFunction& a, const RationalFunction& b) {
  if (!b.fraction_) return a.fraction_ ? a * (1 / b.number_) : a.number_ / b.number_;
  return a * Formulas::tidied({b.fraction_->letters, b.fraction_->bottom, b.fraction_->top});
}

bool operator==(const RationalFunction& a, const RationalFunction& b) {
  if (!a.fraction_ || !b.fraction_) return !a.fraction_ && !b.fraction_ && a.number_ == b.number_;
  return a.letters() == b.letters() && a.fraction_->top == b.fraction_->top &&
         a.fraction_->bottom == b.fraction_->bottom;
}

std::vector<std::pair<RationalFunction, std::int64_t>> detail::factors_of(const RationalFunction& function,
                                                                          Polynomial::Factors kind) {
  std::vector<std::pair<RationalFunction, std::int64_t>> all;
  if (function.number() != nullptr) return all;
  const auto& fraction = Formulas::fraction(function);
  for (const auto& [factor, exponent] : fraction.top.factors(kind))
    all.emplace_back(Formulas::polynomial(fraction.letters, factor), exponent);
  return all;
}

}  // namespace grundy
