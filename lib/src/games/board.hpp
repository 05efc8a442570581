#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace grundy::detail {

/// A rectangular board: its width, and a letter for each cell, row by row.
using Board = std::pair<std::size_t, std::string>;

[[nodiscard]] inline std::size_t height_of(const Board& board) { return board.second.size() / board.first; }

/// Reads rows between / or |, made of `letters` (in either case). If `fill` is given, a size such as 4x5
/// stands for a board full of it.
[[nodiscard]] Board parse_board(std::string_view text, std::string_view letters, char fill = 0);
[[nodiscard]] std::string print_board(const Board& board);

struct Step {
  int down;
  int right;
};
constexpr auto rook_steps = std::to_array<Step>({{-1, 0}, {0, -1}, {0, 1}, {1, 0}});
constexpr auto queen_steps =
    std::to_array<Step>({{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}});

constexpr std::size_t off_board = SIZE_MAX;
/// The cell one step away, or `off_board`.
[[nodiscard]] inline std::size_t neighbour(const Board& board, std::size_t cell, Step step) {
  const std::size_t column = cell % board.first + static_cast<std::size_t>(step.right);
  const std::size_t next =
      cell + static_cast<std::size_t>(step.down) * board.first + static_cast<std::size_t>(step.right);
  return column < board.first && next < board.second.size() ? next : off_board;
}

/// Calls `visit` with each connected region of cells that are not `dead`, cropped, with `dead` around it.
void each_region(const Board& board, char dead, std::span<const Step> steps,
                 const std::function<void(Board)>& visit);

[[nodiscard]] Board transposed(const Board& board);
/// The least of the board's reflections, and if `may_transpose` of its rotations too.
[[nodiscard]] Board least_image(const Board& board, bool may_transpose);
/// Hands `part` the least image of the board or, negated, of the board with letters `a` and `b` swapped.
void add_up_to_colours(const Board& board, char a, char b, const auto& part) {
  Board swapped = board;
  for (char& cell : swapped.second) cell = cell == a ? b : cell == b ? a : cell;
  const Board own = least_image(board, true);
  swapped = least_image(swapped, true);
  part(std::min(own, swapped), swapped < own);
}

}  // namespace grundy::detail
