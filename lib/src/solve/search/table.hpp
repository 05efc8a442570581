#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "core/budget.hpp"
#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail::search {

/// A position in full, not a hash of it, so that no two are ever confused.
struct TableKey {
  std::uint64_t low = 0;
  std::uint64_t high = 0;  ///< of `high_bits` at most

  [[nodiscard]] std::uint64_t hash() const { return scramble(low + high * 0xD6E8FEB86659FD93); }
  friend bool operator==(const TableKey&, const TableKey&) = default;
};

/// What has been proved about a position; 0 is nothing.
using Note = std::uint64_t;

/// The bits that a note leaves for `TableKey::high`.
[[nodiscard]] constexpr unsigned high_bits(unsigned note_bits) { return 58 - note_bits; }

/// A transposition table. It grows until it has its share of the memory, and from then on forgets what was
/// cheapest to prove. Threads may use it together, but `grow` must run alone.
template <unsigned note_bits>
class TranspositionTable {
 public:
  [[nodiscard]] std::uint64_t capacity() const { return std::uint64_t{buckets_.size()} * width; }
  [[nodiscard]] bool may_grow() const { return may_grow_; }
  void share(bool among_threads) { is_shared_ = among_threads; }

  void prefetch(const TableKey& key) const { __builtin_prefetch(&bucket_of(key)); }

  [[nodiscard]] Note find(const TableKey& key) const {
    Bucket& bucket = bucket_of(key);
    for (unsigned slot = 0; slot < width; ++slot) {
      if (load(bucket.lows[slot]) != key.low) continue;
      // The two words of an entry are read under the lock, or they might belong to two positions.
      if (!try_lock(bucket)) return 0;
      const Note note = holds(bucket, slot, key) ? load(bucket.highs[slot]) & note_mask : 0;
      unlock(bucket);
      if (note != 0) return note;
    }
    return 0;
  }

  /// Replaces the position's note by `revise(note)`. True if that filled an empty slot.
  template <class Revise>
  bool update(const TableKey& key, std::uint64_t visits, const Revise& revise) {
    return put(bucket_of(key), key, std::clamp<std::uint64_t>(std::bit_width(visits), 1, most_effort),
               revise);
  }

  void grow(Budget& budget) {
    const std::uint64_t most =
        std::min({budget.memory_left() / 2 / sizeof(Bucket), budget.limits().max_positions / width,
                  std::uint64_t{SIZE_MAX / 4 / sizeof(Bucket)}});
    const std::uint64_t wanted = std::uint64_t{buckets_.size()} * 4;
    // The last step is a long one, since the old table and the new must fit side by side.
    may_grow_ = 2 * wanted < most;
    if (most <= buckets_.size()) return;
    const Pages<Bucket> old =
        std::exchange(buckets_, Pages<Bucket>(static_cast<std::size_t>(may_grow_ ? wanted : most)));
    for (const Bucket& from : old) {
      for (unsigned slot = 0; slot < width && from.highs[slot] != 0; ++slot) {
        const std::uint64_t high = from.highs[slot];
        const TableKey key{from.lows[slot], (high & key_and_note_mask) >> note_bits};
        put(bucket_of(key), key, effort_of(high), [&](Note /*none*/) { return high & note_mask; });
      }
    }
  }

 private:
  // From the top of a high word: the bucket's lock (in its first slot), the effort, the key's rest, the note.
  static constexpr unsigned width = 4;
  static constexpr unsigned effort_shift = high_bits(0);
  static constexpr std::uint64_t most_effort = 31;
  static constexpr std::uint64_t lock_bit = std::uint64_t{1} << 63U;
  static constexpr std::uint64_t key_and_note_mask = (std::uint64_t{1} << effort_shift) - 1;
  static constexpr std::uint64_t note_mask = (std::uint64_t{1} << note_bits) - 1;

  struct alignas(64) Bucket {
    std::array<std::uint64_t, width> lows;
    std::array<std::uint64_t, width> highs;
  };

  [[nodiscard]] static std::uint64_t load(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }
  static void store(std::uint64_t& word, std::uint64_t value) {
    std::atomic_ref(word).store(value, std::memory_order_relaxed);
  }
  [[nodiscard]] static std::uint64_t effort_of(std::uint64_t high) {
    return high >> effort_shift & most_effort;
  }
  [[nodiscard]] static bool holds(Bucket& bucket, unsigned slot, const TableKey& key) {
    return load(bucket.lows[slot]) == key.low &&
           (load(bucket.highs[slot]) & key_and_note_mask) >> note_bits == key.high;
  }
  [[nodiscard]] Bucket& bucket_of(const TableKey& key) const {
    return buckets_[static_cast<std::size_t>(scale_to(key.hash(), buckets_.size()))];
  }

  /// Nobody waits for a lock: to miss an entry, or to lose one, only costs time.
  [[nodiscard]] bool try_lock(Bucket& bucket) const {
    return !is_shared_ ||
           (std::atomic_ref(bucket.highs[0]).fetch_or(lock_bit, std::memory_order_acquire) & lock_bit) == 0;
  }
  void unlock(Bucket& bucket) const {
    if (is_shared_)
      std::atomic_ref(bucket.highs[0]).store(load(bucket.highs[0]) & ~lock_bit, std::memory_order_release);
  }

  template <class Revise>
  bool put(Bucket& bucket, const TableKey& key, std::uint64_t effort, const Revise& revise) {
    if (!try_lock(bucket)) return false;
    unsigned slot = 0;
    while (slot < width && !holds(bucket, slot, key)) ++slot;
    const bool is_known = slot < width;
    if (!is_known) {
      slot = 0;
      for (unsigned other = 1; other < width; ++other) {
        if (effort_of(load(bucket.highs[other])) < effort_of(load(bucket.highs[slot]))) slot = other;
      }
    }
    const std::uint64_t old = load(bucket.highs[slot]);
    if (is_known) effort = std::max(effort, effort_of(old));
    store(bucket.lows[slot], key.low);
    store(bucket.highs[slot], (old & lock_bit) | effort << effort_shift | key.high << note_bits |
                                  revise(is_known ? old & note_mask : 0));
    unlock(bucket);
    return effort_of(old) == 0;
  }

  Pages<Bucket> buckets_{256};
  bool may_grow_ = true;
  bool is_shared_ = false;
};

}  // namespace grundy::detail::search
