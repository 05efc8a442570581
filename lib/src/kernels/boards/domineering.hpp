#pragma once

#include <array>
#include <cstdlib>

#include "games/grid/board.hpp"
#include "kernels/boards/domino_view.hpp"
#include "solve/search/engine.hpp"

namespace grundy::detail::search {

/// Domineering on at least two rows and two columns.
template <class Cells>
class DomineeringModel : public WonOrLost {
 public:
  static constexpr bool counts_bits = true;
  static constexpr unsigned most_cells = std::min(capacity_of<Cells>, 64 + high_bits(note_bits) - 1);

  /// The empty cells.
  struct Node {
    Cells own;       ///< as the mover sees them
    Cells other;     ///< transposed
    Cells mirrored;  ///< as Left sees them in a mirror
    unsigned mover;
  };

  DomineeringModel(const Board& board, Tuning tuning)
      : DomineeringModel(static_cast<unsigned>(board.height()), static_cast<unsigned>(board.width()),
                         tuning) {}
  [[nodiscard]] DomineeringModel fork() const { return *this; }

  [[nodiscard]] static bool fits(const Board& board) { return board.size() <= most_cells; }
  [[nodiscard]] bool suits(const Board& board) const {
    return board.width() == width_ && board.height() == height_;
  }
  [[nodiscard]] Node node_of(const Board& board, Player mover) const {
    Node node{0, 0, 0, 0};
    for (unsigned cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) == '.') node = joined(node, only(cell));
    }
    return mover == Player::left ? node : passed(node);
  }

  [[nodiscard]] TableKey key(const Node& node) const {
    const DominoView<Cells>& view = views_[0];
    const Cells upright = view.usable(node.mover == 0 ? node.own : node.other);
    const Cells mirrored = view.usable(node.mirrored);
    const Cells least =
        std::min(std::min(upright, mirrored), std::min(view.half_turn(upright), view.half_turn(mirrored)));
    return {low_word(least), low_word(least >> 32U >> 32U) << 1U | node.mover};
  }

  /// The count is greedy, so where it just fails it is made again from the opposite corner.
  [[nodiscard]] std::optional<bool> settles(const Node& node) const {
    if (!tuning_.bounds) return std::nullopt;
    const DominoView<Cells>& own = views_[node.mover];
    const DominoView<Cells>& other = views_[1 - node.mover];
    const int first = own.lead(node.own).as_first;
    if (first > 0 || (first == 0 && own.lead(own.half_turn(node.own)).as_first > 0)) return true;
    const int second = other.lead(node.other).as_second;
    if (second >= 0 || (second == -1 && other.lead(other.half_turn(node.other)).as_second >= 0)) return false;
    return std::nullopt;
  }

  bool expand(const Node& node, auto& walker) const {
    // Chosen for small proofs on boards of about 50 cells.
    constexpr typename DominoView<Cells>::Weights for_mover{8, 4, 4, -1, -8, -3};
    constexpr typename DominoView<Cells>::Weights for_opponent{-3, 8, 0, -1, -10, -3};
    for (Cells tops = views_[node.mover].tops(node.own); tops != 0; tops = without_lowest_bit(tops)) {
      const Domino& domino = dominoes_[node.mover][first_bit(tops)];
      const Node next = passed(joined(node, domino.cells));
      const auto [as_first, as_second] = views_[node.mover].lead(next.other);
      if (tuning_.bounds && as_second >= 0) return true;
      const int standing = as_first + as_second + views_[node.mover].standing(next.other, for_mover) -
                           views_[next.mover].standing(next.own, for_opponent);
      walker.offer(next, tuning_.ordering ? 8 * standing - domino.from_middle : 0);
      walker.charge(4);
    }
    return false;
  }

 private:
  struct Domino {
    Node cells;
    int from_middle;  // of its column; this breaks ties
  };

  DomineeringModel(unsigned height, unsigned width, Tuning tuning)
      : height_(height), width_(width), views_{{{height, width}, {width, height}}}, tuning_(tuning) {
    const auto from_middle = [](unsigned first, unsigned length) {
      return std::abs(static_cast<int>(2 * first + 2) - static_cast<int>(length));
    };
    for (unsigned cell = 0; cell < height * width; ++cell) {
      if (cell / width + 1 < height)
        dominoes_[0][cell] = {joined(only(cell), only(cell + width)), from_middle(cell / width, height)};
      if (cell % width + 1 < width) {
        dominoes_[1][first_bit(only(cell).other)] = {passed(joined(only(cell), only(cell + 1))),
                                                     from_middle(cell % width, width)};
      }
    }
  }

  /// With Left to move.
  [[nodiscard]] Node only(unsigned cell) const {
    const unsigned row = cell / width_;
    const unsigned column = cell % width_;
    return {Cells(1) << cell, Cells(1) << (column * height_ + row),
            Cells(1) << (row * width_ + width_ - 1 - column), 0};
  }
  /// The cells that are in just one of the two.
  [[nodiscard]] static Node joined(const Node& a, const Node& b) {
    return {a.own ^ b.own, a.other ^ b.other, a.mirrored ^ b.mirrored, a.mover};
  }
  [[nodiscard]] static Node passed(const Node& node) {
    return {node.other, node.own, node.mirrored, 1 - node.mover};
  }

  unsigned height_;
  unsigned width_;
  std::array<DominoView<Cells>, 2> views_;
  Tuning tuning_;
  std::array<std::array<Domino, most_cells>, 2> dominoes_{};  // of each player, by the upper cell
};

}  // namespace grundy::detail::search
