#include "kernels/boards/stones.hpp"

namespace grundy::detail::search {

StoneModel::StoneModel(const Board& board, Tuning tuning)
    : grid_(board.height(), board.width()), points_(points_of(board)), tuning_(tuning) {
  const unsigned height = grid_.height();
  const unsigned width = grid_.width();
  for (unsigned flips = 1; flips < (height == width ? 8U : 4U); ++flips) {
    Symmetry symmetry{};
    for (unsigned cell = 0; cell < height * width; ++cell) {
      const unsigned from = cell + cell / width;
      unsigned row = (flips & 1U) != 0 ? height - 1 - cell / width : cell / width;
      unsigned column = (flips & 2U) != 0 ? width - 1 - cell % width : cell % width;
      if ((flips & 4U) != 0) std::swap(row, column);
      for (unsigned byte = 0; byte < 256; ++byte) {
        if ((byte >> from % 8 & 1U) != 0) symmetry[from / 8][byte] |= bit(row * grid_.stride() + column);
      }
    }
    if (image(symmetry, points_) == points_) symmetries_.push_back(symmetry);
  }
}

}  // namespace grundy::detail::search
