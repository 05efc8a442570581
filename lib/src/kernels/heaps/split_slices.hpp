#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// The vector loops of the heap kernel. Each is compiled for several instruction sets, and picked at run time.
namespace grundy::detail {

using HeapValue = std::uint16_t;

/// One heap of a split, whose partner is looked up for a whole block of totals at once.
struct Probe {
  std::uint32_t value;
  std::uint32_t bytes_back;  ///< its size divided by 8, rounded up
};
/// Probes by the bits that rounding added to their size.
using Probes = std::array<std::vector<Probe>, 8>;

inline void add_probe(Probes& probes, std::size_t size, HeapValue value) {
  probes[-size % 8].push_back({value, static_cast<std::uint32_t>((size + 7) / 8)});
}

constexpr std::size_t slice_words = 7;
constexpr std::size_t slice_bits = 64 * slice_words;
using Slice = std::array<std::uint64_t, slice_words + 1>;

/// `rows` holds, `stride` bytes apart, one bitmap of heaps for each value, and points at a block's first
/// total. Sets bit i of `found` if some probe and its partner in total i have the nim-sum `target`.
void probe_slices(const std::uint8_t* rows, std::size_t stride, std::uint32_t target, const Probes& probes,
                  Slice& found);

/// The same for many targets with one set of probes, which lets them share what is in the cache.
void probe_slices(const std::uint8_t* rows, std::size_t stride, std::span<const std::uint32_t> targets,
                  const Probes& probes, std::span<Slice> found);

/// True if `first[i] ^ second[i] == target` for some i < `count`; `looked_at` grows by the pairs read.
[[nodiscard]] bool has_pair(const HeapValue* first, const HeapValue* second, std::size_t count,
                            HeapValue target, std::uint64_t& looked_at);

/// Transposes a 64 by 64 matrix of bits.
void transpose_bits(std::array<std::uint64_t, 64>& rows);

struct Heap {
  std::uint32_t size;
  std::uint32_t value;
};
constexpr std::size_t group_size = 8;
/// Two words of a set of targets, for each total of a group.
using GroupSets = std::array<std::array<std::uint64_t, 2>, group_size>;

/// The nim-sums from `first_target` to `first_target` + 127 that `heaps` make with their partners, in the
/// totals from the one that `values` points at. No heap may be smaller than the group.
[[nodiscard]] GroupSets sums_with(std::span<const Heap> heaps, const HeapValue* values,
                                  std::uint32_t first_target);

}  // namespace grundy::detail
