#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lang/expression.hpp"

namespace grundy::detail {

/// The text of a position, or of a game's options, with expressions and blanks in it.
class Pattern {
 public:
  struct Layout {
    std::string_view separators;
    std::string_view own_signs;  ///< as in `Family`
    bool substitutes = false;    ///< in other fields, a variable's name stands for its value
    bool fractions = false;      ///< an expression may come to a fraction, which is written as (1/3)
    bool is_options = false;     ///< a field may be two expressions with .. between them, or a name before =
    bool divides = false;        ///< a single / makes a fraction, and so binds tighter than + and -
    bool has_spaced_lists = false;  ///< `n 1` and `n -1` are two numbers each, and `n - 1` is one
  };

  /// Fields, which stand between separators, are expressions wherever they can be read as such.
  /// The text before byte `first` is kept as it is.
  Pattern(const std::string& text, std::size_t first, const Layout& layout,
          std::span<const Variable> variables);

  /// That of a game's name with its options, of which only the values may vary.
  [[nodiscard]] static Pattern of_options(const std::string& game, std::span<const Variable> variables);

  [[nodiscard]] std::size_t blanks() const { return blanks_; }
  [[nodiscard]] bool uses_variables() const;
  [[nodiscard]] bool uses_variable(std::size_t index) const;
  /// Refuses a variable's name that stands apart from other letters in what is taken as text.
  void refuse_as_letters(std::string_view name) const;
  /// Whether a bare name stands for a number inside other text.
  [[nodiscard]] bool substitutes() const { return substitutes_; }
  /// Why the first field that looks like an expression is none; empty if there is no such field.
  [[nodiscard]] const std::string& doubt() const { return doubt_; }

  /// What the variables leave open. Filling uses it up.
  struct Choices {
    std::span<const std::int64_t> shares;  ///< for the blanks, from the front
    std::uint64_t strings = 0;             ///< the last digits pick a string for each set of letters
  };
  [[nodiscard]] bool has_strings() const;
  /// In how many ways the sets of letters can be spelled out.
  [[nodiscard]] Rational string_count(std::span<const std::int64_t> variables) const;

  [[nodiscard]] std::string fill(std::span<const std::int64_t> variables, Choices& choices) const;
  /// The same without the text, if that would be nothing but natural numbers between commas. Otherwise false.
  [[nodiscard]] bool fill_counts(std::span<const std::int64_t> variables, Choices& choices,
                                 std::vector<std::int64_t>& counts) const;

 private:
  struct Piece {
    enum class Kind : std::uint8_t { text, number, repeat, blank, strings, fields };
    Kind kind;
    std::string text;
    std::optional<Expression> expression;
    bool may_be_fraction = false;
  };

  [[nodiscard]] bool has_conway_values() const {
    return layout_.own_signs.find('{') != std::string_view::npos;
  }
  void find_counts();
  /// Returns the end of a set of letters with its count, such as [LR]{n}, or `at` if none begins there.
  [[nodiscard]] std::size_t end_of_strings(std::size_t at, std::size_t end) const;
  /// Returns the end of a graph in graph6, or of a named one with its sizes, or `at` if neither begins there.
  std::size_t add_graph(std::size_t at);
  [[nodiscard]] bool ends_field(std::size_t at) const;
  /// Fields with a / between them, if that divides; otherwise one field.
  void add_quotient(std::size_t first, std::size_t end);
  [[nodiscard]] bool has_operator(std::size_t first, std::size_t end, std::string_view signs) const;
  void add_field(std::size_t first, std::size_t end);
  [[nodiscard]] bool add_expression(std::size_t first, std::size_t end);
  [[nodiscard]] bool is_edge(std::size_t first, std::size_t end) const;
  [[nodiscard]] bool counts_repeats(std::size_t opening) const;
  [[nodiscard]] std::size_t variable_at(std::size_t at, std::size_t end) const;
  void add_mixed_field(std::size_t first, std::size_t end);
  [[nodiscard]] Expression expression_in(std::size_t first, std::size_t end) const;
  // These refuse text that has two readings.
  void check_stars_beside(std::size_t first, std::size_t end) const;
  void check_factors_beside(std::size_t first, std::size_t end) const;
  void check_repeated_digit(std::size_t first, std::size_t end) const;

  void add_text(std::size_t first, std::size_t end);
  /// Fits the text so far to the sign of the term that follows, as in {1|0}+n and {1|0}-n.
  void prepare_for_sign(std::string& text, const Expression& term, bool is_negative) const;
  [[nodiscard]] std::size_t closing_of(std::size_t opening) const;

  std::string text_;
  Layout layout_;
  bool substitutes_ = false;
  std::vector<Variable> variables_;
  std::vector<Piece> pieces_;
  std::vector<std::optional<std::int64_t>> counts_;  // of a plain list, those that are the same every time
  std::size_t blanks_ = 0;
  std::string doubt_;
};

}  // namespace grundy::detail
