#pragma once

#include <cstdint>

#include <grundy/detail/turn.hpp>

#include "core/budget.hpp"
#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail {

/// Recent results of a costly function from keys to keys. It grows with the number of its misses.
class RecentKeys {
 public:
  [[gnu::always_inline]] void prefetch(Key key) const { __builtin_prefetch(&entry_of(key)); }

  [[nodiscard]] Key get(Key key, Budget& budget, const auto& compute) {
    if (const Entry& known = entry_of(key); known.inverted_key == ~key) return known.result;
    const Key result = compute();
    if (++misses_ == entries_.size()) grow(budget);
    entry_of(key) = {~key, result};
    return result;
  }

 private:
  struct Entry {
    Key inverted_key;  // No key is all ones, so 0 is an empty entry.
    Key result;
  };

  [[nodiscard]] Entry& entry_of(Key key) const {
    return entries_[static_cast<std::size_t>(scale_to(scramble(key), entries_.size()))];
  }

  void grow(Budget& budget) {
    constexpr std::size_t most_entries = std::size_t{1} << 20U;
    constexpr std::uint64_t share_of_memory = 64;
    const std::size_t size = 8 * entries_.size();
    if (size <= most_entries && size * sizeof(Entry) <= budget.memory_left() / share_of_memory)
      entries_ = Pages<Entry>(size);
  }

  Pages<Entry> entries_{256};
  std::uint64_t misses_ = 0;
};

}  // namespace grundy::detail
