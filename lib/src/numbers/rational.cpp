#include <algorithm>
#include <functional>
#include <numeric>
#include <ostream>

#include <grundy/rational.hpp>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "numbers/big.hpp"

namespace grundy {

using detail::BigInt;
using detail::Int128;
using Fraction =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

struct Rational::Big {
  Fraction value;
};

struct RationalAccess {
  /// The value as a GMP fraction, made in `spare` if it is not held as one.
  static const Fraction& widened(const Rational& value, Fraction& spare) {
    if (value.big_) return value.big_->value;
    mpq_set_si(spare.backend().data(), value.numerator_, static_cast<std::uint64_t>(value.denominator_));
    return spare;
  }

  static Rational narrowed(Fraction value) {
    const auto* const top = mpq_numref(value.backend().data());
    const auto* const bottom = mpq_denref(value.backend().data());
    if (mpz_sizeinbase(top, 2) < 64 && mpz_sizeinbase(bottom, 2) < 64) {
      return small(mpz_get_si(top), mpz_get_si(bottom));
    }
    Rational result;
    result.big_ = std::make_shared<Rational::Big>(Rational::Big{std::move(value)});
    return result;
  }

  static Rational small(std::int64_t numerator, std::int64_t denominator) {
    Rational result;
    result.numerator_ = numerator;
    result.denominator_ = denominator;
    return result;
  }

  /// Nothing if machine words cannot hold the unreduced fraction.
  static std::optional<Rational> reduced(Int128 wide_top, Int128 wide_bottom) {
    if (wide_bottom < 0) {
      wide_top = -wide_top;
      wide_bottom = -wide_bottom;
    }
    if (wide_top > INT64_MAX || wide_top < -INT64_MAX || wide_bottom > INT64_MAX) return std::nullopt;
    const auto top = static_cast<std::int64_t>(wide_top);
    const auto bottom = static_cast<std::int64_t>(wide_bottom);
    if (bottom == 1) return small(top, 1);
    const std::int64_t common = std::gcd(top, bottom);
    return small(top / common, bottom / common);
  }

  /// `on_integers` spares whole numbers the search for common factors.
  template <class Small, class Large>
  static Rational combine(const Rational& a, const Rational& b, Small in_words, Large in_gmp,
                          decltype(&mpz_add) on_integers = nullptr) {
    if (!a.big_ && !b.big_) {
      const auto [top, bottom] = in_words(Int128{a.numerator_}, Int128{a.denominator_}, Int128{b.numerator_},
                                          Int128{b.denominator_});
      if (std::optional<Rational> result = reduced(top, bottom)) return *std::move(result);
    }
    Fraction spare_a;
    Fraction spare_b;
    const Fraction& first = widened(a, spare_a);
    const Fraction& second = widened(b, spare_b);
    if (on_integers == nullptr || !a.is_integer() || !b.is_integer()) return narrowed(in_gmp(first, second));
    Fraction result;
    on_integers(mpq_numref(result.backend().data()), mpq_numref(first.backend().data()),
                mpq_numref(second.backend().data()));
    return narrowed(std::move(result));
  }

  static void add_whole(BigInt& sum, const Rational& whole) {
    if (whole.big_) {
      mpz_add(sum.backend().data(), sum.backend().data(), mpq_numref(whole.big_->value.backend().data()));
    } else {
      sum += whole.numerator_;
    }
  }
};

BigInt detail::big_numerator(const Rational& value) {
  Fraction spare;
  return numerator(RationalAccess::widened(value, spare));
}

void detail::add_whole(BigInt& sum, const Rational& whole) { RationalAccess::add_whole(sum, whole); }

Rational detail::to_rational(const BigInt& numerator, const BigInt& denominator) {
  if (denominator == 0) throw InputError("division by zero");
  Fraction value;
  mpq_set_num(value.backend().data(), numerator.backend().data());
  mpq_set_den(value.backend().data(), denominator.backend().data());
  if (denominator != 1) mpq_canonicalize(value.backend().data());
  return RationalAccess::narrowed(std::move(value));
}

Rational::Rational(std::int64_t numerator, std::int64_t denominator)
    : Rational(Rational(numerator) / Rational(denominator)) {}

void Rational::assign(std::int64_t whole) {
  if (whole == INT64_MIN) {
    *this = RationalAccess::narrowed(Fraction(whole));
  } else {
    numerator_ = whole;
  }
}

void Rational::assign(std::uint64_t whole) {
  if (whole > INT64_MAX) {
    *this = RationalAccess::narrowed(Fraction(whole));
  } else {
    numerator_ = static_cast<std::int64_t>(whole);
  }
}

Rational Rational::parse(std::string_view text) {
  const auto natural = [&](std::string_view digits) {
    if (digits.empty() || !std::ranges::all_of(digits, detail::is_digit)) {
      detail::refuse("'{}' is not a number; write it like 3, 2/5 or 0.4", detail::shortened(text));
    }
    BigInt value;  // Boost's own reader would take a leading zero for octal.
    mpz_set_str(value.backend().data(), std::string(digits).c_str(), 10);
    return value;
  };
  std::string_view rest = detail::trimmed(text);
  const int sign = rest.starts_with('-') ? -1 : 1;
  if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
  const std::size_t mark = rest.find_first_of("/.");
  if (mark == std::string_view::npos) return detail::to_rational(sign * natural(rest));
  const std::string_view before = rest.substr(0, mark);
  const std::string_view after = rest.substr(mark + 1);
  if (rest[mark] == '/') {
    if (natural(after) == 0) detail::refuse("division by zero in '{}'", detail::shortened(text));
    return detail::to_rational(sign * natural(before), natural(after));
  }
  const BigInt scale = pow(BigInt(10), static_cast<unsigned>(after.size()));
  return detail::to_rational(sign * ((before.empty() ? 0 : natural(before)) * scale + natural(after)), scale);
}

std::string Rational::text() const {
  if (big_) return big_->value.str();
  return denominator_ == 1 ? std::to_string(numerator_) : fmt::format("{}/{}", numerator_, denominator_);
}

std::string Rational::decimal(unsigned places) const {
  const BigInt bottom = detail::big_numerator(denominator());
  const BigInt rounded =
      (2 * abs(detail::big_numerator(*this)) * pow(BigInt(10), places) + bottom) / (2 * bottom);
  std::string digits = rounded.str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - places, 1, '.');
  return sign() < 0 && rounded != 0 ? "-" + digits : digits;
}

