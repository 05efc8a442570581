#include "games/bitboard.hpp"

#include "core/vectorise.hpp"

namespace grundy::detail {
namespace {

// Compiled for each instruction set, since the newer ones count and shift bits in one step.
GRUNDY_VECTORISED std::size_t find_regions(const Bitboard& grid, Bitboard::Cells cells,
                                           Bitboard::Regions& room) {
  std::size_t count = 0;
  for (Bitboard::Cells left = cells & grid.beside(cells); left != 0; ++count) {
    const Bitboard::Cells region = grid.first_region(left);
    left ^= region;
    const Bitboard::Image own = grid.least_reflection(region);
    room[count] = {own.cells, false};
    if (own.height < own.width || !grid.can_transpose(own)) continue;
    const Bitboard::Cells turned = grid.least_reflection(grid.transposed(own.cells)).cells;
    if (own.height > own.width || turned < own.cells) room[count] = {turned, true};
  }
  return count;
}

}  // namespace

std::span<const Bitboard::Region> Bitboard::regions_of(Cells cells, Regions& room) const {
  return std::span(room).first(find_regions(*this, cells, room));
}

}  // namespace grundy::detail
