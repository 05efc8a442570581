#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "core/budget.hpp"
#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail {

/// A map from keys to 32-bit entries, in which a look-up nearly always reads one cache line. Threads may
/// read and write it together without locks, but `grow` must run alone. A missing entry reads as 0.
class Memo {
  using Key = std::uint64_t;  // never all ones

 public:
  Memo() : buckets_(first_buckets) {}

  /// Unless it is inlined at once, GCC takes it for a function without effect, and drops the call.
  [[gnu::always_inline]] void prefetch(Key key) const { __builtin_prefetch(&buckets_[home(key)]); }

  [[nodiscard]] std::uint32_t get(Key key) const {
    for (std::size_t at = home(key);; at = following(at)) {
      Bucket& bucket = buckets_[at];
      // The last slot is read first: if it is taken, so are all the others by the time they are read.
      const bool full = load(bucket.keys.back()) != 0;
      unsigned matches = 0;
#pragma GCC unroll 5
      for (unsigned slot = 0; slot < width; ++slot)
        matches |= (load(bucket.keys[slot]) == ~key ? 1U : 0U) << slot;
      if (matches != 0) return load(bucket.entries[static_cast<std::size_t>(std::countr_zero(matches))]);
      if (!full) return 0;
    }
  }

  /// The entry of `key`, made if need be. Valid until the next `grow`.
  [[nodiscard]] std::atomic_ref<std::uint32_t> entry(Key key) {
    for (std::size_t at = home(key);; at = following(at)) {
      Bucket& bucket = buckets_[at];
      for (unsigned slot = 0; slot < width; ++slot) {
        Key held = load(bucket.keys[slot]);
        if (held == 0 && std::atomic_ref(bucket.keys[slot]).compare_exchange_strong(held, ~key)) {
          size_.fetch_add(1, std::memory_order_relaxed);
          held = ~key;
        }
        if (held == ~key) return std::atomic_ref(bucket.entries[slot]);
      }
    }
  }
  void set(Key key, std::uint32_t value) { entry(key).store(value, std::memory_order_release); }

  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }
  /// True when the table should grow before it takes another key.
  [[nodiscard]] bool crowded() const { return size() * 10 > buckets_.size() * width * 7; }

  void grow(Budget& budget) {
    budget.reserve(2 * buckets_.size() * sizeof(Bucket));
    const Pages<Bucket> old = std::exchange(buckets_, Pages<Bucket>(2 * buckets_.size()));
    for (const Bucket& from : old) {
      for (unsigned slot = 0; slot < width && from.keys[slot] != 0; ++slot) {
        std::size_t at = home(~from.keys[slot]);
        while (buckets_[at].keys.back() != 0) at = following(at);
        unsigned free = 0;
        for (const Key held : buckets_[at].keys) free += held != 0 ? 1 : 0;
        buckets_[at].keys[free] = from.keys[slot];
        buckets_[at].entries[free] = from.entries[slot];
      }
    }
  }

 private:
  static constexpr unsigned width = 5;
  static constexpr std::size_t first_buckets = 512;

  /// Keys are stored inverted, so that fresh zero pages are empty. Slots fill from the front.
  struct alignas(64) Bucket {
    std::array<Key, width> keys;
    std::array<std::uint32_t, width> entries;
  };

  template <class Word>
  [[nodiscard]] static Word load(Word& word) {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }
  [[nodiscard]] std::size_t home(Key key) const { return scale_to(scramble(key), buckets_.size()); }
  [[nodiscard]] std::size_t following(std::size_t at) const { return (at + 1) & (buckets_.size() - 1); }

  Pages<Bucket> buckets_;
  alignas(64) std::atomic<std::size_t> size_ = 0;  // on its own line, since every thread writes it
};

}  // namespace grundy::detail
