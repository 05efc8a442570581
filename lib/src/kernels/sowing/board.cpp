#include "kernels/sowing/board.hpp"

#include <numeric>

namespace grundy::detail::sowing {

std::optional<Board> packed(std::span<const std::int64_t> fields) {
  const std::size_t holes = fields.size() / 2;
  if (holes > most_holes || std::accumulate(fields.begin(), fields.end(), std::int64_t{0}) > most_seeds)
    return std::nullopt;
  Board board;
  for (std::size_t hole = 0; hole < holes; ++hole) {
    board.mine += in_hole(static_cast<int>(hole), static_cast<int>(fields[hole]));
    board.theirs += in_hole(static_cast<int>(hole), static_cast<int>(fields[holes + hole]));
  }
  return board;
}

std::string text_of(const Board& board, int holes) {
  std::string text;
  for (int hole = 0; hole < 2 * holes; ++hole) {
    if (hole > 0) text += hole == holes ? '/' : ',';
    text += std::to_string(seeds_at(hole < holes ? board.mine : board.theirs, hole % holes));
  }
  return text;
}

}  // namespace grundy::detail::sowing
