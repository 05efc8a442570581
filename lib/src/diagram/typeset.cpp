#include "diagram/typeset.hpp"

#include <algorithm>

#include <grundy/value.hpp>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "values/short/printer.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t longest_line = 80;

std::string in_maths(std::string_view latex) { return fmt::format("${}$", latex); }

}  // namespace

Words as_words(std::string_view text) {
  const std::string shown = printable(shortened(text, longest_line));
  return {shown, replaced(replaced(latex_escaped(shown), "↑", "$\\uparrow$"), "--", "-{}-")};
}

std::vector<Words> as_lines(std::string_view text) {
  constexpr std::size_t most_lines = 40;
  std::vector<Words> lines;
  for (const std::string_view line : split(text, "\n")) {
    lines.push_back(as_words(lines.size() < most_lines ? line : "..."));
    if (lines.size() > most_lines) break;
  }
  return lines;
}

Words number_words(const Rational& number) {
  constexpr std::size_t longest_fraction = 40;
  const std::string text = number.text();
  if (text.size() <= longest_fraction) return {replaced(text, "-", "−"), in_maths(latex_number(number))};
  const std::string decimal = number.is_integer() ? text : number.decimal(6);
  if (number.is_integer() || decimal.size() > longest_fraction) return as_words(text);
  return {"≈ " + replaced(decimal, "-", "−"), in_maths("\\approx " + decimal)};
}

Words value_words(std::string_view text) {
  if (text.size() > longest_line) return as_words(text);
  std::string plain(text);
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"+-", "±"}, {"-", "−"}, {"^^", "⇑"}, {"vv", "⇓"}, {"^", "↑"}, {"v", "↓"}, {"*", "∗"}});
  for (const auto& [typed, printed] : signs) plain = replaced(plain, typed, printed);
  return {plain, in_maths(Value::parse(text).latex())};
}

Words outcome_words(Outcome outcome) {
  const std::string letter(1, static_cast<char>(outcome));
  return {letter, in_maths("\\mathcal{" + letter + "}")};
}

std::vector<Words> answer_words(std::string_view quantity, const Answer& answer) {
  const std::string& text = answer.text;
  if (quantity == "outcome") return {outcome_words(static_cast<Outcome>(text.front()))};
  if (quantity == "value" || quantity == "atomic_weight") return {value_words(text)};
  if (quantity == "best" || (!answer.number && text.size() > longest_line)) return as_lines(text);
  if (answer.number && text.find('.') == std::string::npos) return {number_words(*answer.number)};
  // A decimal, or an infinity with its exits.
  return {{replaced(replaced(text, "inf", "∞"), "-", "−"),
           in_maths(replaced(text, "inf", text.ends_with('}') ? "\\infty_" : "\\infty"))}};
}

}  // namespace grundy::detail
