#include "render/typeset.hpp"

#include <algorithm>
#include <bit>

#include <grundy/value.hpp>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "values/printer.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t longest_line = 80;

std::string in_maths(std::string_view latex) { return fmt::format("${}$", latex); }

/// The bytes of the first character, or 0 if they are not UTF-8. A rules file's strings may hold anything.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  const auto continues = [](char c) { return std::countl_one(static_cast<unsigned char>(c)) == 1; };
  const bool whole = lead >= 0xC2 && lead <= 0xF4 && length <= text.size() &&
                     std::ranges::all_of(text.substr(1, length - 1), continues);
  return whole ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = character_length(text.substr(at));
    const bool is_control = static_cast<unsigned char>(text[at]) < ' ' || text[at] == '\x7F';
    shown += length == 0 ? "?" : is_control ? " " : text.substr(at, length);
    at += std::max<std::size_t>(length, 1);
  }
  return shown;
}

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
