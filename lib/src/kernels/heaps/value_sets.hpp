#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/budget.hpp"

namespace grundy::detail {

/// A set of Grundy values as bits: those along one line of a table, all of which are options of its next
/// cell.
class ValueSet {
 public:
  /// `count` empty sets for values up to `greatest`.
  [[nodiscard]] static std::vector<ValueSet> many(std::size_t count, std::size_t greatest, Budget& budget) {
    budget.reserve(std::uint64_t{count} * (greatest / 8 + sizeof(ValueSet) + 32));
    return std::vector<ValueSet>(count, ValueSet(greatest));
  }
  explicit ValueSet(std::size_t greatest) : words_(greatest / 64 + 2) {}

  void add(std::uint32_t value) {
    const std::size_t word = value / 64;
    words_[word] |= std::uint64_t{1} << value % 64;
    first_used_ = std::min(first_used_, word);
    end_used_ = std::max(end_used_, word + 1);
    while (words_[full_] == UINT64_MAX) ++full_;
  }
  void clear() {
    for (std::size_t word = first_used_; word < end_used_; ++word) words_[word] = 0;
    first_used_ = SIZE_MAX;
    end_used_ = full_ = 0;
  }

  /// The least value in none of the three.
  [[nodiscard]] friend std::uint32_t mex_of(const ValueSet& a, const ValueSet& b, const ValueSet& c) {
    for (std::size_t word = std::max({a.full_, b.full_, c.full_});; ++word) {
      const std::uint64_t taken = a.words_[word] | b.words_[word] | c.words_[word];
      if (taken != UINT64_MAX) return static_cast<std::uint32_t>(64 * word + std::countr_one(taken));
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t full_ = 0;  // words at the front that have no gap
  std::size_t first_used_ = SIZE_MAX;
  std::size_t end_used_ = 0;
};

}  // namespace grundy::detail
