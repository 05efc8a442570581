#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

// Sowing boards in two machine words.
namespace grundy::detail::sowing {

constexpr int most_holes = 8;
constexpr int most_seeds = 127;

/// A byte for each hole, the first hole lowest. No byte reaches 128, so the top bits are free for flags.
using Row = std::uint64_t;
using Score = std::int8_t;

struct Board {
  Row mine = 0;
  Row theirs = 0;

  [[nodiscard]] Board turned() const { return {theirs, mine}; }
  friend bool operator==(const Board&, const Board&) = default;
};

constexpr Row each_hole = 0x0101010101010101;
constexpr Row each_flag = each_hole << 7U;

[[nodiscard]] constexpr Row in_hole(int hole, int seeds) { return static_cast<Row>(seeds) << (8 * hole); }
[[nodiscard]] constexpr int seeds_at(Row row, int hole) {
  return static_cast<int>(row >> (8 * hole) & 0xFFU);
}
/// Each byte becomes the sum of those up to it.
[[nodiscard]] constexpr Row running_totals(Row row) { return row * each_hole; }
[[nodiscard]] constexpr int seeds_in(Row row) { return seeds_at(running_totals(row), most_holes - 1); }
[[nodiscard]] constexpr int seeds_in(const Board& board) { return seeds_in(board.mine + board.theirs); }
/// The flags of the holes that hold seeds.
[[nodiscard]] constexpr Row filled(Row row) { return ((row | each_flag) - each_hole) & each_flag; }
/// The flags as the bits of one byte.
[[nodiscard]] constexpr unsigned gathered(Row flags) {
  return static_cast<unsigned>((flags >> 7U) * 0x0102040810204080 >> 56U);
}
/// Whether each hole of `row` has at least the seeds of that hole of `part`.
[[nodiscard]] constexpr bool covers(Row row, Row part) {
  return (((row | each_flag) - part) & each_flag) == each_flag;
}

/// The board with the two rows in `fields`, if it is small enough to pack.
[[nodiscard]] std::optional<Board> packed(std::span<const std::int64_t> fields);
/// As the games write it: `1,0,2/0,1,2`.
[[nodiscard]] std::string text_of(const Board& board, int holes);

}  // namespace grundy::detail::sowing
