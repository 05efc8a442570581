#pragma once

#include <algorithm>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"
#include "core/hash.hpp"

namespace grundy::detail::search {

/// A promise, within what the engine can hold even after a few are added.
[[nodiscard]] constexpr std::int32_t capped(std::int64_t promise) {
  constexpr std::int64_t most = 1 << 24;
  return static_cast<std::int32_t>(std::clamp(promise, -most, most));
}

/// How many moves positions have, which orders the moves of a game that offers nothing better. Recent counts
/// are kept, since a position is an option of many.
class MoveCounts {
 public:
  MoveCounts(Rules& rules, Budget& budget) : rules_(&rules), turn_(budget) {}

  [[nodiscard]] std::int32_t of(Key key, Player player) {
    constexpr std::size_t fewest_slots = 1U << 8U;
    constexpr std::size_t most_slots = 1U << 17U;
    if (misses_ >= recent_.size() && recent_.size() < most_slots)
      recent_.assign(std::max(fewest_slots, 8 * recent_.size()), {});
    Count& count = recent_[static_cast<std::size_t>(
        scale_to(hash_on(key, static_cast<std::uint64_t>(player)), recent_.size()))];
    if (count.key != key || count.player != player) {
      rules_->expand(key, player, turn_);
      work_ += turn_.targets().size() / 2 + 1;
      ++misses_;
      count = {key, capped(std::ssize(turn_.targets())), player};
    }
    return count.moves;
  }
  /// Since the last call.
  [[nodiscard]] std::uint64_t work() { return std::exchange(work_, 0); }

 private:
  struct Count {
    Key key = ~Key{0};
    std::int32_t moves = 0;
    Player player = Player::left;
  };

  Rules* rules_;
  Turn turn_;
  std::vector<Count> recent_;
  std::uint64_t misses_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace grundy::detail::search
