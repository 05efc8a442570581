#pragma once

#include <string>

#include "games/grid/board.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {

/// The hooks of a ruleset on a `Board` whose reflections and rotations all play alike.
struct BoardGame {
  using State = Board;

  [[nodiscard]] static std::string print(const Board& board) { return board.text(); }
  static void draw(const Board& board, Picture& picture) { draw_board(board, picture); }
  [[nodiscard]] static Board canonical(const Board& board) { return board.least_image(); }
};

}  // namespace grundy::detail
