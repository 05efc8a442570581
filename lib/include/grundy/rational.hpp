#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace grundy {

/// An exact fraction of any size, always in lowest terms. Dividing by zero throws `InputError`.
class Rational {
 public:
  /// Zero.
  Rational() = default;
  /// A whole number.
  template <std::integral Whole>
  Rational(Whole whole) {
    if constexpr (std::signed_integral<Whole>) {
      assign(static_cast<std::int64_t>(whole));
    } else {
      assign(static_cast<std::uint64_t>(whole));
    }
  }
  /// Their quotient.
  Rational(std::int64_t numerator, std::int64_t denominator);

  /// Reads `-3`, `2/4` or `0.75`, exactly; nothing else may stand in the text.
  [[nodiscard]] static Rational parse(std::string_view text);

  /// `7` or `-3/4`.
  [[nodiscard]] std::string text() const;
  /// Rounded to `places` after the point, halves away from zero.
  [[nodiscard]] std::string decimal(unsigned places) const;

  /// It carries the sign.
  [[nodiscard]] Rational numerator() const;
  /// Always positive.
  [[nodiscard]] Rational denominator() const;
  /// The greatest integer that is not larger.
  [[nodiscard]] Rational floor() const;
  /// -1, 0 or 1.
  [[nodiscard]] int sign() const;
  /// Whether the denominator is 1.
  [[nodiscard]] bool is_integer() const;
  /// The value, if it is an integer whose size is below 2^63.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const;
  /// A double near the value.
  [[nodiscard]] double to_double() const;
  /// The same for equal values.
  [[nodiscard]] std::size_t hash() const;

  /// Exact arithmetic, comparison and output.
  friend Rational operator-(const Rational& a);
  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a, const Rational& b);
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator/(const Rational& a, const Rational& b);
  Rational& operator+=(const Rational& other) { return *this = *this + other; }
  Rational& operator-=(const Rational& other) { return *this = *this - other; }
  Rational& operator*=(const Rational& other) { return *this = *this * other; }
  Rational& operator/=(const Rational& other) { return *this = *this / other; }
  friend bool operator==(const Rational& a, const Rational& b);
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b);
  friend std::ostream& operator<<(std::ostream& out, const Rational& value);

 private:
  friend struct RationalAccess;
  struct Big;

  void assign(std::int64_t whole);
  void assign(std::uint64_t whole);

  // `big_` holds the value exactly when the two machine words cannot.
  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
  std::shared_ptr<const Big> big_;
};

}  // namespace grundy
