#pragma once

#include <string>
#include <string_view>

#include <grundy/moves.hpp>

#include "core/text.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {

/// What the games of toads and frogs share.
struct ToadStrip {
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
