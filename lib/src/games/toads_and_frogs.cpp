#include <algorithm>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/toad_strip.hpp"

namespace grundy::detail {
namespace {

struct ToadsAndFrogs : ToadStrip {
  static void moves(State strip, Player player, Moves<State>& move) { advance(strip, player, move); }

  static constexpr bool splits_exactly = true;
  /// TTFF can never move or be passed, and neither can those who have reached the far end.
  static void split(const State& strip, const auto& part) {
    for (std::size_t first = 0; first < strip.size();) {
      const std::size_t end = std::min(strip.find("TTFF", first), strip.size());
      State piece = strip.substr(first, end - first);
      first = end + 4;
      piece.erase(piece.find_last_not_of('T') + 1).erase(0, piece.find_first_not_of('F'));
      if (piece.find('.') == std::string::npos) continue;
      const State mirrored = with_swapped(backwards(piece), 'T', 'F');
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
