#include "numbers/formulas/roots.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

RationalFunction formula_named(std::string_view text) {
  return RationalFunction::parse(text, std::vector<std::string>{"p", "q", "r", "alpha", "p_1"});
}

/// A random expression, worked out both as a formula and in numbers at `point`.
// NOLINTNEXTLINE(misc-no-recursion)
std::pair<RationalFunction, Rational> random_formula(Dice& dice, const RationalFunction::Values& point,
                                                     int depth) {
  if (depth == 0) {
    const auto& [letter, value] = *std::next(point.begin(), dice.below(3));
    const Rational number(dice.below(9) - 4, 1 + dice.below(3));
    if (dice.below(3) == 0) return {number, number};
    return {RationalFunction::letter(letter), *value.number()};
  }
  const auto [a, x] = random_formula(dice, point, depth - 1);
  const auto [b, y] = random_formula(dice, point, dice.below(depth));
  switch (dice.below(y == 0 ? 3 : 4)) {
    case 0: return {a + b, x + y};
    case 1: return {a - b, x - y};
    case 2: return {a * b, x * y};
    default: return {a / b, x / y};
  }
}

}  // namespace

TEST_CASE("formulas agree with fractions at a point, and read back what they print") {
  const RationalFunction::Values point{
      {"p", Rational(17, 101)}, {"q", Rational(59, 103)}, {"r", Rational(-5, 107)}};
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const auto [formula, value] = random_formula(dice, point, 5);
    CAPTURE(seed, formula.text());
    CHECK(formula.at(point) == value);
    CHECK(formula.at({{"p", point.at("p")}}).at(point) == value);
    CHECK(formula_named(formula.text()) == formula);
    CHECK(formula_named(formula.text()).hash() == formula.hash());
    CHECK(formula.numerator() / formula.denominator() == formula);
  }
}

TEST_CASE("a formula is kept in lowest terms, and forgets a letter that cancels") {
  CHECK(formula_named("(1 - p^2)/(2 - 2p)").text() == "(1 + p)/2");
  CHECK(formula_named("(p*q + q)/q").letters() == std::vector<std::string>{"p"});
  CHECK(*formula_named("p + (1 - p)").number() == 1);
  CHECK(formula_named("1/(p - 1)").text() == "-1/(1 - p)");
  CHECK(formula_named("3p²(1−p)/(q**2 + q)").text() == "3*p^2*(1 - p)/(q*(1 + q))");
  CHECK(formula_named("pq^2").text() == "p*q^2");
  CHECK(formula_named("-p^2 - p").text() == "-p*(1 + p)");
  CHECK(formula_named("alpha^10/(1 - p_1)").latex() == "\\frac{\\alpha^{10}}{1 - p_{1}}");
  CHECK(formula_named("p^2").at({{"p", formula_named("1/(1 + q)")}}).text() == "1/(1 + 2*q + q^2)");
}

TEST_CASE("a formula that is doubtful, undefined or enormous is refused") {
  const auto complaint = [](std::string_view text) { return refusal([&] { return formula_named(text); }); };
  CHECK(mentions(complaint("1/2p"), "how far the denominator goes"));
  CHECK(mentions(complaint("1 - x"), "'x' is not among the letters"));
  CHECK(mentions(complaint("p/(q - q)"), "divides by zero"));
  CHECK(mentions(complaint("(1 - p"), "not closed"));
  CHECK(mentions(complaint("p^q"), "exponent"));
  CHECK(mentions(complaint("(1 + p)^3000"), "a power is too large"));
  CHECK(mentions(complaint("(p - q)^52 (p + qp)^643"), "a product is too large"));
  CHECK(mentions(complaint("(1 + p)^1500 + (1 + q)^1500"), "a sum is too large"));
  CHECK(mentions(complaint(std::string(500, '(')), "nested"));
  CHECK(mentions(refusal([] { return formula_named("1/p").at({{"p", 0}}); }), "denominator is 0"));
  CHECK(mentions(refusal<LimitError>([] { return formula_named("p").power(1'000'000); }), "degree"));
}

TEST_CASE("a sign chart finds the roots that a polynomial was made of") {
  using detail::Root;
  detail::Budget budget;
  const RationalFunction p = formula_named("p");
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    std::map<Rational, int> inside;
    RationalFunction polynomial = p * p + 1;
    for (int count = dice.below(7); count > 0; --count) {
      const Rational root(dice.below(16) - 2, 12);
      polynomial *= p - root;
      if (root > 0 && root < 1) ++inside[root];
    }
    const detail::SignChart chart = detail::sign_chart(polynomial, budget);
    CAPTURE(polynomial.text());
    CHECK(chart.first_sign == polynomial.at({{"p", Rational(1, 100)}}).number()->sign());
    REQUIRE(chart.zeros.size() == inside.size());
    for (auto zero = chart.zeros.begin(); const auto& [root, times] : inside) {
      CHECK(zero->changes_sign == (times % 2 == 1));
      CHECK(zero->root.minimal_polynomial() == 0);
      CHECK(zero++->root.lower() == root);
    }
  }
  const auto only_root = [&](std::string_view text) {
    return detail::sign_chart(formula_named(text), budget).zeros.at(0).root;
  };
  const Root golden = only_root("(p^2 + p - 1)(p + 3)");
  CHECK(golden == only_root("(p^2 + p - 1)(p^2 + 5)"));
  CHECK(golden > only_root("1000000000p - 618033988"));
  CHECK(golden < only_root("1000000000p - 618033989"));
  CHECK(golden.minimal_polynomial() == formula_named("p^2 + p - 1"));
}

}  // namespace grundy::testing
