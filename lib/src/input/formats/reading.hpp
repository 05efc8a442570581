#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "core/text.hpp"

namespace grundy::detail::readers {

/// One reading of one file: its name, and what the options after the name say about it.
class Reading {
 public:
  /// `options` is the text from the first colon on.
  Reading(std::string file, std::string_view options, Budget& its_budget);

  /// "path:line", or the path alone for line 0.
  [[nodiscard]] std::string place(std::size_t line) const;
  template <class... Values>
  [[noreturn]] void fault(std::size_t line, fmt::format_string<Values...> text, Values&&... values) const {
    refuse_line(line, "", text, fmt::make_format_args(values...));
  }
  /// Refuses what can be read in several ways, and shows how to type each of the `options`, which spaces
  /// part.
  template <class... Values>
  [[noreturn]] void doubt(std::size_t line, std::string_view options, fmt::format_string<Values...> text,
                          Values&&... values) const {
    refuse_line(line, options, text, fmt::make_format_args(values...));
  }
  [[nodiscard]] std::string with(std::string_view options) const;
  /// Whether `:ignore=` has this name, in any spelling.
  [[nodiscard]] bool ignores(std::string_view name) const;
  /// Refuses each of the `options` that was typed, and each name in `:ignore=` that was never asked about.
  void check_idle(std::string_view options) const;

  std::string path;
  Budget& budget;
  std::string format;  ///< as the option or the file's ending gives it, or empty
  std::optional<bool> has_header;
  std::optional<bool> is_solitaire;
  std::optional<bool> transposed;
  bool literal = false;
  bool normalise = false;
  bool decimal_commas = false;
  bool labels_are_players = false;
  bool labels_are_chances = false;
  bool labels_are_payoffs = false;
  bool is_typed = false;  ///< on the command line, and no file

 private:
  [[noreturn]] void refuse_line(std::size_t line, std::string_view options, fmt::string_view text,
                                fmt::format_args values) const;

  std::string options_;
  mutable std::map<std::string, bool> ignored_;  // and whether each was met
};

/// Empty for an ending that several formats have.
[[nodiscard]] std::string format_by_ending(std::string_view path);

}  // namespace grundy::detail::readers
