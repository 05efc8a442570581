#include "input/graphs/words.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

bool opens_comment(std::string_view text, std::string_view mark) {
  return text.starts_with(mark) && (text.size() == mark.size() || is_space(text[mark.size()]));
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view words) {
  if (!has_text(words, word)) return false;  // the usual case, and quick
  while (!words.empty()) {
    const std::size_t end = std::min(words.find(' '), words.size());
    if (words.substr(0, end) == word) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  if (line.empty() || is_word_character(line.front())) return false;
  return line == "#" || line.starts_with("# ") || line.starts_with("// ") || line.starts_with("% ") ||
         line.starts_with("```");
}

std::size_t find_comment(std::string_view line) {
  if (!has_any_of(line, "#/")) return std::string_view::npos;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (quoted || at == 0 || !is_space(line[at - 1])) continue;
    // With nothing after it, the mark is a name: a board of one square.
    const std::string_view rest = line.substr(at);
    if ((opens_comment(rest, "#") || opens_comment(rest, "//")) && trimmed(rest).size() > 2) return at;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && text[at] == '"') quoted = !quoted;
    if (at < text.size() && (quoted || separators.find(text[at]) == std::string_view::npos)) continue;
    if (const std::string_view piece = trimmed(text.substr(start, at - start)); !piece.empty())
      pieces.push_back(piece);
    start = at + 1;
  }
  return pieces;
}

std::optional<std::string> whole_number(std::string_view text) {
  constexpr std::int64_t largest_exponent = 99;
  const std::string sign = text.starts_with('-') ? "-" : "";
  text.remove_prefix(sign.size());
  std::int64_t exponent = 0;
  if (const std::size_t mark = std::min(text.find("e+"), text.find("E+")); mark != std::string_view::npos) {
    exponent = to_integer(text.substr(mark + 2)).value_or(-1);
    text = text.substr(0, mark);
  }
  const std::string_view units = text.substr(0, text.find('.'));
  const std::string_view decimals = text.substr(std::min(units.size() + 1, text.size()));
  if (units.empty() || text.ends_with('.') || !all_digits(units) || !all_digits(decimals))
    return std::nullopt;
  if (exponent < 0 || exponent > largest_exponent) return std::nullopt;
  const auto shift = static_cast<std::size_t>(exponent);
  if (decimals.find_first_not_of('0', shift) != std::string_view::npos) return std::nullopt;
  std::string digits = std::string(units) + std::string(decimals);
  digits.resize(units.size() + shift, '0');
  return sign + digits;
}

bool is_numeral(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.ends_with('%')) text = trimmed(text.substr(0, text.size() - 1));
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
         text.find_first_not_of("0123456789.,/eE+-") == std::string_view::npos;
}

}  // namespace grundy::detail
