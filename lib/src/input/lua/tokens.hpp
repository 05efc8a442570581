#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace grundy::detail {

struct LuaToken {
  enum class Kind : std::uint8_t { name, keyword, numeral, string, sign, end_of_file };

  Kind kind = Kind::end_of_file;
  std::string_view text;  ///< a view of the source
  int line = 0;

  [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> texts) const;
  /// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
  [[nodiscard]] int nesting() const;
};

/// The tokens of a source that Lua has accepted, without its comments.
class LuaTokens {
 public:
  explicit LuaTokens(std::string_view source);

  [[nodiscard]] std::string_view source() const { return source_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// Before the first token and after the last, there is an empty one.
  [[nodiscard]] LuaToken operator[](std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : LuaToken{};
  }
  /// Whether the token at `index` can be the last of an operand, so that a - or ~ after it is binary.
  [[nodiscard]] bool ends_operand(std::size_t index) const;
  [[nodiscard]] bool contains_any(std::initializer_list<std::string_view> texts) const;

 private:
  std::string_view source_;
  std::vector<LuaToken> tokens_;
};

// What kind of game a file is must be known before any solver runs, so it is read off the source.

/// Whether it calls the method `:when`.
[[nodiscard]] bool calls_when(const LuaTokens& tokens);
/// Whether it has text that is all digits, such as "2".
[[nodiscard]] bool quotes_a_number(const LuaTokens& tokens);
/// Whether some call of the function or method `verb` has several arguments.
[[nodiscard]] bool passes_list_to(const LuaTokens& tokens, std::string_view verb, bool is_method);
/// For each call of the global `symbol`, the name in quotes that is its whole argument, or else nothing.
[[nodiscard]] std::vector<std::string_view> calls_of_symbol(const LuaTokens& tokens);

}  // namespace grundy::detail
