#include "input/lua/tokens.hpp"

#include <algorithm>
#include <string>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// The length of a long bracket such as [==[ ... ]==] at the front of `text`, or 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(text.find(closing, second + 1), text.size() - closing.size()) + closing.size();
}

/// The length of the comment or the space at the front of `text`, or 0.
std::size_t gap_length(std::string_view text) {
  if (!text.starts_with("--")) return is_space(text.front()) ? 1 : 0;
  const std::size_t block = long_bracket_length(text.substr(2));
  return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
}

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::size_t numeral_length(std::string_view text) {
  const std::string_view exponent_marks = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const bool is_exponent_sign = (text[end] == '-' || text[end] == '+') &&
                                  exponent_marks.find(text[end - 1]) != std::string_view::npos;
    if (!is_letter(text[end]) && !is_digit(text[end]) && text[end] != '.' && !is_exponent_sign) break;
  }
  return end;
}

LuaToken first_token(std::string_view text, int line) {
  using Kind = LuaToken::Kind;
  const auto token = [&](Kind kind, std::size_t length) {
    return LuaToken{kind, text.substr(0, length), line};
  };
  if (const std::size_t block = long_bracket_length(text); block > 0) return token(Kind::string, block);
  if (text.front() == '"' || text.front() == '\'') return token(Kind::string, quoted_length(text));
  if (is_digit(text.front()) || (text.size() > 1 && text.front() == '.' && is_digit(text[1])))
    return token(Kind::numeral, numeral_length(text));
  if (is_letter(text.front())) {
    std::size_t end = 1;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
    const bool is_keyword =
        is_one_of(text.substr(0, end),
                  "and break do else elseif end false for function goto if in local nil not or "
                  "repeat return then true until while");
    return token(is_keyword ? Kind::keyword : Kind::name, end);
  }
  for (const std::string_view sign : {"...", "..", "//", "<<", ">>", "==", "~=", "<=", ">=", "::"}) {
    if (text.starts_with(sign)) return token(Kind::sign, sign.size());
  }
  return token(Kind::sign, 1);
}

bool has_several_arguments(const LuaTokens& tokens, std::size_t opening) {
  int depth = 0;
  for (std::size_t at = opening; at < tokens.size(); ++at) {
    depth += tokens[at].nesting();
    if (depth == 0) break;
    if (depth != 1) continue;
    if (tokens[at].text == "unpack" || (tokens[at].text == "," && tokens[at + 1].text != "nil")) return true;
  }
  return false;
}

}  // namespace

bool LuaToken::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, text) != texts.end();
}

int LuaToken::nesting() const { return kind == Kind::sign ? bracket_step(text.front()) : 0; }

LuaTokens::LuaTokens(std::string_view source) : source_(source) {
  for (int line = 1; !source.empty();) {
    std::size_t length = gap_length(source);
    if (length == 0) length = tokens_.emplace_back(first_token(source, line)).text.size();
    line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
    source.remove_prefix(length);
  }
}

bool LuaTokens::ends_operand(std::size_t index) const {
  using Kind = LuaToken::Kind;
  const LuaToken token = (*this)[index];
  return token.kind == Kind::name || token.kind == Kind::numeral || token.kind == Kind::string ||
         token.is_one_of({")", "]", "}", "...", "nil", "true", "false", "end"});
}

bool LuaTokens::contains_any(std::initializer_list<std::string_view> texts) const {
  return std::ranges::any_of(tokens_, [&](const LuaToken& token) { return token.is_one_of(texts); });
}

std::vector<std::string_view> calls_of_symbol(const LuaTokens& tokens) {
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != "symbol" || tokens[at - 1].is_one_of({".", ":", "function"})) continue;
    const bool has_brackets = tokens[at + 1].text == "(";
    const LuaToken argument = tokens[at + (has_brackets ? 2 : 1)];
    const bool is_quoted = argument.kind == LuaToken::Kind::string;
    if (!has_brackets && !is_quoted) continue;
    const bool is_whole = is_quoted && (!has_brackets || tokens[at + 3].text == ")");
    names.push_back(is_whole ? argument.text.substr(1, argument.text.size() - 2) : "");
  }
  return names;
}

bool quotes_a_number(const LuaTokens& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if (tokens[at].kind == LuaToken::Kind::string && text.size() > 2 &&
        is_digits(text.substr(1, text.size() - 2)))
      return true;
  }
  return false;
}

bool calls_when(const LuaTokens& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == "when" && tokens[at - 1].text == ":") return true;
  }
  return false;
}

bool passes_list_to(const LuaTokens& tokens, std::string_view verb, bool is_method) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != verb || tokens[at + 1].text != "(" || tokens[at - 1].is_one_of({".", "function"}))
      continue;
    if ((tokens[at - 1].text == ":") == is_method && has_several_arguments(tokens, at + 1)) return true;
  }
  return false;
}

}  // namespace grundy::detail
