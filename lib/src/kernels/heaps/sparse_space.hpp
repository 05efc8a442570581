#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/heaps/split_slices.hpp"

namespace grundy::detail {

/// A two-colouring of values under which two common heaps never have a common nim-sum. So a common value is
/// an option of a split only if one of the two heaps is rare, and in many games very few heaps are.
struct Colouring {
  std::uint32_t mask = 0;  ///< 0: no colouring is of use
  bool by_parity = false;  ///< the colours swap between odd and even totals
  std::size_t offset = 0;  ///< counters taken by a split, modulo 2

  /// For the nim-sum of two heaps that have `total` counters.
  [[nodiscard]] bool is_common(std::uint32_t value, std::size_t total) const {
    return mask != 0 && (__builtin_parity(value & mask) == 1) != (by_parity && total % 2 == 1);
  }
  [[nodiscard]] bool is_rare_heap(std::uint32_t value, std::size_t size) const {
    return !is_common(value, size + offset);
  }
};

struct Sparseness {
  Colouring colouring;
  std::uint64_t rare_heaps = 0;
};

/// The colouring with the fewest rare heaps, by a Walsh-Hadamard transform of the histogram.
/// `split_takes` are the numbers of counters that a splitting move can take.
[[nodiscard]] Sparseness best_colouring(std::span<const HeapValue> values,
                                        std::span<const std::size_t> split_takes);

/// For each target below `targets`, heaps of sizes `smallest` to `largest` that are most likely to find a
/// partner with that nim-sum among heaps like the `recent` ones.
[[nodiscard]] std::vector<Probes> likely_witnesses(std::span<const HeapValue> values,
                                                   std::span<const HeapValue> recent, std::size_t smallest,
                                                   std::size_t largest, std::size_t targets);

}  // namespace grundy::detail
