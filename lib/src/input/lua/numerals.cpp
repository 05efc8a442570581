#include <algorithm>

#include "core/text.hpp"
#include "input/lua/bytecode.hpp"

namespace grundy::detail {
namespace {

/// The length of a long bracket such as [==[ ... ]==] at the front of `text`, or 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(text.find(closing), text.size() - closing.size()) + closing.size();
}

/// The length of the comment, string, name, numeral or sign at the front of `text`.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket_length(text.substr(2));
    return block > 0 ? block + 2 : std::min(text.find('\n'), text.size());
  }
  if (const std::size_t block = long_bracket_length(text); block > 0) return block;
  std::size_t end = 1;
  if (text.front() == '"' || text.front() == '\'') {
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  if (!is_letter(text.front()) && !is_digit(text.front())) return text.starts_with("<<") ? 2 : 1;
  const std::string_view exponent_marks = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  const auto continues_numeral = [&] {
    return text[end] == '.' || ((text[end] == '-' || text[end] == '+') &&
                                exponent_marks.find(text[end - 1]) != std::string_view::npos);
  };
  while (end < text.size() &&
         (is_letter(text[end]) || is_digit(text[end]) || (is_digit(text.front()) && continues_numeral())))
    ++end;
  return end;
}

}  // namespace

std::string without_constant_folding(std::string_view source) {
  constexpr std::size_t harmless_length = 9;  // sums of such numerals cannot get near 2^53
  std::string rewritten;
  bool is_operand = false;  // of an operator that can make a large result from small numbers
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    const bool is_numeral =
        is_digit(token.front()) && (!rewritten.ends_with('.') || rewritten.ends_with(".."));
    const bool is_large =
        token.size() > harmless_length || token.find_first_of("eEpP") != std::string_view::npos;
    rewritten +=
        is_numeral && (is_operand || is_large) ? fmt::format("({} or nil)", token) : std::string(token);
    if (!is_space(token.front()) && token != "(" && !token.starts_with('-'))
      is_operand = token == "^" || token == "<<" || token == "*";
  }
  return rewritten;
}

}  // namespace grundy::detail
