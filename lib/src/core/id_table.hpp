#pragma once

#include <cstdint>

#include <grundy/error.hpp>

#include "core/hash.hpp"
#include "core/pages.hpp"

namespace grundy::detail {

/// Numbers things 0, 1, 2, ... in the order first seen. It holds only the numbers, at most 11 bytes a
/// thing; the caller keeps the things, and says how they hash and compare.
class IdTable {
 public:
  using Id = std::uint32_t;
  static constexpr Id absent = UINT32_MAX;

  [[nodiscard]] Id size() const { return size_; }

  template <class Matches>
  [[nodiscard]] Id find(std::uint64_t hash, const Matches& matches) const {
    return slots_.size() == 0 ? absent : id_in(slots_[slot_of(hash, matches)]);
  }

  /// The number of the thing that `matches`. A new thing is handed to `store` and gets the next number.
  template <class Matches, class Store, class HashOf>
  Id intern(std::uint64_t hash, const Matches& matches, const Store& store, const HashOf& hash_of) {
    if (std::size_t{size_} * 4 >= slots_.size() * 3) grow(hash_of);
    Id& slot = slots_[slot_of(hash, matches)];
    if (slot == 0) {
      store();
      slot = tag_of(hash) | ++size_;
    }
    return id_in(slot);
  }

  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(slots_.data() + scale_to(hash, slots_.size()));
  }

 private:
  [[nodiscard]] Id id_mask() const { return static_cast<Id>(slots_.size() - 1); }
  [[nodiscard]] Id id_in(Id slot) const { return (slot & id_mask()) - 1; }
  /// The bits that a number leaves free hold some of the hash, which spares most looks at other things.
  [[nodiscard]] Id tag_of(std::uint64_t hash) const { return static_cast<Id>(hash) & ~id_mask(); }

  template <class Matches>
  [[nodiscard]] std::size_t slot_of(std::uint64_t hash, const Matches& matches) const {
    std::size_t at = scale_to(hash, slots_.size());
    while (slots_[at] != 0 && ((slots_[at] & ~id_mask()) != tag_of(hash) || !matches(id_in(slots_[at]))))
      at = (at + 1) & id_mask();
    return at;
  }

  template <class HashOf>
  void grow(const HashOf& hash_of) {
    constexpr std::size_t most_slots = std::size_t{1} << 30U;  // leaves solvers two bits of every number
    if (slots_.size() == most_slots) {
      throw LimitError(LimitError::Cause::size, "one table cannot hold more than 800 million entries");
    }
    slots_ = Pages<Id>(slots_.size() == 0 ? 16 : 2 * slots_.size());
    for (Id id = 0; id < size_; ++id) {
      const std::uint64_t hash = hash_of(id);
      slots_[slot_of(hash, [](Id) { return false; })] = tag_of(hash) | (id + 1);
    }
  }

  Pages<Id> slots_;  // a tag, and a number plus one; zero is empty
  Id size_ = 0;
};

}  // namespace grundy::detail