Rational Rational::numerator() const {
  return big_ ? detail::to_rational(boost::multiprecision::numerator(big_->value)) : numerator_;
}

Rational Rational::denominator() const {
  return big_ ? detail::to_rational(boost::multiprecision::denominator(big_->value)) : denominator_;
}

Rational Rational::floor() const {
  if (!big_) return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0);
  const auto* const value = big_->value.backend().data();
  BigInt whole;
  mpz_fdiv_q(whole.backend().data(), mpq_numref(value), mpq_denref(value));
  return detail::to_rational(whole);
}

int Rational::sign() const {
  return big_ ? big_->value.sign() : static_cast<int>(numerator_ > 0) - static_cast<int>(numerator_ < 0);
}

bool Rational::is_integer() const {
  return big_ ? mpz_cmp_ui(mpq_denref(big_->value.backend().data()), 1) == 0 : denominator_ == 1;
}

std::optional<std::int64_t> Rational::to_int64() const {
  if (big_ || denominator_ != 1) return std::nullopt;
  return numerator_;
}

double Rational::to_double() const {
  return big_ ? mpq_get_d(big_->value.backend().data())
              : static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

std::size_t Rational::hash() const {
  if (big_) return detail::scramble(hash_value(big_->value));
  return detail::hash_on(detail::scramble(static_cast<std::uint64_t>(numerator_)),
                         static_cast<std::uint64_t>(denominator_));
}

Rational operator-(const Rational& a) {
  return a.big_ ? RationalAccess::narrowed(-a.big_->value)
                : RationalAccess::small(-a.numerator_, a.denominator_);
}

Rational operator+(const Rational& a, const Rational& b) {
  return RationalAccess::combine(
      a, b, [](Int128 p, Int128 q, Int128 r, Int128 s) { return std::pair(p * s + r * q, q * s); },
      std::plus(), mpz_add);
}

Rational operator-(const Rational& a, const Rational& b) {
  return RationalAccess::combine(
      a, b, [](Int128 p, Int128 q, Int128 r, Int128 s) { return std::pair(p * s - r * q, q * s); },
      std::minus(), mpz_sub);
}

Rational operator*(const Rational& a, const Rational& b) {
  return RationalAccess::combine(
      a, b, [](Int128 p, Int128 q, Int128 r, Int128 s) { return std::pair(p * r, q * s); }, std::multiplies(),
      mpz_mul);
}

Rational operator/(const Rational& a, const Rational& b) {
  if (b.sign() == 0) throw InputError("division by zero");
  return RationalAccess::combine(
      a, b, [](Int128 p, Int128 q, Int128 r, Int128 s) { return std::pair(p * s, q * r); }, std::divides());
}

bool operator==(const Rational& a, const Rational& b) {
  if (a.big_ || b.big_) return a.big_ && b.big_ && a.big_->value == b.big_->value;
  return a.numerator_ == b.numerator_ && a.denominator_ == b.denominator_;
}

std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
  if (!a.big_ && !b.big_)
    return Int128{a.numerator_} * b.denominator_ <=> Int128{b.numerator_} * a.denominator_;
  Fraction spare_a;
  Fraction spare_b;
  return RationalAccess::widened(a, spare_a).compare(RationalAccess::widened(b, spare_b)) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const Rational& value) { return out << value.text(); }

}  // namespace grundy
