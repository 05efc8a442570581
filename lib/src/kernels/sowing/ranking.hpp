#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/sowing/board.hpp"

namespace grundy::detail::sowing {

/// The number of ways to share `seeds` among `holes`; it saturates far above what any machine holds.
[[nodiscard]] std::uint64_t ways_to_share(int seeds, int holes);

/// Numbers the rows with the same total, in colexicographic order of their running totals.
class Rows {
 public:
  explicit Rows(int holes);

  [[nodiscard]] int holes() const { return holes_; }
  [[nodiscard]] std::uint64_t rank(Row row) const {
    const Row totals = running_totals(row);
    const Row pairs = totals - (totals >> 8U & 0x00FF00FF00FF00FF) * (256 - stride);
    const auto term = [&](unsigned pair) {
      return terms_[pair * terms_per_pair + (pairs >> (16 * pair) & 0xFFFFU)];
    };
    // The last hole adds nothing, so only the longest rows reach the fourth pair.
    return term(0) + term(1) + term(2) + (holes_ < most_holes ? 0 : term(3));
  }

  /// Makes `with` work for up to `seeds`.
  void extend_to(int seeds);
  [[nodiscard]] static std::uint64_t memory_needed(int holes, int seeds);
  [[nodiscard]] std::span<const Row> with(int seeds) const { return lists_[seeds]; }

 private:
  // An odd number of cache lines, so that the few terms in use do not evict each other.
  static constexpr std::size_t stride = 144;
  static constexpr std::size_t terms_per_pair = (most_seeds + 16) * stride;

  int holes_;
  std::vector<std::uint32_t> terms_;  // what each two running totals add to the rank
  std::vector<std::vector<Row>> lists_;
};

/// Numbers the boards of one layer, that is, with the same number of seeds: by the seeds in the opponent's
/// row, then by that row, then by the mover's.
class Ranking {
 public:
  Ranking(const Rows& rows, int seeds);

  [[nodiscard]] const Rows& rows() const { return *rows_; }
  [[nodiscard]] int seeds() const { return seeds_; }
  [[nodiscard]] std::uint64_t size() const { return parts_[seeds_ + 1].first; }

  [[nodiscard]] std::uint64_t index(const Board& board) const {
    const Part& part = parts_[seeds_in(board.theirs)];
    return part.first + rows_->rank(board.theirs) * part.width + rows_->rank(board.mine);
  }

  /// This and `each_board` need the rows to be listed.
  [[nodiscard]] Board board(std::uint64_t index) const {
    const Place place = place_of(index);
    return {rows_->with(seeds_ - place.their_seeds)[place.mine],
            rows_->with(place.their_seeds)[place.theirs]};
  }

  /// Calls `visit(board, offset)` for the `count` boards from `first` on.
  template <class Visit>
  void each_board(std::uint64_t first, std::size_t count, const Visit& visit) const {
    for (std::size_t offset = 0; offset < count;) {
      const Place place = place_of(first + offset);
      const Row theirs = rows_->with(place.their_seeds)[place.theirs];
      const std::span<const Row> rest = rows_->with(seeds_ - place.their_seeds).subspan(place.mine);
      for (const Row mine : rest.first(std::min(rest.size(), count - offset)))
        visit(Board{mine, theirs}, offset++);
    }
  }

 private:
  struct Part {
    std::uint64_t first = UINT64_MAX;
    std::uint64_t width = 0;
    double per_width = 0;
  };
  struct Place {
    int their_seeds;
    std::uint64_t theirs;
    std::uint64_t mine;
  };

  [[nodiscard]] Place place_of(std::uint64_t index) const {
    int seeds = part_near_[index >> coarseness_];
    while (parts_[seeds + 1].first <= index) ++seeds;
    const Part& part = parts_[seeds];
    const auto offset = static_cast<std::int64_t>(index - part.first);
    // Exact for layers below 2^48 boards, and many times faster than a division.
    const auto theirs = static_cast<std::int64_t>((static_cast<double>(offset) + 0.5) * part.per_width);
    return {seeds, static_cast<std::uint64_t>(theirs), offset - theirs * part.width};
  }

  const Rows* rows_;
  int seeds_;
  std::array<Part, most_seeds + 2> parts_{};
  unsigned coarseness_ = 0;
  std::array<std::uint8_t, 1024> part_near_{};
};

/// Layers above this size cannot be ranked.
constexpr std::uint64_t largest_layer = std::uint64_t{1} << 47U;

}  // namespace grundy::detail::sowing
