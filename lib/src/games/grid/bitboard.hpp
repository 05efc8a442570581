#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "games/grid/board.hpp"
#include "games/grid/wide_bits.hpp"

namespace grundy::detail {

/// The geometry of a board whose sets of cells are `Cells`: `Bits64`, `Bits128` or `Bits256`. The bits run
/// row by row, and a spare column keeps shifts from wrapping into the next row.
template <class Cells>
class Bitboard {
 public:
  /// What a ruleset's state is, if it is one set of cells. It converts to and from `Cells` by a cast.
  using State = std::conditional_t<std::is_same_v<Cells, Bits64>, Packed, Cells>;

  [[nodiscard]] static bool fits(std::size_t height, std::size_t width) {
    return height * (width + 1) <= capacity && width + 1 < capacity;
  }

  Bitboard(std::size_t height, std::size_t width)
      : height_(static_cast<unsigned>(height)),
        width_(static_cast<unsigned>(width)),
        stride_(width_ + 1),
        first_row_(~(~Cells(0) << width_)) {
    for (unsigned place = 0; place < capacity; ++place)
      row_of_[place] = static_cast<std::uint8_t>(place / stride_);
  }

  [[nodiscard]] unsigned height() const { return height_; }
  [[nodiscard]] unsigned width() const { return width_; }
  /// The shift from a cell to the one below it.
  [[nodiscard]] unsigned stride() const { return stride_; }

  [[nodiscard]] Cells cells_with(const Board& board, char letter) const {
    Cells cells = 0;
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) == letter) cells |= only(cell);
    }
    return cells;
  }

  [[nodiscard]] Board board_of(Cells cells, char inside, char outside) const {
    Board board(width_, std::string(std::size_t{height_} * width_, outside));
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if ((cells & only(cell)) != 0) board.at(cell) = inside;
    }
    return board;
  }

  /// The neighbours in a row or a column, with some bits that are off the board.
  [[nodiscard, gnu::always_inline]] Cells beside(Cells cells) const {
    return cells << 1U | cells >> 1U | cells << stride_ | cells >> stride_;
  }

  /// The cells that are connected to the first one.
  [[nodiscard, gnu::always_inline]] Cells first_region(Cells cells) const {
    Cells region = lowest_bit(cells);
    for (Cells before = 0; region != before && region != cells;) {
      before = region;
      for (int step = 0; step < 3; ++step)
        region |= (beside(region) | ((cells + region) ^ cells)) & cells;  // the carry runs along rows
    }
    return region;
  }

  /// Cells in the top left corner, and the size of the rectangle around them.
  struct Image {
    Cells cells;
    unsigned height;
    unsigned width;
  };
  /// The least reflection of `cells`, which are not none, moved into the corner.
  [[nodiscard, gnu::always_inline]] Image least_reflection(Cells cells) const {
    cells >>= row_of_[first_bit(cells)] * stride_;
    const auto [upside_down, used_columns] = flip(cells);
    const unsigned margin = first_bit(used_columns);
    const unsigned height = row_of_[end_bit(cells) - 1] + 1U;
    const unsigned width = end_bit(used_columns) - margin;
    return {
        least_of_four(cells >> margin, upside_down >> ((height_ - height) * stride_ + margin), height, width),
        height, width};
  }
  /// The least reflection of the whole board.
  [[nodiscard]] Cells least_reflection_in_place(Cells cells) const {
    return least_of_four(cells, flip(cells).upside_down, height_, width_);
  }

  [[nodiscard]] bool can_transpose(const Image& image) const {
    return image.height <= width_ && image.width <= height_;
  }
  [[nodiscard, gnu::always_inline]] Cells transposed(Cells cells) const {
    Cells result = 0;
    for (; cells != 0; cells = without_lowest_bit(cells)) {
      const unsigned place = first_bit(cells);
      const unsigned row = row_of_[place];
      result |= Cells(1) << ((place - row * stride_) * stride_ + row);
    }
    return result;
  }

  struct Region {
    Cells cells;
    bool transposed;
  };
  using Regions = std::array<Region, capacity_of<Cells> / 2>;
  /// The connected regions of more than one cell, each as its least image, lying down if the board has room.
  [[nodiscard]] std::span<const Region> regions_of(Cells cells, Regions& room) const;

 private:
  static constexpr unsigned capacity = capacity_of<Cells>;

  /// The set of one of a `Board`'s cells.
  [[nodiscard]] Cells only(std::size_t cell) const {
    return Cells(1) << static_cast<unsigned>(cell + cell / width_);
  }

  struct Flipped {
    Cells upside_down;
    Cells used_columns;
  };
  [[nodiscard, gnu::always_inline]] Flipped flip(Cells cells) const {
    Flipped flipped{0, 0};
    for (unsigned row = 0; row < height_; ++row) {
      const Cells line = cells >> (row * stride_) & first_row_;
      flipped = {flipped.upside_down << stride_ | line, flipped.used_columns | line};
    }
    return flipped;
  }

  /// Reversing the bits gives a half turn, and so the other two reflections of a rectangle in the corner.
  [[nodiscard, gnu::always_inline]] Cells least_of_four(Cells upright, Cells upside_down, unsigned height,
                                                        unsigned width) const {
    const unsigned unused = capacity - (height - 1) * stride_ - width;
    return std::min({upright, upside_down, reversed(upright) >> unused, reversed(upside_down) >> unused});
  }

  unsigned height_;
  unsigned width_;
  unsigned stride_;
  Cells first_row_;
  std::array<std::uint8_t, capacity> row_of_{};
};

/// Calls `use` with the narrowest `Bitboard` that holds a board of this size, which must fit the widest.
auto with_bitboard(std::size_t height, std::size_t width, const auto& use) {
  if (Bitboard<Bits64>::fits(height, width)) return use(Bitboard<Bits64>(height, width));
  if (Bitboard<Bits128>::fits(height, width)) return use(Bitboard<Bits128>(height, width));
  return use(Bitboard<Bits256>(height, width));
}
[[nodiscard]] inline bool fits_bitboard(const Board& board) {
  return Bitboard<Bits256>::fits(board.height(), board.width());
}

}  // namespace grundy::detail
