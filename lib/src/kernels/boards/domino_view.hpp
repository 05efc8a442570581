#pragma once

#include <array>

#include "kernels/boards/lanes.hpp"

namespace grundy::detail::search {

/// A board of Domineering as one player sees it: their dominoes stand upright, and the opponent's lie along
/// the rows of bits. A domino is named by its upper cell.
template <class Cells>
class DominoView {
 public:
  using Boards = Lanes<Cells>;

  DominoView(unsigned height, unsigned width) : width_(width), spare_(capacity_of<Cells> - height * width) {
    for (unsigned cell = 0; cell < height * width; ++cell) {
      if (cell % width != 0) inner_ |= Cells(1) << cell;
      if (cell % 2 == 0) even_ |= Cells(1) << cell;
    }
  }

  [[nodiscard]] Cells half_turn(Cells cells) const { return reversed(cells) >> spare_; }
  /// The player's dominoes within `cells`.
  template <class Set>
  [[nodiscard]] Set tops(const Set& cells) const {
    return cells & cells >> width_;
  }
  /// The cells that some domino can still cover.
  [[nodiscard]] Cells usable(Cells empty) const {
    return standing_on(tops(empty)) | links(empty) | links(empty) >> 1U;
  }

  /// The moves that the player is sure of, less the most that the opponent can make.
  struct Lead {
    int as_first;
    int as_second;
  };
  /// What each of these is worth to the player.
  struct Weights {
    int sheltered_cell;
    int safe_domino;
    int shield;
    int opponents_option;
    int opponents_move;
    int opponents_cell;
  };

  /// What `survey` finds on several boards.
  struct Survey {
    Boards safe;
    Boards opponents_moves;       ///< as many as they can make
    std::array<Boards, 5> worth;  ///< the dominoes set aside that are worth at least 5, 4, 3, 2 and 1
    Boards sheltered_cells;
    Boards shields_left;
    Boards shields_right;
    Boards opponents_options;
    Boards opponents_cells;

    /// Taking the best of those set aside in turn, the player gets every other one.
    [[nodiscard]] Lead lead(unsigned lane) const {
      const int sure = safe.count(lane) - opponents_moves.count(lane);
      Lead lead{sure, sure};
#pragma GCC unroll 5
      for (const Boards& dominoes : worth) {
        lead.as_first += (dominoes.count(lane) + 1) >> 1;
        lead.as_second += dominoes.count(lane) >> 1;
      }
      return lead;
    }
    /// A guess at how well the player stands.
    [[nodiscard]] int standing(unsigned lane, const Weights& weights) const {
      return weights.sheltered_cell * sheltered_cells.count(lane) + weights.safe_domino * safe.count(lane) +
             weights.shield * (shields_left.count(lane) + shields_right.count(lane)) +
             weights.opponents_option * opponents_options.count(lane) +
             weights.opponents_move * opponents_moves.count(lane) +
             weights.opponents_cell * opponents_cells.count(lane);
    }
  };

  /// A run of n empty cells in a row holds n/2 of the opponent's moves, and a *key* is a cell without which
  /// it holds one fewer. The player sets aside safe dominoes, which the opponent cannot touch, and others of
  /// which no two are side by side, so that one move spoils at most one. Each of those is worth a move, plus
  /// its keys, plus the safe dominoes that it shields.
  [[nodiscard]] Survey survey(const Boards& empty) const {
    Survey found;
    const Boards has_left = links(empty);
    const Boards has_right = has_left >> 1U;
    const Boards sheltered = empty & ~(has_left | has_right);
    // The dominoes that would shelter the two cells on one side.
    const Boards shields_left = tops((has_right & ~has_left) << 1U);
    const Boards shields_right = tops((has_left & ~has_right) >> 1U);
    found.safe = apart(tops(sheltered));
    found.opponents_moves = seconds_of(has_left);
    found.sheltered_cells = sheltered & standing_on(tops(empty));
    found.shields_left = nearly_apart(shields_left);
    found.shields_right = nearly_apart(shields_right);
    found.opponents_options = has_left;
    found.opponents_cells = has_left | has_right;

    Boards free = empty & ~standing_on(found.safe);
    // Each key is one of the board without the keys before it, so that any of them count together.
    Boards rest = empty;
    Boards keys = empty;
    Boards chosen(0);
    // Where a board has no more to take, `cells` is empty and nothing changes.
    const auto take = [&](const Boards& cells) {
      rest ^= cells & keys;
      free &= ~(cells | (cells & has_left) >> 1U | (cells << 1U & has_left));
    };
    for (Boards open = shields_left | shields_right; has_any(open); open &= tops(free)) {
      chosen |= lowest_bit(open);
      take(standing_on(lowest_bit(open)));
    }
    found.worth[0] = chosen & shields_left & shields_right;
    found.worth[1] = chosen;
    keys = keys_of(rest);
    const auto set_aside = [&](const auto& wanted) {
      for (Boards open = wanted() & tops(free); has_any(open); open = wanted() & tops(free)) {
        chosen |= lowest_bit(open);
        take(standing_on(lowest_bit(open)));
        keys = keys_of(rest);
      }
    };
    set_aside([&] { return tops(keys); });
    found.worth[2] = chosen;
    const Boards half_sheltered = sheltered | sheltered >> width_;
    set_aside([&] { return (keys | keys >> width_) & half_sheltered; });
    set_aside([&] { return keys | keys >> width_; });
    found.worth[3] = chosen;
    // A safe domino may be played one cell further up or down, to cover a key.
    const auto beside_keys = [&] { return (free & keys) << width_ | (free & keys) >> width_ >> width_; };
    for (Boards open = found.safe & beside_keys(); has_any(open); open &= ~chosen & beside_keys()) {
      const Boards top = lowest_bit(open);
      chosen |= top;
      take(lowest_bit(free & keys & (top >> width_ | top << width_ << width_)));
      keys = keys_of(rest);
    }
    for (Boards open = tops(free); has_any(open); open = tops(free)) {
      chosen |= lowest_bit(open);
      take(standing_on(lowest_bit(open)));
    }
    found.worth[4] = chosen;
    return found;
  }

 private:
  template <class Set>
  [[nodiscard]] Set links(const Set& cells) const {
    return cells & cells << 1U & Set(inner_);
  }
  template <class Set>
  [[nodiscard]] Set standing_on(const Set& tops) const {
    return tops | tops << width_;
  }

  /// As many of these dominoes as do not overlap.
  [[nodiscard]] Boards apart(Boards tops) const {
    Boards chosen = nearly_apart(tops);
    while (has_any(tops &= ~standing_on(chosen))) chosen |= tops & ~(tops << width_);
    return chosen;
  }
  /// The same, but at most two from each unbroken column of them.
  [[nodiscard]] Boards nearly_apart(const Boards& tops) const {
    const Boards first = tops & ~(tops << width_);
    const Boards rest = tops & ~standing_on(first);
    return first | (rest & ~(rest << width_));
  }

  /// Every second cell of each run. The carry clears the runs that start on an even bit.
  [[nodiscard]] Boards seconds_of(const Boards& has_left) const {
    const Boards from_even = has_left & ~(has_left + (has_left & ~(has_left << 1U) & even_));
    return has_left & ~(from_even ^ even_);
  }

  /// Every second cell of an odd run, and any of an even one; of a very long run, only some.
  [[nodiscard]] Boards keys_of(const Boards& empty) const {
    Boards linked = links(empty);
    const Boards seconds = seconds_of(linked);
    Boards even_runs = seconds & ~(linked >> 1U);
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
