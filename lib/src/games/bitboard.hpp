#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "games/board.hpp"

namespace grundy::detail {

/// Sets of cells of a small board, as words. A spare column keeps shifts from wrapping into the next row.
class Bitboard {
 public:
  using Cells = std::uint64_t;

  [[nodiscard]] static bool fits(std::size_t rows, std::size_t columns) {
    return rows * (columns + 1) <= 64 && columns < 63;
  }

  Bitboard(std::size_t rows, std::size_t columns)
      : rows_(static_cast<unsigned>(rows)),
        columns_(static_cast<unsigned>(columns)),
        stride_(columns_ + 1),
        row_mask_(bit(columns) - 1) {
    for (unsigned cell = 0; cell < row_of_.size(); ++cell)
      row_of_[cell] = static_cast<std::uint8_t>(cell / stride_);
  }

  [[nodiscard]] unsigned stride() const { return stride_; }

  [[nodiscard]] Cells cells_with(const Board& board, char letter) const {
    Cells cells = 0;
    for (std::size_t cell = 0; cell < board.second.size(); ++cell)
      cells |= board.second[cell] == letter ? bit(cell + cell / columns_) : 0;
    return cells;
  }

  [[nodiscard]] Board board_of(Cells cells, char in, char out) const {
    Board board{columns_, std::string(std::size_t{rows_} * columns_, out)};
    for (std::size_t cell = 0; cell < board.second.size(); ++cell)
      board.second[cell] = (cells & bit(cell + cell / columns_)) != 0 ? in : out;
    return board;
  }

  [[nodiscard]] Cells beside(Cells cells) const {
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

  /// The least reflection of `cells`, moved into the corner.
  struct Image {
    Cells cells;
    unsigned height;
    unsigned width;
  };
  [[nodiscard, gnu::always_inline]] Image least_reflection(Cells cells) const {
    cells >>= row_of_[static_cast<std::size_t>(std::countr_zero(cells))] * stride_;
    Cells used_columns = 0;
    Cells flipped = 0;
    for (unsigned row = 0; row < rows_; ++row) {
      const Cells line = cells >> (row * stride_) & row_mask_;
      used_columns |= line;
      flipped = flipped << stride_ | line;
    }
    const auto margin = static_cast<unsigned>(std::countr_zero(used_columns));
    const unsigned height = row_of_[static_cast<std::size_t>(std::bit_width(cells)) - 1] + 1U;
    const unsigned width = static_cast<unsigned>(std::bit_width(used_columns)) - margin;
    cells >>= margin;
    flipped >>= (rows_ - height) * stride_ + margin;
    const unsigned unused = 64 - (height - 1) * stride_ - width;
    return {std::min({cells, flipped, reversed(cells) >> unused, reversed(flipped) >> unused}), height,
            width};
  }

  struct Region {
    Cells cells;
    bool transposed;
  };
  using Regions = std::array<Region, 32>;
  /// The connected regions of more than one cell, each as its least image, lying down if the board has room.
  [[nodiscard]] std::span<const Region> regions_of(Cells cells, Regions& room) const;

  [[nodiscard]] bool can_transpose(const Image& image) const {
    return image.height <= columns_ && image.width <= rows_;
  }
  [[nodiscard, gnu::always_inline]] Cells transposed(Cells cells) const {
    Cells result = 0;
    for (; cells != 0; cells &= cells - 1) {
      const auto cell = static_cast<unsigned>(std::countr_zero(cells));
      result |= bit((cell - row_of_[cell] * stride_) * stride_ + row_of_[cell]);
    }
    return result;
  }

 private:
  unsigned rows_;
  unsigned columns_;
  unsigned stride_;
  Cells row_mask_;
  std::array<std::uint8_t, 64> row_of_{};
};

}  // namespace grundy::detail
