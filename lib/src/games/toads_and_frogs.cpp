#include <algorithm>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

struct ToadsAndFrogs {
  using State = std::string;

  [[nodiscard]] static State parse(std::string_view text) {
    State strip;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t kind = std::string_view("TF.tf_").find(text[at]);
      if (kind == std::string_view::npos && !is_space(text[at]))
        refuse_at(text, at, "a square is T, F or a dot");
      if (kind != std::string_view::npos) strip += "TF."[kind % 3];
    }
    return strip.empty() ? "." : strip;
  }

  static void draw(const State& strip, Picture& picture) { draw_board({strip.size(), strip}, picture); }

  static void moves(State strip, Player player, Moves<State>& move) {
    const auto [own, other] = player == Player::left ? std::pair('T', 'F') : std::pair('F', 'T');
    const std::size_t step = player == Player::left ? 1 : SIZE_MAX;
    for (std::size_t from = 0; from < strip.size(); ++from) {
      std::size_t to = from + step;
      if (to < strip.size() && strip[to] == other) to += step;
      if (strip[from] != own || to >= strip.size() || strip[to] != '.') continue;
      std::swap(strip[from], strip[to]);
      move(strip);
      std::swap(strip[from], strip[to]);
    }
  }

  /// TTFF can never move or be passed, and neither can those who have reached the far end.
  static void split(const State& strip, const auto& part) {
    for (std::size_t first = 0; first < strip.size();) {
      const std::size_t end = std::min(strip.find("TTFF", first), strip.size());
      State piece = strip.substr(first, end - first);
      first = end + 4;
      piece.erase(piece.find_last_not_of('T') + 1).erase(0, piece.find_first_not_of('F'));
      if (piece.find('.') == std::string::npos) continue;
      State mirrored(piece.rbegin(), piece.rend());
      for (char& square : mirrored) square = square == 'T' ? 'F' : square == 'F' ? 'T' : '.';
      part(std::min(piece, mirrored), mirrored < piece);
    }
  }
};

}  // namespace

Builtin toads_and_frogs_game() {
  return {
      {.name = "toads-and-frogs",
       .summary = "toads go right and frogs go left, by sliding or hopping",
       .rules = "Left moves a toad to the right and Right moves a frog to the left: one step onto an empty "
                "square, or a hop over one enemy onto an empty square. Who cannot move loses.",
       .notation = "the strip: TT..FF",
       .example_position = "T.TFF"},
      [](const Options& options) { return make_family(options, ToadsAndFrogs{}); }};
}

}  // namespace grundy::detail
