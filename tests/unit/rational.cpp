#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("fractions are read exactly and strictly") {
  CHECK(Rational::parse("010") == 10);
  CHECK(Rational::parse("2/4").text() == "1/2");
  CHECK(Rational::parse("-0.40") == Rational(-2, 5));
  CHECK(Rational(1, -2).text() == "-1/2");
  for (const char* bad : {"", "1/0", "1/", "1e3", "1/2x", "--1", "1.2.3"})
    CHECK_THROWS_AS(Rational::parse(bad), InputError);
  CHECK_THROWS_AS(Rational(1, 0), InputError);
}

TEST_CASE("decimals round halves away from zero") {
  CHECK(Rational(135, 32).decimal(3) == "4.219");
  CHECK(Rational(-1, 8).decimal(2) == "-0.13");
  CHECK(Rational(-1, 1000).decimal(2) == "0.00");
  CHECK(Rational(19, 2).decimal(0) == "10");
}

TEST_CASE("arithmetic in machine words agrees with arithmetic in GMP") {
  const Rational huge = Rational::parse("1000000000000000000000000000057");
  std::vector<Rational> numbers;
  for (const std::int64_t top :
       {INT64_MIN, INT64_MIN + 1, std::int64_t{-7}, std::int64_t{0}, std::int64_t{1} << 32, INT64_MAX}) {
    for (const std::int64_t bottom : {std::int64_t{1}, std::int64_t{6}, INT64_MAX})
      numbers.emplace_back(top, bottom);
  }
  for (const Rational& a : numbers) {
    CHECK(Rational::parse(a.text()) == a);
    CHECK(a.floor() == (a + huge).floor() - huge);
    for (const Rational& b : numbers) {
      CHECK(a + b == (a * huge + b * huge) / huge);
      CHECK(a - b == (a + huge) - (b + huge));
      CHECK(a * b == a * huge * b / huge);
      CHECK((a < b) == (a + huge < b + huge));
      // Large integers take a short cut, and large fractions do not.
      CHECK(a * huge + b == (a * huge / 11 + b / 11) * 11);
      CHECK(a * huge - b == (a * huge / 11 - b / 11) * 11);
      CHECK(a * huge * b == a * huge / 11 * b / Rational(1, 11));
    }
  }
}

}  // namespace grundy::testing
