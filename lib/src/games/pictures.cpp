#include "games/pictures.hpp"

#include <algorithm>

namespace grundy::detail {

void draw_square(Picture::Cell cell, std::string_view letter, Picture& picture) {
  const auto is_among = [&](std::string_view some) { return some.find(letter) != std::string::npos; };
  const std::string text(is_among(".#xo") ? "" : letter);
  const Ink ink = is_among("xLT") ? Ink::left : is_among("oRF") ? Ink::right : Ink::plain;
  picture.put(cell, letter == "#" ? Shape::block : Shape::square, Ink::plain, ink == Ink::plain ? text : "");
  if (ink != Ink::plain) picture.put(cell, Shape::counter, ink, text);
}

void draw_board(const Board& board, Picture& picture) {
  const auto width = static_cast<std::int64_t>(board.width());
  for (std::int64_t index = 0; const char& letter : board.letters()) {
    draw_square({index % width, index / width}, {&letter, 1}, picture);
    ++index;
  }
}

void draw_heaps(std::span<const std::int64_t> heaps, Picture& picture) {
  constexpr std::int64_t stack = 5;
  constexpr std::int64_t most_counted_by_eye = 30;
  for (std::int64_t column = 0; const std::int64_t heap : heaps) {
    if (heap > most_counted_by_eye) throw Picture::TooLarge{};
    const std::int64_t stacks = std::max<std::int64_t>(1, (heap + stack - 1) / stack);
    for (std::int64_t i = 0; i < stacks; ++i) picture.put({column + i, 0}, Shape::floor);
    for (std::int64_t i = 0; i < heap; ++i) picture.put({column + i / stack, -(i % stack)}, Shape::counter);
    column += stacks + 1;
  }
}

}  // namespace grundy::detail
