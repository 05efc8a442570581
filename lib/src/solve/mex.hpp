#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace grundy::detail {

/// Finds the least number that is missing from a set; reusable without clearing.
class Mex {
 public:
  /// Begins a set of at most `count` numbers.
  void begin(std::size_t count) {
    if (seen_.size() < count + 2) seen_.resize(count + 2);
    ceiling_ = count + 1;
    ++round_;
  }
  void add(std::uint64_t number) { seen_[std::min(number, ceiling_)] = round_; }
  [[nodiscard]] std::uint32_t result() const {
    std::uint32_t least = 0;
    while (seen_[least] == round_) ++least;
    return least;
  }

 private:
  std::vector<std::uint64_t> seen_;
  std::uint64_t ceiling_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace grundy::detail
