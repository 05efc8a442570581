#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/bits.hpp"
#include "kernels/sowing/board.hpp"
#include "rules/sowing_rule.hpp"

namespace grundy::detail::sowing {

struct Play {
  Board next;  ///< seen by who moves next
  int hole = 0;
  int gain = 0;
  bool again = false;

  [[nodiscard]] int worth(int next_score) const { return gain + (again ? next_score : -next_score); }
};

/// How a board is reached from one before it.
enum class Link : std::uint8_t { turn_passes, again, illegal };

/// Moves on packed boards, forwards and backwards. A whole sowing is one addition from a table.
class Sower {
 public:
  using Plays = std::array<Play, most_holes>;

  Sower(const SowingRule& rule, int holes);

  [[nodiscard]] int holes() const { return holes_; }
  /// The holes that can be sown, whether legally or not; 0 if the game is over.
  [[nodiscard]] int choices(const Board& board) const {
    return rule_.either_row_ends && board.theirs == 0 ? 0 : seeds_in(filled(board.mine) >> 7U);
  }
  /// Of a game that is over.
  [[nodiscard]] static int final_score(const Board& board) {
    return seeds_in(board.mine) - seeds_in(board.theirs);
  }
  /// The legal moves, in `buffer`.
  [[nodiscard]] std::span<Play> plays(const Board& board, Plays& buffer) const;
  /// Whether some move may gain exactly this much.
  [[nodiscard]] bool may_gain(int gain) const { return rule_.kalah || (gain != 1 && gain <= 3 * holes_); }

  /// Calls `emit(parent, link)` once for each of the `choices` of any board that gains `gain` and gives
  /// `child`.
  template <class Emit>
  void each_parent(const Board& child, int gain, const Emit& emit) const {
    if (rule_.kalah) return each_kalah_parent(child, gain, emit);
    if (child.mine == 0) [[unlikely]] {
      if (gain > 0 && rule_.grand_slam == SowingRule::GrandSlam::no_capture) return;
      return each_oware_parent(child.turned(), gain, [&](const Board& parent) {
        const bool illegal = rule_.is_last_resort(gain > 0) && has_ordinary_move(parent);
        emit(parent, illegal ? Link::illegal : Link::turn_passes);
      });
    }
    each_oware_parent(child.turned(), gain, [&](const Board& parent) { emit(parent, Link::turn_passes); });
  }

 private:
  /// Places are numbered from the mover's first hole: their row, then the opponent's, then the store.
  struct Sowing {
    Board spread;
    int last = 0;
    int stored = 0;
  };

  [[nodiscard]] int store() const { return 2 * holes_; }
  [[nodiscard]] Row empty_holes(Row row) const { return ~filled(row) & flags_; }
  [[nodiscard]] static bool is_ripe(int seeds) { return (seeds | 1) == 3; }
  [[nodiscard]] Play play(const Board& board, int hole) const;
  [[nodiscard]] bool starves(const Play& play) const {
    return play.next.mine == 0 && rule_.is_last_resort(play.gain > 0);
  }
  [[nodiscard]] bool has_ordinary_move(const Board& board) const;
  /// The opponent's row after the twos and threes up to `hole` are taken.
  [[nodiscard]] static Row harvested(Row row, int hole);

  /// Whether `after` has all the seeds that the sowing drops.
  [[nodiscard]] static bool has_spread(const Board& after, const Sowing& sowing) {
    return covers(after.mine, sowing.spread.mine) && covers(after.theirs, sowing.spread.theirs);
  }
  [[nodiscard]] static Board unsown(const Board& after, int hole, int hand, const Sowing& sowing) {
    return {after.mine - sowing.spread.mine + in_hole(hole, hand), after.theirs - sowing.spread.theirs};
  }
  /// The holes that a sowing which gave `after` may have come from. Only a lap refills the emptied hole.
  [[nodiscard]] Row origins(const Board& after) const {
    return rule_.skips || empty_holes(after.theirs) != 0 ? empty_holes(after.mine) : flags_;
  }

  /// Calls `emit(parent, sowing)` for every sowing that gives `after`, before any capture, and whose last
  /// seed falls at least `reach` places after the mover's first hole.
  template <class Emit>
  void unsow(const Board& after, int reach, const Emit& emit) const {
    for (Row holes = origins(after); holes != 0; holes &= holes - 1) {
      const int hole = std::countr_zero(holes) / 8;
      const int laps = seeds_at(after.mine, hole);
      for (int hand = std::max({1, reach - hole, laps * lap_}); hand <= most_seeds; ++hand) {
        const Sowing& sowing = sowings_[hole][hand];
        if (!has_spread(after, sowing)) break;
        emit(unsown(after, hole, hand, sowing), sowing);
      }
    }
  }

  /// Like `unsow`, for the sowings that end in place `last`.
  template <class Emit>
  void unsow_from(const Board& after, int last, const Emit& emit) const {
    for (Row holes = origins(after); holes != 0; holes &= holes - 1) {
      const int hole = std::countr_zero(holes) / 8;
      for (int hand = distances_[hole][last]; hand <= most_seeds; hand += lap_) {
        const Sowing& sowing = sowings_[hole][hand];
        if (!has_spread(after, sowing)) break;
        if (seeds_at(after.mine - sowing.spread.mine, hole) == 0)
          emit(unsown(after, hole, hand, sowing), sowing);
      }
    }
  }

