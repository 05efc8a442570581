#include "games/grid/bitboard.hpp"

#include "core/vectorise.hpp"

namespace grundy::detail {
namespace {

template <class Cells>
[[gnu::always_inline]] inline std::size_t find_regions(const Bitboard<Cells>& grid, Cells cells,
                                                       typename Bitboard<Cells>::Regions& room) {
  std::size_t count = 0;
  for (Cells unvisited = cells & grid.beside(cells); unvisited != 0; ++count) {
    const Cells region = grid.first_region(unvisited);
    unvisited ^= region;
    if (without_lowest_bit(without_lowest_bit(region)) == 0 && grid.width() > 1) {  // the commonest: a pair
      room[count] = {3, (region & region >> 1U) == 0};
      continue;
    }
    const auto own = grid.least_reflection(region);
    room[count] = {own.cells, false};
    if (own.height < own.width || !grid.can_transpose(own)) continue;
    const Cells turned = grid.least_reflection(grid.transposed(own.cells)).cells;
    if (own.height > own.width || turned < own.cells) room[count] = {turned, true};
  }
  return count;
}

// Compiled for each instruction set, since the newer ones count and shift bits in one step.
GRUNDY_VECTORISED std::size_t find_regions(const Bitboard<Bits64>& grid, Bits64 cells,
                                           Bitboard<Bits64>::Regions& room) {
  return find_regions<Bits64>(grid, cells, room);
}

}  // namespace

template <class Cells>
auto Bitboard<Cells>::regions_of(Cells cells, Regions& room) const -> std::span<const Region> {
  return std::span(room).first(find_regions(*this, cells, room));
}

template class Bitboard<Bits64>;
template class Bitboard<Bits128>;
template class Bitboard<Bits256>;

}  // namespace grundy::detail
