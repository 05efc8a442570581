#pragma once

#include <string_view>

#include <grundy/moves.hpp>

#include "games/strip.hpp"

namespace grundy::detail {

/// What the games of toads and frogs share.
struct ToadStrip : StripGame {
  [[nodiscard]] static State parse(std::string_view text) {
    return parse_strip(text, "TF.", "a square is T, F or a dot");
  }

  /// Does nothing unless `to` is an empty square.
  static void move_piece(State& strip, std::size_t from, std::size_t to, Moves<State>& move) {
    if (to >= strip.size() || strip[to] != '.') return;
    std::swap(strip[from], strip[to]);
    move(strip);
    std::swap(strip[from], strip[to]);
  }

  /// Every slide forwards, and every hop over one enemy.
  static void advance(State& strip, Player player, Moves<State>& move) {
    const auto [own, other] = player == Player::left ? std::pair('T', 'F') : std::pair('F', 'T');
    const std::size_t step = player == Player::left ? 1 : SIZE_MAX;
    for (std::size_t from = 0; from < strip.size(); ++from) {
      const std::size_t next = from + step;
      if (strip[from] == own)
        move_piece(strip, from, next < strip.size() && strip[next] == other ? next + step : next, move);
    }
  }
};

}  // namespace grundy::detail
