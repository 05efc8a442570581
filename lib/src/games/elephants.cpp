#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/toad_strip.hpp"

namespace grundy::detail {
namespace {

struct Elephants : ToadStrip {
  static void moves(State strip, Player player, Moves<State>& move) {
    const std::string_view step = player == Player::left ? "T." : ".F";
    for (std::size_t at = strip.find(step); at != std::string::npos; at = strip.find(step, at + 1)) {
      std::swap(strip[at], strip[at + 1]);
      move(strip);
      std::swap(strip[at], strip[at + 1]);
    }
  }

  static constexpr bool splits_exactly = true;
  /// An F and the next T to its right only move apart, so the strip falls apart between them.
  static void split(const State& strip, const auto& part) {
    for (std::size_t first = 0; first < strip.size();) {
      const std::size_t next_toad = strip.find('T', strip.find('F', first));
      const std::size_t end = next_toad == std::string::npos ? strip.size() : strip.rfind('F', next_toad) + 1;
      part(strip.substr(first, end - first));
      first = end;
    }
  }
};

}  // namespace

Builtin elephants_game() {
  return {{.name = "elephants",
           .summary = "Toads and Frogs without hops (Elephants and Rhinos)",
           .rules = "Left moves a T one step to the right and Right moves an F one step to the left, onto an "
                    "empty square. Who cannot move loses.",
           .notation = "the strip: TT..FF",
           .example_position = "TT..F.F"},
          [](const Options& options) { return make_family(options, Elephants{}); }};
}

}  // namespace grundy::detail
