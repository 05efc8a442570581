#pragma once

#include <functional>

#include <grundy/rational_function.hpp>

#include "input/formats/reading.hpp"

// How a cell becomes a number.
namespace grundy::detail::readers {

/// Whether the text has the look of a number, valid or not.
[[nodiscard]] bool is_numeral(std::string_view text);
/// Whether a cell of a table is meant as one number or two, and not as a name.
[[nodiscard]] bool is_entry(std::string_view cell);
/// As the comma in `1,500` may.
[[nodiscard]] bool may_group_thousands(std::string_view text, char mark);
/// A numeral that may be a chance and is no count: `0.5`, `1/4`, `25%`.
[[nodiscard]] bool is_proper_chance(std::string_view text);
/// `3`, `-0.5`, `4.`, `0,5`, `1/4`, `25%` or `1e-3`, exactly. Any comma is a decimal comma.
[[nodiscard]] std::optional<Rational> exact_numeral(std::string_view text);

/// The formula in a cell that has letters, all of them among `Limits::symbols`; otherwise nothing.
[[nodiscard]] std::optional<RationalFunction> formula_in(std::string_view cell, const Reading& reading);

/// Reads the numbers of one file, and refuses a mark that may group thousands.
class NumberReader {
 public:
  /// Gives the place for a message.
  using Place = std::function<std::string()>;

  explicit NumberReader(const Reading& reading) : reading_(reading) {}

  /// A gain or a payoff, as `what` says.
  [[nodiscard]] Rational points(std::string_view text, std::string_view what, const Place& place);
  /// Every probability and weight of every format is read here.
  [[nodiscard]] RationalFunction chance(std::string_view text, bool in_percent, const Place& place);

 private:
  const Reading& reading_;
  bool has_commas_ = false;
  std::string doubtful_point_;  // a number such as 1.000
};

}  // namespace grundy::detail::readers
