#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

// The small pieces of grammar that the readers of graph files share.
namespace grundy::detail {

[[nodiscard]] inline bool is_word_character(char c) { return is_letter(c) || is_digit(c); }
[[nodiscard]] inline bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
[[nodiscard]] inline bool has_any_of(std::string_view text, std::string_view characters) {
  return std::ranges::find_first_of(text, characters) != text.end();
}
/// True if `word` is among the `words`, which are separated by spaces.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view words);

/// A line that is a comment or a Markdown fence. A board may begin with #, so a comment needs a space after
/// it.
[[nodiscard]] bool is_comment(std::string_view line);
/// Where a comment begins after other text, outside quotes; or `npos`.
[[nodiscard]] std::size_t find_comment(std::string_view line);

/// The trimmed pieces between any of `separators` that stand outside double quotes, empty ones left out.
[[nodiscard]] std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators);

/// The whole number that `2`, `2.0` and `2.00e+00` all spell, as plain digits.
[[nodiscard]] std::optional<std::string> whole_number(std::string_view text);
/// `3`, `-0.5`, `0,5`, `1/4`, `25%`, `1e-3`.
[[nodiscard]] bool is_numeral(std::string_view text);
/// The words for "from" and "to" in a header or an object, in lower case, the likeliest first.
inline constexpr std::string_view source_words = "from source src parent position from_state state";
inline constexpr std::string_view target_words =
    "to target dst dest destination child next option to_state next_state";

}  // namespace grundy::detail
