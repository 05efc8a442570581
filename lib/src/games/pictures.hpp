#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <grundy/picture.hpp>

#include "games/grid/board.hpp"

// What the pictures of several games share.
namespace grundy::detail {

using Shape = Picture::Shape;
using Ink = Picture::Ink;

/// A square: covered for #, with a stone for x, L or T (Left's) and o, R or F (Right's), and
/// otherwise with its letter. Capitals are written on their stones.
void draw_square(Picture::Cell cell, std::string_view letter, Picture& picture);
void draw_board(const Board& board, Picture& picture);
/// Heaps of counters side by side, each in stacks of five.
void draw_heaps(std::span<const std::int64_t> heaps, Picture& picture);

}  // namespace grundy::detail
