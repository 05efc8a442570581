// Shove and Push.
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/strip.hpp"

namespace grundy::detail {
namespace {

struct Shoving : StripGame {
  bool moves_all_before;  ///< otherwise only the pieces that it touches

  [[nodiscard]] static State parse(std::string_view text) {
    return parse_strip(text, "LR.", "a square is L, R or a dot");
  }

  void moves(const State& strip, Player player, Moves<State>& move) const {
    for (std::size_t at = 0; at < strip.size(); ++at) {
      if (strip[at] != (player == Player::left ? 'L' : 'R')) continue;
      // What moves fills a gap, or else its first square goes over the edge.
      const std::size_t gap = moves_all_before ? std::string::npos : strip.rfind('.', at);
      move(State(strip).insert(at + 1, ".").erase(gap == std::string::npos ? 0 : gap, 1));
    }
  }

  static void split(const State& strip, const auto& part) {
    const State used = strip.substr(0, strip.find_last_not_of('.') + 1);
    const State swapped = with_swapped(used, 'L', 'R');
    if (!used.empty()) part(std::min(used, swapped), swapped < used);
  }
};

}  // namespace

Builtin shove_game() {
  return {{.name = "shove",
           .summary = "shove a piece, and all before it, towards the edge",
           .rules = "Move one of your pieces, and every piece to its left, one square left. A piece falls "
                    "off the left end. Who cannot move loses.",
           .notation = "the strip: .RL.LR",
           .example_position = "LR.L"},
          [](const Options& options) { return make_family(options, Shoving{{}, true}); }};
}

Builtin push_game() {
  return {{.name = "push",
           .summary = "push a piece, and those that it touches, towards the edge",
           .rules = "Move one of your pieces one square left, pushing along the unbroken line of pieces "
                    "before it. A piece falls off the left end. Who cannot move loses.",
           .notation = "the strip: .RL.LR",
           .example_position = "..LR"},
          [](const Options& options) { return make_family(options, Shoving{{}, false}); }};
}

}  // namespace grundy::detail
