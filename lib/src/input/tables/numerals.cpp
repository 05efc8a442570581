#include "input/tables/numerals.hpp"

#include "core/encoding.hpp"
#include "input/tables/words.hpp"
#include "rules/chances.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail::readers {
namespace {

/// A word of several letters is more likely a slip.
bool may_be_formula(std::string_view text) {
  const std::vector<std::string> letters = letters_needed_by(text);
  return !letters.empty() && (letters.front() != text || text.size() <= 2);
}

}  // namespace

bool is_numeral(std::string_view text) {
  text = trimmed(text);
  if (starts_with_any(text, "+-")) text.remove_prefix(1);
  if (text.ends_with('%')) text = trimmed(text.substr(0, text.size() - 1));
  if (text.starts_with('.')) text.remove_prefix(1);
  if (text.ends_with('.')) text.remove_suffix(1);
  return !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
         text.find_first_not_of("0123456789.,/eE+-") == nowhere;
}

bool is_entry(std::string_view cell) {
  if (!has_any_of(cell, "0123456789")) return cell.size() <= 5 && is_one_of(lower_case(cell), "true false");
  return cell.find_first_not_of("0123456789.,/eE+-%:;() ") == nowhere && !starts_with_any(cell, "eE");
}

bool may_group_thousands(std::string_view text, char mark) {
  if (starts_with_any(text, "+-")) text.remove_prefix(1);
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && !text.starts_with('0') &&
         std::ranges::count_if(text, is_digit) + 1 == std::ssize(text);
}

bool is_proper_chance(std::string_view text) {
  return is_numeral(text) && (has_any_of(text, "/%") || text.starts_with("0.") || text.starts_with("0,") ||
                              text.starts_with('.'));
}

std::optional<Rational> exact_numeral(std::string_view text) {
  text = trimmed(text);
  if (const auto whole = to_integer(text)) return *whole;
  // An accountant's (3) is negative, and a mathematician's is not.
  if (has_any_of(text, "([{")) return std::nullopt;
  const bool is_percentage = text.ends_with('%');
  std::string plain = plain_typography(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
  plain = replaced(trimmed(plain), " / ", "/");
  std::ranges::replace(plain, ',', '.');
  if (const std::size_t point = plain.find('.'); point != nowhere && point > 0 && !is_digit(plain[point + 1]))
    plain.insert(point + 1, "0");  // numpy's 4. and 4.e-01
  const std::optional<Rational> number = read_payoff(plain);
  return number && is_percentage ? *number / 100 : number;
}

std::optional<RationalFunction> formula_in(std::string_view cell, const Reading& reading) {
  const std::vector<std::string>& symbols = reading.budget.limits().symbols;
  if (symbols.empty() || std::ranges::none_of(cell, is_letter) || exact_numeral(cell)) return std::nullopt;
  try {
    // A spreadsheet's formula begins with =.
    return RationalFunction::parse(replaced(cell.substr(cell.starts_with('=') ? 1 : 0), ",", "."), symbols);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Rational NumberReader::points(std::string_view text, std::string_view what, const Place& place) {
  const std::optional<Rational> number = exact_numeral(text);
  if (!number)
    refuse("{}: a {} is a number such as 3, 0.25, 1/4 or 25%, not '{}'", place(), what, shortened(text));
  if (may_group_thousands(text, ',') && !reading_.decimal_commas) {
    refuse("{}: the {} '{}' may be {} or {}; write it in one of those ways, or write {}", place(), what, text,
           replaced(text, ",", ""), replaced(text, ",", "."), reading_.with("decimals=comma"));
  }
  has_commas_ |= reading_.decimal_commas || has_text(text, ",");
  if (may_group_thousands(text, '.')) doubtful_point_ = text;
  if (has_commas_ && !doubtful_point_.empty()) {
    refuse("{}: beside decimal commas, '{}' may mean {}; write it so, or use one kind of decimal mark",
           place(), doubtful_point_, replaced(doubtful_point_, ".", ""));
  }
  return *number;
}

RationalFunction NumberReader::chance(std::string_view text, bool in_percent, const Place& place) {
  if (const std::optional<RationalFunction> formula = formula_in(text, reading_)) {
    if (in_percent)
      refuse("{}: '{}' stands among percentages, but a letter is a chance below 1", place(), shortened(text));
    if (formula->number() == nullptr) return *formula;
    return chance(formula->text(), false, place);
  }
  if (std::ranges::any_of(text, is_letter) && !exact_numeral(text) &&
      (!reading_.budget.limits().symbols.empty() || may_be_formula(text)))
    return read_chance(text, reading_.budget.limits().symbols, place() + ": the probability");
  // A probability is at most 1, so no mark in it groups thousands.
  const std::optional<Rational> plain = reading_.normalise ? std::nullopt : exact_numeral(text);
  has_commas_ |= has_text(text, ",");
  const Rational number = plain ? *plain : points(text, "probability", place);
  if (number < 0) refuse("{}: a probability cannot be negative, but this one is {}", place(), number.text());
  return in_percent && !text.ends_with('%') ? number / 100 : number;
}

}  // namespace grundy::detail::readers
