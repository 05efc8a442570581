#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/hash.hpp"

namespace grundy::detail::loopy {

/// Two words for each pair of nodes, at first zero. Unlike a `Memo`, it is cheap to make and throw away.
class PairTable {
 public:
  using Entry = std::array<std::uint32_t, 2>;

  /// Valid until the next call. The nodes must not both be zero.
  [[nodiscard]] Entry& at(std::uint32_t first, std::uint32_t second) {
    if (2 * used_ >= slots_.size()) grow();
    const std::uint64_t key = std::uint64_t{first} << 32U | second;
    Slot& slot = slot_of(key);
    if (slot.key == 0) ++used_;
    slot.key = key;
    return slot.entry;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Entry entry{};
  };

  [[nodiscard]] Slot& slot_of(std::uint64_t key) {
    std::size_t at = scale_to(scramble(key), slots_.size());
    while (slots_[at].key != 0 && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    constexpr std::size_t first_size = 128;
    const std::size_t size = slots_.empty() ? first_size : 2 * slots_.size();
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.key != 0) slot_of(slot.key) = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace grundy::detail::loopy
