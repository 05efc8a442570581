#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace grundy::detail {

/// A list of numbers for each of the numbers 0..`size()` - 1, stored end to end: the edges of a graph.
class Lists {
 public:
  Lists() = default;

  /// `each_pair(add)` must call `add(owner, item)` for every entry; it is run twice.
  template <class EachPair>
  Lists(std::size_t owners, const EachPair& each_pair) : starts_(owners + 2) {
    each_pair([&](std::size_t owner, std::uint32_t) { ++starts_[owner + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    each_pair([&](std::size_t owner, std::uint32_t item) { items_[starts_[owner + 1]++] = item; });
    starts_.pop_back();
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t owner) const {
    return {items_.data() + starts_[owner], items_.data() + starts_[owner + 1]};
  }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

}  // namespace grundy::detail
