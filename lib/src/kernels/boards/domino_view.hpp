#pragma once

#include <array>

#include "games/grid/wide_bits.hpp"

namespace grundy::detail::search {

/// A board of Domineering as one player sees it: their dominoes stand upright, and the opponent's lie along
/// the rows of bits.
template <class Cells>
class DominoView {
 public:
  DominoView(unsigned height, unsigned width) : width_(width), spare_(capacity_of<Cells> - height * width) {
    for (unsigned cell = 0; cell < height * width; ++cell) {
      if (cell % width != 0) inner_ |= Cells(1) << cell;
      if (cell % 2 == 0) even_ |= Cells(1) << cell;
    }
  }

  [[nodiscard]] Cells half_turn(Cells cells) const { return reversed(cells) >> spare_; }
  /// The upper cells of the player's dominoes within `cells`.
  [[nodiscard]] Cells tops(Cells cells) const { return cells & cells >> width_; }
  /// The cells that some domino can still cover.
  [[nodiscard]] Cells usable(Cells empty) const {
    return standing_on(tops(empty)) | links(empty) | links(empty) >> 1U;
  }

  /// The moves that the player is sure of, less the most that the opponent can make.
  struct Lead {
    int as_first;
    int as_second;
  };

  /// A run of n empty cells in a row holds n/2 of the opponent's moves, and a *key* is a cell without which
  /// it holds one fewer. The player sets aside safe dominoes, which the opponent cannot touch, and others of
  /// which no two are side by side, so that one move spoils at most one. Each of those is worth a move, plus
  /// its keys, plus the safe dominoes that it shields. Taking the best in turn, the player gets every other
  /// one.
  [[nodiscard]] Lead lead(Cells empty) const {
    const Rows rows = rows_of(empty);
    const Cells safe = apart(tops(rows.sheltered));
    Cells free = empty & ~standing_on(safe);
    // Each key is one of the board without the keys before it, so that any of them count together.
    Cells rest = empty;
    Cells keys = empty;
    const auto take = [&](Cells cells) {
      rest ^= cells & keys;
      free &= ~(cells | (cells & rows.has_left) >> 1U | (cells << 1U & rows.has_left));
    };
    Cells shields = 0;
    for (Cells open = rows.shields_left | rows.shields_right; open != 0; open &= tops(free)) {
      shields |= lowest_bit(open);
      take(standing_on(lowest_bit(open)));
    }
    keys = keys_of(rest);
    const auto set_aside = [&](const auto& wanted) {
      unsigned count = 0;
      for (Cells open = wanted() & tops(free); open != 0; open = wanted() & tops(free), ++count) {
        take(standing_on(lowest_bit(open)));
        keys = keys_of(rest);
      }
      return count;
    };
    // How many are worth at least 5, 4, 3, 2 and 1.
    std::array<unsigned, 5> worth{bit_count(shields & rows.shields_left & rows.shields_right),
                                  bit_count(shields)};
    worth[2] = worth[1] + set_aside([&] { return tops(keys); });
    const Cells half_sheltered = rows.sheltered | rows.sheltered >> width_;
    worth[3] = worth[2] + set_aside([&] { return (keys | keys >> width_) & half_sheltered; });
    worth[3] += set_aside([&] { return keys | keys >> width_; });
    worth[4] = worth[3];
    // A safe domino may be played one cell further up or down, to cover a key.
    const auto beside_keys = [&] { return (free & keys) << width_ | (free & keys) >> width_ >> width_; };
    for (Cells open = safe & beside_keys(); open != 0; open = without_lowest_bit(open) & beside_keys()) {
      const Cells top = lowest_bit(open);
      take(lowest_bit(free & keys & (top >> width_ | top << width_ << width_)));
      keys = keys_of(rest);
      ++worth[4];
    }
    worth[4] += set_aside([&] { return empty; });

    const int sure =
        static_cast<int>(bit_count(safe)) - static_cast<int>(bit_count(seconds_of(rows.has_left)));
    Lead lead{sure, sure};
    for (const unsigned count : worth) {
      lead.as_first += static_cast<int>((count + 1) / 2);
      lead.as_second += static_cast<int>(count / 2);
    }
    return lead;
  }

  /// What each of these is worth to the player.
  struct Weights {
    int sheltered_cell;
    int safe_domino;
    int shield;
    int opponents_option;
    int opponents_move;  ///< of the most that they can make
    int opponents_cell;
  };
  /// A quick guess at how well the player stands.
  [[nodiscard]] int standing(Cells empty, const Weights& weights) const {
    const Rows rows = rows_of(empty);
    const auto count = [](Cells cells) { return static_cast<int>(bit_count(cells)); };
    const auto dominoes = [&](Cells open) {
      const Cells first = open & ~(open << width_);
      open &= ~standing_on(first);
      return count(first | (open & ~(open << width_)));
    };
    return weights.sheltered_cell * count(rows.sheltered & standing_on(tops(empty))) +
           weights.safe_domino * dominoes(tops(rows.sheltered)) +
           weights.shield * (dominoes(rows.shields_left) + dominoes(rows.shields_right)) +
           weights.opponents_option * count(rows.has_left) +
           weights.opponents_move * count(seconds_of(rows.has_left)) +
           weights.opponents_cell * count(empty & ~rows.sheltered);
  }

 private:
  struct Rows {
    Cells has_left;      // an empty neighbour
    Cells sheltered;     // from the opponent
    Cells shields_left;  // the tops of the dominoes that would shelter the two cells on that side
    Cells shields_right;
  };

  [[nodiscard]] Cells links(Cells cells) const { return cells & cells << 1U & inner_; }
  [[nodiscard]] Cells standing_on(Cells tops) const { return tops | tops << width_; }

  [[nodiscard]] Rows rows_of(Cells empty) const {
    const Cells has_left = links(empty);
    const Cells has_right = has_left >> 1U;
    return {has_left, empty & ~(has_left | has_right), tops((has_right & ~has_left) << 1U),
            tops((has_left & ~has_right) >> 1U)};
  }

  /// As many of these dominoes as do not overlap.
  [[nodiscard]] Cells apart(Cells tops) const {
    Cells chosen = 0;
    for (; tops != 0; tops &= ~standing_on(chosen)) chosen |= tops & ~(tops << width_);
    return chosen;
  }

  /// Every second cell of each run. The carry clears the runs that start on an even bit.
  [[nodiscard]] Cells seconds_of(Cells has_left) const {
    const Cells from_even = has_left & ~(has_left + (has_left & ~(has_left << 1U) & even_));
    return has_left & ~(from_even ^ even_);
  }

  /// Every second cell of an odd run, and any of an even one; of a very long run, only some.
  [[nodiscard]] Cells keys_of(Cells empty) const {
    Cells linked = links(empty);
    const Cells seconds = seconds_of(linked);
    Cells even_runs = seconds & ~(linked >> 1U);
    even_runs |= (even_runs & linked) >> 1U;
    linked &= linked << 1U;
    even_runs |= (even_runs & linked) >> 2U;
    linked &= linked << 2U;
    return seconds | even_runs | (even_runs & linked) >> 4U;
  }

  unsigned width_;
  unsigned spare_;
  Cells inner_ = 0;  // all columns but the first
  Cells even_ = 0;
};

}  // namespace grundy::detail::search