  /// The parents by moves that capture nothing. This is where the time goes, so the sowings that do not come
  /// round are found without a branch: there is at most one for each place of the last seed.
  template <class Emit>
  void each_quiet_parent(const Board& after, const Emit& emit) const {
    const Row my_gaps = empty_holes(after.mine);
    const Row their_gaps = empty_holes(after.theirs);
    const Row unripe = filled(after.theirs) & filled((after.theirs | each_hole) ^ (3 * each_hole));
    if (unripe != 0) [[likely]] {
      const Row on_my_side = filled(after.mine) & -lowest_bit(my_gaps);
      const Row on_theirs = unripe & (lowest_bit(their_gaps) - 1) & -static_cast<Row>(my_gaps != 0);
      const auto& undoings = undoings_[gathered(my_gaps)];
      for (Row lasts = on_my_side | on_theirs >> 4U; lasts != 0; lasts &= lasts - 1) {
        const Board& undoing = undoings[std::countr_zero(lasts) / 4];
        emit(Board{after.mine + undoing.mine, after.theirs + undoing.theirs});
      }
      if (their_gaps != 0) return;
    }
    unsow(after, unripe != 0 ? 2 * holes_ : 0, [&](const Board& parent, const Sowing& sowing) {
      const int hole = sowing.last - holes_;
      if (hole < 0 || !is_ripe(seeds_at(after.theirs, hole)) ||
          (rule_.grand_slam == SowingRule::GrandSlam::no_capture && harvested(after.theirs, hole) == 0))
        emit(parent);
    });
  }

  template <class Emit>
  void each_oware_parent(const Board& after, int gain, const Emit& emit) const {
    if (gain == 0) return each_quiet_parent(after, emit);
    // All holes up to the last were sown, so the captured run begins at the first empty one.
    const int first = std::countr_zero(empty_holes(after.theirs)) / 8;
    if (first >= holes_ || (first > 0 && is_ripe(seeds_at(after.theirs, first - 1)))) return;
    for (int run = 1; 2 * run <= gain && first + run <= holes_; ++run) {
      if (seeds_at(after.theirs, first + run - 1) != 0) return;
      if (gain > 3 * run) continue;
      for (const Row taken : runs_[run][gain - 2 * run]) {
        unsow_from({after.mine, after.theirs + (taken << (8 * first))}, holes_ + first + run - 1,
                   [&](const Board& parent, const Sowing& /*sowing*/) { emit(parent); });
      }
    }
  }

  template <class Emit>
  void each_kalah_parent(const Board& child, int gain, const Emit& emit) const {
    const auto offer = [&](const Board& parent, const Sowing& sowing, int stored) {
      if (sowing.stored == stored && choices(parent) > 0)
        emit(parent, sowing.last == store() ? Link::again : Link::turn_passes);
    };
    const Board after = child.turned();
    if (gain <= 1 || empty_holes(after.theirs) == 0) {
      unsow(after, 0, [&](const Board& parent, const Sowing& sowing) {
        if (sowing.last != store() && !captures_across(after, sowing.last)) offer(parent, sowing, gain);
      });
    }
    if (gain == 1 || (gain > 1 && empty_holes(child.theirs) == 0))
      unsow_from(child, store(),
                 [&](const Board& parent, const Sowing& sowing) { offer(parent, sowing, gain); });
    for (Row holes = gain > 0 ? empty_holes(after.mine) : 0; holes != 0; holes &= holes - 1) {
      const int last = std::countr_zero(holes) / 8;
      if (seeds_at(after.theirs, holes_ - 1 - last) != 0) continue;
      for (int stored = 0; stored <= 1 && gain - 1 - stored >= (rule_.empty_capture ? 0 : 1); ++stored) {
        unsow_from(
            {after.mine + in_hole(last, 1), after.theirs + in_hole(holes_ - 1 - last, gain - 1 - stored)},
            last, [&](const Board& parent, const Sowing& sowing) { offer(parent, sowing, stored); });
      }
    }
  }

  [[nodiscard]] bool captures_across(const Board& after, int last) const {
    return last < holes_ && seeds_at(after.mine, last) == 1 &&
           (rule_.empty_capture || seeds_at(after.theirs, holes_ - 1 - last) > 0);
  }

  SowingRule rule_;
  int holes_;
  int lap_;  // the seeds that one round of the board takes
  Row flags_;
  std::array<std::array<Sowing, most_seeds + 1>, most_holes> sowings_{};
  std::array<std::array<int, 2 * most_holes + 1>, most_holes> distances_{};
  // What to add to take back a short sowing: by the mover's empty holes, then by the last hole, theirs first.
  std::vector<std::array<Board, 2 * std::size_t{most_holes}>> undoings_;
  std::array<std::array<std::vector<Row>, most_holes + 1>, most_holes + 1>
      runs_;  // by length, then by threes
};

}  // namespace grundy::detail::sowing
