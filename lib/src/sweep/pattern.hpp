#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sweep/expression.hpp"

namespace grundy::detail {

/// The text of a position, or of a game's options, with expressions and blanks in it.
class Pattern {
 public:
  /// Fields, which stand between any of `separators`, are expressions wherever they can be read as such.
  /// The text before byte `first` is kept as it is.
  Pattern(const std::string& text, std::size_t first, std::string_view separators,
          std::span<const std::string> variables);

  [[nodiscard]] std::size_t blanks() const { return blanks_; }
  [[nodiscard]] bool uses_variables() const;
  /// Why the first field that looks like an expression is none; empty if there is no such field.
  [[nodiscard]] const std::string& doubt() const { return doubt_; }

  /// Takes its blanks from the front of `shares`.
  [[nodiscard]] std::string fill(std::span<const std::int64_t> variables,
                                 std::span<const std::int64_t>& shares) const;

 private:
  struct Piece {
    enum class Kind : std::uint8_t { text, number, repeat, blank };
    Kind kind;
    std::string text;
    std::optional<Expression> expression;
  };

  void add_field(std::size_t first, std::size_t end);
  [[nodiscard]] bool add_expression(std::size_t first, std::size_t end);
  void add_mixed_field(std::size_t first, std::size_t end);
  void add_text(std::size_t first, std::size_t end);
  [[nodiscard]] std::size_t closing_of(std::size_t opening) const;

  std::string text_;
  std::vector<std::string> variables_;
  std::vector<Piece> pieces_;
  std::size_t blanks_ = 0;
  std::string doubt_;
};

}  // namespace grundy::detail
