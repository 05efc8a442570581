#pragma once

#include <array>
#include <vector>

#include "games/grid/bitboard.hpp"
#include "solve/search/engine.hpp"

namespace grundy::detail::search {

/// What Clobber and NoGo share: stones of two colours that play alike, on a board of one word.
class StoneModel : public WonOrLost {
 public:
  static constexpr bool counts_bits = true;
  struct Node {
    Bits64 own;  ///< the mover's stones
    Bits64 other;
  };

  [[nodiscard]] static bool fits(const Board& board) {
    return board.height() * (board.width() + 1) <= high_bits(note_bits) + 1;
  }
  [[nodiscard]] bool suits(const Board& board) const {
    return board.height() == grid_.height() && board.width() == grid_.width() && points_of(board) == points_;
  }
  [[nodiscard]] Node node_of(const Board& board, Player mover) const {
    const Bits64 left = grid_.cells_with(board, 'x');
    const Bits64 right = grid_.cells_with(board, 'o');
    return mover == Player::left ? Node{left, right} : Node{right, left};
  }

 protected:
  static constexpr int opening = 6;  // moves

  StoneModel(const Board& board, Tuning tuning);

  /// One key for all reflections and rotations. That is slow, and pays only early in the game.
  [[nodiscard]] TableKey least_image(const Node& node) const {
    std::pair least(node.own, node.other);
    for (const Symmetry& symmetry : symmetries_)
      least = std::min(least, std::pair(image(symmetry, node.own), image(symmetry, node.other)));
    return {least.first, least.second};
  }

  /// The cells of `within` that are connected to `seeds`.
  [[nodiscard]] Bits64 spread(Bits64 seeds, Bits64 within) const {
    for (Bits64 before = 0; seeds != before && seeds != within;) {
      before = seeds;
      seeds |= grid_.beside(seeds) & within;
    }
    return seeds;
  }
  [[nodiscard]] static int count(Bits64 cells) { return static_cast<int>(bit_count(cells)); }
  /// Of neighbours.
  [[nodiscard]] int pairs_in(Bits64 cells) const {
    return count(cells & cells >> 1U) + count(cells & cells >> grid_.stride());
  }

  [[nodiscard]] const Bitboard<Bits64>& grid() const { return grid_; }
  [[nodiscard]] Bits64 points() const { return points_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }

 private:
  using Symmetry = std::array<std::array<Bits64, 256>, 7>;  // the image of each byte

  [[nodiscard]] Bits64 points_of(const Board& board) const {
    return grid_.cells_with(board, '.') | grid_.cells_with(board, 'x') | grid_.cells_with(board, 'o');
  }
  [[nodiscard]] static Bits64 image(const Symmetry& symmetry, Bits64 cells) {
    Bits64 result = 0;
    for (std::size_t byte = 0; cells != 0; cells >>= 8U) result |= symmetry[byte++][cells & 0xFFU];
    return result;
  }

  Bitboard<Bits64> grid_;
  Bits64 points_;
  Tuning tuning_;
  std::vector<Symmetry> symmetries_;  // that keep the points, but for the identity
};

class ClobberModel : public StoneModel {
 public:
  ClobberModel(const Board& board, Tuning tuning)
      : StoneModel(board, tuning), nearly_full_(count(points()) - opening) {}
  [[nodiscard]] ClobberModel fork() const { return *this; }

  [[nodiscard]] TableKey key(const Node& node) const {
    return count(node.own | node.other) >= nearly_full_ ? least_image(node) : TableKey{node.own, node.other};
  }

  bool expand(const Node& node, auto& walker) const {
    for (Bits64 movers = node.own & grid().beside(node.other); movers != 0;
         movers = without_lowest_bit(movers)) {
      const Bits64 from = lowest_bit(movers);
      for (Bits64 targets = grid().beside(from) & node.other; targets != 0;
           targets = without_lowest_bit(targets)) {
        const Bits64 own = node.own ^ from ^ lowest_bit(targets);
        const Bits64 other = node.other ^ lowest_bit(targets);
        const Bits64 own_active = own & grid().beside(other);
        const Bits64 other_active = other & grid().beside(own);
        if (own_active == 0) return true;
        // A group of one colour never moves again.
        const Bits64 live = spread(own_active | other_active, own | other);
        const Node next{other & live, own & live};
        walker.offer(next, tuning().ordering ? promise_of(next, own_active, other_active) : 0);
      }
    }
    return false;
  }

 private:
  /// Proofs are short if the mover's stones keep together, and few stones stay in play.
  [[nodiscard]] int promise_of(const Node& next, Bits64 own_active, Bits64 other_active) const {
    const Bits64 supported = next.other & grid().beside(next.other);
    return 2 * (count(supported) + count(supported & own_active)) - count(own_active) -
           2 * count(other_active) - 4 * count(next.own | next.other) - 3 * pairs_in(next.own | next.other);
  }

  int nearly_full_;
};

class NoGoModel : public StoneModel {
 public:
  NoGoModel(const Board& board, Tuning tuning) : StoneModel(board, tuning) {}
  [[nodiscard]] NoGoModel fork() const { return *this; }

  [[nodiscard]] TableKey key(const Node& node) const {
    return count(node.own | node.other) <= opening ? least_image(node) : TableKey{node.own, node.other};
  }

  bool expand(const Node& node, auto& walker) const {
    for (Bits64 moves = legal_moves(node).own; moves != 0; moves = without_lowest_bit(moves))
      walker.offer({node.other, node.own | lowest_bit(moves)});
    return false;
  }

  /// A move that is illegal stays so.
  std::optional<bool> rate(auto& option, auto& walker) const {
    walker.charge(3);
    const auto [own, other] = legal_moves(option.node);
    if (tuning().bounds && (own == 0 || other == 0)) return own != 0;
    if (!tuning().ordering) return std::nullopt;
    // First the moves that leave the opponent few, and that place a stone apart from its own kind.
    const Bits64 empty = points() & ~(option.node.own | option.node.other);
    const Bits64 near_last = grid().beside(option.node.other);
    option.promise = 2 * count(other) - 9 * count(own) + count(own & other) +
                     2 * (count(empty & near_last) - count(empty & grid().beside(option.node.own)) -
                          count(option.node.other & near_last));
    return std::nullopt;
  }

 private:
  struct Liberties {
    Bits64 last = 0;   // of a group that has no other
    Bits64 spare = 0;  // of a group that has
  };

  [[nodiscard]] Liberties liberties_of(Bits64 stones, Bits64 empty) const {
    Liberties found;
    while (stones != 0) {
      const Bits64 group = spread(lowest_bit(stones), stones);
      const Bits64 liberties = grid().beside(group) & empty;
      (without_lowest_bit(liberties) == 0 ? found.last : found.spare) |= liberties;
      stones ^= group;
    }
    return found;
  }

  /// Of both players.
  [[nodiscard]] Node legal_moves(const Node& node) const {
    const Bits64 empty = points() & ~(node.own | node.other);
    const Bits64 open = empty & grid().beside(empty);
    const Liberties own = liberties_of(node.own, empty);
    const Liberties other = liberties_of(node.other, empty);
    return {(open | own.spare) & ~other.last, (open | other.spare) & ~own.last};
  }
};

}  // namespace grundy::detail::search
