#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "core/budget.hpp"
#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail {

/// Who wins each position, in one word a position. Threads may read and write it together, but `grow` must
/// run alone. A key's hash stands for it exactly: the top bits choose a part of the table, and the rest are
/// stored.
class WinTable {
  using Key = std::uint64_t;

 public:
  WinTable() {
    for (Pages<Slot>& part : parts_) part = Pages<Slot>(part_size_);
  }

  /// Unless it is inlined at once, GCC takes it for a function without effect, and drops the call.
  [[gnu::always_inline]] void prefetch(Key key) const {
    const std::uint64_t hash = scramble(key);
    const Slot* home =
        &part_of(hash)[std::min<std::size_t>(scale_to(hash << part_bits, part_size_), part_size_ - 7)];
    __builtin_prefetch(home);
    __builtin_prefetch(home + 6);  // A probe often runs on into the next line.
  }

  /// Whether the mover wins, if that is known.
  [[nodiscard]] std::optional<bool> get(Key key) const {
    const std::uint64_t hash = scramble(key);
    const Slot* slot = find(part_of(hash), hash << part_bits);
    const Slot held = slot == nullptr ? 0 : load(*slot);
    // Another thread may have taken the empty slot since it was found.
    return (held | won) == (hash << part_bits | taken | won) ? std::optional((held & won) != 0)
                                                             : std::nullopt;
  }

  /// Very rarely the result is dropped, which costs only time. The caller counts what it adds, by `count`.
  void set(Key key, bool mover_wins) {
    const std::uint64_t hash = scramble(key);
    Slot* slot = find(part_of(hash), hash << part_bits);
    Slot empty = 0;
    if (slot != nullptr) {
      std::atomic_ref(*slot).compare_exchange_strong(
          empty, hash << part_bits | taken | (mover_wins ? won : 0), std::memory_order_relaxed);
    }
  }
  void count(std::size_t added) { size_.fetch_add(added, std::memory_order_relaxed); }

  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool crowded() const { return size() * 4 > part_size_ * parts_.size() * 3; }

  /// Moves one part at a time, so it needs little more than the new table.
  void grow(Budget& budget) {
    constexpr std::size_t large_part = std::size_t{1} << 18U;
    const std::size_t more = part_size_ < large_part ? part_size_ : part_size_ / 2;
    budget.reserve((std::uint64_t{more} * parts_.size() + part_size_) * sizeof(Slot));
    part_size_ += more;
    std::size_t kept = 0;
    for (Pages<Slot>& part : parts_) {
      const Pages<Slot> old = std::exchange(part, Pages<Slot>(part_size_));
      for (const Slot held : old) {
        if (held == 0) continue;
        if (Slot* slot = find(part, held & ~(taken | won))) *slot = held;
        ++kept;
      }
    }
    size_ = kept;
  }

 private:
  using Slot = std::uint64_t;
  static constexpr unsigned part_bits = 4;
  static constexpr Slot won = 1;
  static constexpr Slot taken = 2;

  [[nodiscard]] static Slot load(const Slot& slot) {
    return std::atomic_ref(const_cast<Slot&>(slot)).load(std::memory_order_relaxed);  // NOLINT(*-const-cast)
  }
  [[nodiscard]] const Pages<Slot>& part_of(std::uint64_t hash) const {
    return parts_[hash >> (64 - part_bits)];
  }

  /// The slot that has `rest` or is free for it, by linear probing.
  [[nodiscard]] static Slot* find(const Pages<Slot>& part, std::uint64_t rest) {
    constexpr unsigned longest_probe = 1024;
    std::size_t at = scale_to(rest, part.size());
    for (unsigned probe = 0; probe < longest_probe; ++probe) {
      const Slot held = load(part[at]);
      if (held == 0 || (held & ~(taken | won)) == rest) return &part[at];
      if (++at == part.size()) at = 0;
    }
    return nullptr;
  }

  std::size_t part_size_ = 128;
  std::array<Pages<Slot>, std::size_t{1} << part_bits> parts_;
  alignas(64) std::atomic<std::size_t> size_ = 0;  // on its own line, since every thread writes it
};

}  // namespace grundy::detail
