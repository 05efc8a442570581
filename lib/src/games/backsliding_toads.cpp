#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/toad_strip.hpp"

namespace grundy::detail {
namespace {

struct BackslidingToads : ToadStrip {
  static void moves(State strip, Player player, Moves<State>& move) {
    advance(strip, player, move);
    for (std::size_t from = 0; from < strip.size(); ++from) {
      if (strip[from] == (player == Player::left ? 'T' : 'F'))
        move_piece(strip, from, player == Player::left ? from - 1 : from + 1, move);
    }
  }
};

}  // namespace

Builtin backsliding_toads_game() {
  return {
      {.name = "backsliding-toads",
       .summary = "Toads and Frogs in which pieces may also slide back",
       .rules = "Left moves a toad to the right and Right moves a frog to the left: one step onto an empty "
                "square, or a hop over one enemy onto an empty square. A piece may also slide, but not hop, "
                "one step back. Who cannot move loses, and endless play is a draw.",
       .notation = "the strip: TT..FF",
       .example_position = "TT.FF"},
      [](const Options& options) { return make_family(options, BackslidingToads{}, Cycles::possible); }};
}

}  // namespace grundy::detail
