#pragma once

#include <cstdint>
#include <optional>

#include "core/budget.hpp"
#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail {

/// Recent results of a costly function of a key, which is never all ones. Each key has one slot, and evicts
/// whichever was there. The cache grows with the number of its misses.
class DirectMappedCache {
 public:
  using Word = std::uint64_t;

  explicit DirectMappedCache(std::size_t most_slots) : most_slots_(most_slots) {}

  [[gnu::always_inline]] void prefetch(Word key) const { __builtin_prefetch(&slot_of(key)); }

  [[nodiscard]] std::optional<Word> find(Word key) const {
    const Slot& slot = slot_of(key);
    return slot.inverted_key == ~key ? std::optional(slot.result) : std::nullopt;
  }

  void insert(Word key, Word result, Budget& budget) {
    if (++misses_ == slots_.size()) grow(budget);
    slot_of(key) = {~key, result};
  }

  [[nodiscard]] Word get(Word key, Budget& budget, const auto& compute) {
    if (const std::optional<Word> known = find(key)) return *known;
    const Word result = compute();
    insert(key, result, budget);
    return result;
  }

 private:
  struct Slot {
    Word inverted_key;  // so that fresh zero pages are empty
    Word result;
  };

  [[nodiscard]] Slot& slot_of(Word key) const {
    return slots_[static_cast<std::size_t>(scale_to(scramble(key), slots_.size()))];
  }

  void grow(Budget& budget) {
    constexpr std::uint64_t share_of_memory = 64;
    const std::size_t size = std::min(8 * slots_.size(), most_slots_);
    if (size > slots_.size() && size * sizeof(Slot) <= budget.memory_left() / share_of_memory)
      slots_ = Pages<Slot>(size);
  }

  std::size_t most_slots_;
  Pages<Slot> slots_{256};
  std::uint64_t misses_ = 0;
};

}  // namespace grundy::detail
