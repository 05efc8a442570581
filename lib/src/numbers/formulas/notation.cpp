// Reading and writing rational functions.
#include <algorithm>
#include <array>
#include <ostream>

#include <grundy/rational_function.hpp>

#include "core/text.hpp"
#include "numbers/formulas/algebra.hpp"
#include "numbers/formulas/surreal.hpp"
#include "numbers/integers.hpp"

namespace grundy {

using namespace detail;

namespace {

std::string latex_letter(const std::string& name) {
  static constexpr auto greek = std::to_array<std::string_view>(
      {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda", "mu",
       "nu",    "xi",   "pi",    "rho",   "sigma",   "tau",  "phi", "chi",   "psi",   "omega"});
  const std::size_t end = std::min(name.find_first_of("_0123456789"), name.size());
  const std::string stem = name.substr(0, end);
  const std::string index = replaced(name.substr(end + (name[end] == '_' ? 1 : 0)), "_", "\\_");
  const std::string head = stem.size() == 1                      ? stem
                           : std::ranges::count(greek, stem) > 0 ? "\\" + stem
                                                                 : "\\mathit{" + stem + "}";
  return index.empty() ? head : fmt::format("{}_{{{}}}", head, index);
}

/// Writes a polynomial as what its terms have in common, times a sum.
class PolynomialWriter {
 public:
  PolynomialWriter(const RationalFunction& polynomial, bool is_latex)
      : letters_(polynomial.letters()),
        terms_(polynomial.terms()),
        common_(terms_.front()),
        is_latex_(is_latex) {
    for (const RationalFunction::Term& term : terms_) {
      common_.coefficient = greatest_common_divisor(common_.coefficient, term.coefficient);
      for (std::size_t i = 0; i < letters_.size(); ++i)
        common_.exponents[i] = std::min(common_.exponents[i], term.exponents[i]);
    }
    const bool is_negative =
        std::ranges::all_of(terms_, [](const RationalFunction::Term& term) { return term.coefficient < 0; });
    has_minus_ = is_negative;
    for (RationalFunction::Term& term : terms_) {
      term.coefficient /= is_negative ? -common_.coefficient : common_.coefficient;
      for (std::size_t i = 0; i < letters_.size(); ++i) term.exponents[i] -= common_.exponents[i];
    }
  }

  [[nodiscard]] bool has_minus() const { return has_minus_; }
  [[nodiscard]] bool is_product() const { return factors(common_).size() + (terms_.size() > 1 ? 1 : 0) > 1; }
  [[nodiscard]] bool is_sum() const { return terms_.size() > 1 && factors(common_).empty(); }

  /// Without the minus sign. A sum that stands alone has no brackets.
  [[nodiscard]] std::string text() const {
    if (terms_.size() == 1) return monomial(common_);
    std::string sum;
    for (const RationalFunction::Term& term : terms_) {
      const bool is_negative = term.coefficient < 0;
      sum += sum.empty() ? (is_negative ? "-" : "") : (is_negative ? " - " : " + ");
      sum += monomial(term);
    }
    return is_sum() ? sum : fmt::format("{}{}({})", monomial(common_), is_latex_ ? "" : "*", sum);
  }

 private:
  [[nodiscard]] std::vector<std::string> factors(const RationalFunction::Term& term) const {
    std::vector<std::string> all;
    if (absolute(term.coefficient) != 1) all.push_back(absolute(term.coefficient).text());
    for (std::size_t i = 0; i < letters_.size(); ++i) {
      if (term.exponents[i] == 0) continue;
      all.push_back(is_latex_ ? latex_letter(letters_[i]) : letters_[i]);
      if (term.exponents[i] == 1) continue;
      all.back() +=
          is_latex_ ? fmt::format("^{{{}}}", term.exponents[i]) : fmt::format("^{}", term.exponents[i]);
    }
    return all;
  }
  [[nodiscard]] std::string monomial(const RationalFunction::Term& term) const {
    const std::vector<std::string> all = factors(term);
    return all.empty() ? "1" : joined(all, is_latex_ ? " " : "*");
  }

