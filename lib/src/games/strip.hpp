#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/text.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {

/// What games on a strip of squares share. A position is a letter for each square, and a dot for an empty
/// one.
struct StripGame {
  using State = std::string;

  /// `letters` are capitals, but may be typed in either case; `legend` says what they are.
  [[nodiscard]] static State parse_strip(std::string_view text, std::string_view letters,
                                         std::string_view legend) {
    // Spaces may stand between all squares, or beside dots; otherwise they may be the empty squares, or part
    // a sum.
    const std::vector<std::string_view> words = split_words(text, " \t\n");
    if (words.size() > 1 && !has_any_of(text, "._") &&
        std::ranges::any_of(words, [](std::string_view word) { return word.size() > 1; }))
      refuse("leave out the spaces in '{}'; {}a sum has a +", shortened(text),
             has_text(letters, ".") ? "an empty square is a dot, and " : "");
    State strip;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (is_space(text[at])) continue;
      const std::size_t kind =
          lower_case(letters).find(text[at] == '_' ? "." : lower_case(text.substr(at, 1)));
      if (kind == std::string::npos) refuse_at(text, at, legend);
      strip += letters[kind];
    }
    return strip.empty() ? "." : strip;
  }

  static void draw(const State& strip, Picture& picture) { draw_board({strip.size(), strip}, picture); }

  [[nodiscard]] static State with_swapped(State strip, char one, char other) {
    for (char& square : strip) square = square == one ? other : square == other ? one : square;
    return strip;
  }
  [[nodiscard]] static State backwards(const State& strip) { return {strip.rbegin(), strip.rend()}; }
};

}  // namespace grundy::detail
