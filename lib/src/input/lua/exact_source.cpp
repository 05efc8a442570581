#include "input/lua/exact_source.hpp"

#include <map>

#include "core/text.hpp"
#include "input/lua/arithmetic.hpp"

namespace grundy::detail {
namespace {

bool is_bit_operator(const LuaToken& token) { return token.is_one_of({"&", "|", "~", "<<", ">>"}); }
bool is_arithmetic_operator(const LuaToken& token) {
  return token.is_one_of({"+", "-", "*", "/", "//", "%", "^"});
}

/// Whether a file with fractions may also have numbers that Lua's own == would find unequal to all of them.
bool has_letters_or_floats(const LuaTokens& tokens, const Sandbox& sandbox) {
  if (!sandbox.has_fractions()) return false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const LuaToken token = tokens[at];
    if (token.kind == LuaToken::Kind::numeral && !is_digits(token.text) && !is_plain_decimal(token.text))
      return true;
  }
  return sandbox.has_symbols() || !sandbox.budget().limits().symbols.empty() ||
         tokens.contains_any(
             {"^", "sqrt", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "pi", "tonumber"});
}

class SourceRewriter {
 public:
  SourceRewriter(const LuaTokens& tokens, Sandbox& sandbox) : tokens_(tokens), sandbox_(sandbox) {}

  ExactSource run() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const LuaToken token = tokens_[at];
      if (token.kind == LuaToken::Kind::numeral) {
        check_numeral(at);
        if (ends_left_operand(at)) replacements_[at] = fmt::format("({} or nil)", token.text);
        if (sandbox_.has_fractions() && is_plain_decimal(token.text))
          replacements_[at] = fmt::format("(\"{}\" + 0)", token.text);
      } else if (token.text == "-" && !tokens_.ends_operand(at - 1) && !is_plain_integer(at + 1)) {
        replacements_[at] = "-#";
      } else if (has_unequal_forms_ && may_compare_numbers(at)) {
        replacements_[at] = fmt::format(R"( | "{0}" {1} "{0}" | )", equality_mark, token.text);
      } else if (token.text == "const" && tokens_[at - 1].text == "<") {
        drop_const(at);
      } else if (token.text == "for" && tokens_[at + 2].text == "=") {
        check_loop_variable(at);
      }
    }
    std::string_view rest = tokens_.source();
    for (const auto& [at, replacement] : replacements_) {
      const std::string_view old = tokens_[at].text;
      const auto before = static_cast<std::size_t>(old.data() - rest.data());
      result_.text.append(rest.substr(0, before)).append(replacement);
      rest.remove_prefix(before + old.size());
    }
    result_.text += rest;
    return std::move(result_);
  }

 private:
  /// An operation is folded only if both operands are constants. Then the left one ends in such a numeral.
  [[nodiscard]] bool ends_left_operand(std::size_t at) const {
    ++at;
    while (tokens_[at].text == ")") ++at;
    return (is_arithmetic_operator(tokens_[at]) || is_bit_operator(tokens_[at])) &&
           tokens_[at + 1].kind != LuaToken::Kind::name;
  }

  [[nodiscard]] bool may_compare_numbers(std::size_t at) const {
    const auto is_no_number = [](const LuaToken& token) {
      return token.kind == LuaToken::Kind::string || token.is_one_of({"nil", "true", "false"});
    };
    return tokens_[at].is_one_of({"==", "~="}) && !is_no_number(tokens_[at - 1]) &&
           !is_no_number(tokens_[at + 1]);
  }

  /// Decimal digits that the compiler may safely negate.
  [[nodiscard]] bool is_plain_integer(std::size_t at) const {
    const LuaToken token = tokens_[at];
    return token.kind == LuaToken::Kind::numeral && is_digits(token.text) && !ends_left_operand(at) &&
           tokens_[at + 1].text != "^";
  }

  void drop_const(std::size_t at) {
    if (tokens_[at + 1].text != ">") return;
    replacements_[at - 1] = replacements_[at] = replacements_[at + 1] = " ";
  }

  void check_loop_variable(std::size_t loop) {
    std::size_t commas = 0;
    std::size_t at = loop;
    for (int depth = 0; tokens_[at].text != "do"; ++at) {
      if (tokens_[at].is_one_of({"function", ""})) return;
      depth += tokens_[at].nesting();
      if (tokens_[at].text == "," && depth == 0) ++commas;
    }
    const std::size_t comma = tokens_[at - 2].text == "-" ? at - 3 : at - 2;
    const bool has_integer_step = commas < 2 || (is_plain_integer(at - 1) && tokens_[comma].text == ",");
    if (!has_integer_step)
      replacements_[at] = fmt::format("do do local _ = {} + 0 end ", tokens_[loop + 1].text);
  }

  void check_numeral(std::size_t at) {
    const LuaToken numeral = tokens_[at];
    const auto overflow = [&](std::string_view problem) {
      const std::string message = fmt::format("overflow: {} {}", shortened(numeral.text), problem);
      return LimitError(LimitError::Cause::overflow, sandbox_.located(numeral.line, message));
    };
    switch (numeral_fit(numeral.text)) {
      case NumeralFit::exact: break;
      case NumeralFit::large_float: result_.has_large_floats = true; break;
      case NumeralFit::rounded: throw overflow("has more digits than a float keeps; write an integer");
      case NumeralFit::wrapped: throw overflow("does not fit Lua's 64-bit integers");
      case NumeralFit::bit_pattern:
        if (!is_only_a_mask(at))
          throw overflow(
              "does not fit Lua's 64-bit integers, which end at 2^63 - 1; use it only with &, | or ~");
    }
  }

  [[nodiscard]] bool is_operand_of_bits(std::size_t at) const {
    const LuaToken before = tokens_[at - 1];
    const LuaToken after = tokens_[at + 1];
    return (is_bit_operator(before) || is_bit_operator(after)) && !is_arithmetic_operator(before) &&
           !is_arithmetic_operator(after);
  }

  /// Whether nothing takes the numeral, or the variable that it is given to, for a number.
  [[nodiscard]] bool is_only_a_mask(std::size_t numeral) const {
    if (is_operand_of_bits(numeral)) return true;
    const std::size_t name = tokens_[numeral - 3].text == "const" ? numeral - 5 : numeral - 2;
    if (tokens_[numeral - 1].text != "=" || tokens_[name].kind != LuaToken::Kind::name ||
        is_arithmetic_operator(tokens_[numeral + 1]))
      return false;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (at != name && tokens_[at].text == tokens_[name].text && !is_operand_of_bits(at)) return false;
    }
    return true;
  }

  const LuaTokens& tokens_;
  Sandbox& sandbox_;
  bool has_unequal_forms_ = has_letters_or_floats(tokens_, sandbox_);
  std::map<std::size_t, std::string> replacements_;  // by the number of the token
  ExactSource result_;
};

}  // namespace

ExactSource exact_source(const LuaTokens& tokens, Sandbox& sandbox) {
  return SourceRewriter(tokens, sandbox).run();
}

}  // namespace grundy::detail