  std::vector<std::string> letters_;
  std::vector<RationalFunction::Term> terms_;
  RationalFunction::Term common_;
  bool is_latex_;
  bool has_minus_ = false;
};

std::string written(const RationalFunction& function, bool is_latex) {
  if (function == 0) return "0";
  if (has_omega(function)) return surreal_text(function, is_latex);
  const int side = function.denominator().terms().front().coefficient.sign();  // 1 - p, rather than -1 + p
  const PolynomialWriter top(function.numerator() * side, is_latex);
  const PolynomialWriter bottom(function.denominator() * side, is_latex);
  const std::string sign = top.has_minus() ? "-" : "";
  const auto enclosed = [](const PolynomialWriter& part, bool needs_brackets) {
    return needs_brackets ? "(" + part.text() + ")" : part.text();
  };
  if (function.denominator() == 1) return sign + enclosed(top, top.is_sum() && top.has_minus());
  if (is_latex) return fmt::format("{}\\frac{{{}}}{{{}}}", sign, top.text(), bottom.text());
  return sign + enclosed(top, top.is_sum()) + "/" + enclosed(bottom, bottom.is_sum() || bottom.is_product());
}

/// Reads formulas as people write them in a table: a product needs no sign.
class FormulaReader {
 public:
  FormulaReader(std::string_view text, std::span<const std::string> letters)
      : typed_(text), letters_(letters) {
    static constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"−", "-"}, {"–", "-"}, {"·", "*"}, {"×", "*"}, {"**", "^"}, {"²", "^2"}, {"³", "^3"}});
    text_ = text;
    for (const auto& [other, own] : spellings) text_ = replaced(text_, other, own);
  }

  RationalFunction whole() {
    RationalFunction value = sum();
    if (next() != '\0' || at_ != text_.size())
      fail("it goes on with '" + shortened(text_.substr(at_), 20) + "'");
    return value;
  }

 private:
  static constexpr std::int64_t most_digits = 1'000'000;

  [[noreturn]] void fail(const std::string& cause) const {
    refuse("cannot read the formula '{}': {}", shortened(typed_), cause);
  }
  [[nodiscard]] RationalFunction bounded(RationalFunction value, std::string_view what) const {
    if (value.digits() > most_digits) fail(fmt::format("a {} is too large", what));
    return value;
  }
  char next() {
    while (is_space(text_[at_])) ++at_;
    return text_[at_];
  }
  bool takes(char sign) {
    if (next() != sign) return false;
    ++at_;
    return true;
  }

  RationalFunction sum() {
    constexpr int deepest = 100;
    if (++depth_ > deepest) fail("its brackets are nested too deeply");
    std::vector<RationalFunction> terms{product()};
    while (next() == '+' || next() == '-') terms.push_back(product());
    --depth_;
    return balanced_sum(terms, [&](const auto& a, const auto& b) { return bounded(a + b, "sum"); });
  }

  RationalFunction product() {
    const bool is_negative = !takes('+') && takes('-');
    RationalFunction value = raised();
    for (bool has_divided = false;;) {
      const bool is_implicit = is_letter(next()) || next() == '(';
      if (is_implicit && has_divided) fail("it is not clear how far the denominator goes; add * or brackets");
      has_divided = takes('/');
      if (!has_divided && !is_implicit && !takes('*')) return is_negative ? -value : value;
      const RationalFunction factor = raised();
      if (has_divided && factor == 0) fail("it divides by zero");
      value = bounded(has_divided ? value / factor : value * factor, "product");
    }
  }

  RationalFunction raised() {
    RationalFunction base = atom();
    if (!takes('^')) return base;
    const bool is_negative = takes('-');
    const RationalFunction exponent = atom();
    const auto times = exponent.number() == nullptr ? std::nullopt : exponent.number()->to_int64();
    if (!times) fail("an exponent must be a whole number");
    if (absolute(*times) * base.digits() > most_digits) fail("a power is too large");
    if (base == 0 && (is_negative ? -*times : *times) < 0) fail("it divides by zero");
    // That of a sum grows with the square of the exponent.
    return bounded(base.power(is_negative ? -*times : *times), "power");
  }

  RationalFunction atom() {
    if (takes('(')) {
      RationalFunction value = sum();
      if (!takes(')')) fail("a bracket is not closed");
      return value;
    }
    if (is_letter(next())) return name();
    const std::size_t first = at_;
    while (is_digit(text_[at_]) || text_[at_] == '.') ++at_;
    if (at_ == first) fail(at_ == text_.size() ? "it ends too soon" : "a number or a letter is missing");
    if ((text_[at_] == 'e' || text_[at_] == 'E') && text_.find_first_of("+-0123456789", at_) == at_ + 1)
      fail("write a number without an exponent, and a product with *");
    return Rational::parse((text_[first] == '.' ? "0" : "") + text_.substr(first, at_ - first));
  }

  /// A word is one letter, or else several of one character each: `pq`.
  RationalFunction name() {
    std::size_t end = at_;
    while (is_letter(text_[end]) || is_digit(text_[end])) ++end;
    std::string word = text_.substr(at_, end - at_);
    const auto is_known = [&](const std::string& one) { return std::ranges::count(letters_, one) > 0; };
    if (!is_known(word)) {
      if (!std::ranges::all_of(word, [&](char one) { return is_known({one}); })) {
        fail(letters_.empty()
                 ? fmt::format("'{}' is no number", shortened(word))
                 : fmt::format("'{}' is not among the letters {}", shortened(word), joined(letters_, ", ")));
      }
      word.resize(1);
    }
    at_ += word.size();
    return RationalFunction::letter(word);
  }

  std::string_view typed_;
  std::span<const std::string> letters_;
  std::string text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

RationalFunction RationalFunction::parse(std::string_view text, std::span<const std::string> letters) {
  return FormulaReader(text, letters).whole();
}

std::string RationalFunction::text() const { return written(*this, false); }

std::string RationalFunction::latex() const { return written(*this, true); }

std::ostream& operator<<(std::ostream& out, const RationalFunction& value) { return out << value.text(); }

}  // namespace grundy
