#include "kernels/heaps/split_slices.hpp"

#include <algorithm>
#include <bit>

#include "core/vectorise.hpp"

namespace grundy::detail {

static_assert(std::endian::native == std::endian::little, "bitmaps are read as words at any byte");

namespace {

// Clang lowers the alignment only if the attribute is on the name, and not on the type.
using Whole [[gnu::aligned(1), gnu::may_alias]] = std::uint64_t __attribute__((vector_size(sizeof(Slice))));
using Half [[gnu::aligned(1), gnu::may_alias]] =
    std::uint64_t __attribute__((vector_size(sizeof(Slice) / 2)));
static_assert(alignof(Whole) == 1 && alignof(Half) == 1);

// A slice is one register with AVX-512. Elsewhere GCC would take it through memory, so it is kept in halves.
struct InOne {
  Whole words;

  [[gnu::always_inline]] void add(const void* bytes) { words |= *static_cast<const Whole*>(bytes); }
  [[gnu::always_inline]] void store(Slice& slice) const { *reinterpret_cast<Whole*>(slice.data()) = words; }
  [[gnu::always_inline]] void add_shifted_to(Slice& found, unsigned shift) const {
    const Whole following{words[1], words[2], words[3], words[4], words[5], words[6], words[7], words[7]};
    *reinterpret_cast<Whole*>(found.data()) |= words >> shift | following << 1U << (63 - shift);
  }
};

struct InHalves {
  Half low;
  Half high;

  [[gnu::always_inline]] void add(const void* bytes) {
    low |= static_cast<const Half*>(bytes)[0];
    high |= static_cast<const Half*>(bytes)[1];
  }
  [[gnu::always_inline]] void store(Slice& slice) const {
    reinterpret_cast<Half*>(slice.data())[0] = low;
    reinterpret_cast<Half*>(slice.data())[1] = high;
  }
  [[gnu::always_inline]] void add_shifted_to(Slice& found, unsigned shift) const {
    const Half after_low{low[1], low[2], low[3], high[0]};
    const Half after_high{high[1], high[2], high[3], high[3]};
    reinterpret_cast<Half*>(found.data())[0] |= low >> shift | after_low << 1U << (63 - shift);
    reinterpret_cast<Half*>(found.data())[1] |= high >> shift | after_high << 1U << (63 - shift);
  }
};

bool has_wide_registers() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512vl");
#else
  return false;
#endif
}

const std::uint8_t* bytes_at(const std::uint8_t* rows, std::size_t stride, std::uint32_t target,
                             Probe probe) {
  return rows + (target ^ probe.value) * stride - probe.bytes_back;
}

template <class Sum>
[[gnu::always_inline]] inline void probe_one(const std::uint8_t* rows, std::size_t stride,
                                             std::uint32_t target, const Probes& probes, Slice& found) {
  for (unsigned shift = 0; shift < probes.size(); ++shift) {
    if (probes[shift].empty()) continue;
    Sum sum{};
    for (const Probe probe : probes[shift]) sum.add(bytes_at(rows, stride, target, probe));
    sum.add_shifted_to(found, shift);
  }
}

template <class Sum>
[[gnu::always_inline]] inline void probe_many(const std::uint8_t* rows, std::size_t stride,
                                              std::span<const std::uint32_t> targets, const Probes& probes,
                                              std::span<Slice> found) {
  constexpr std::size_t most_targets = 128;
  constexpr std::size_t together = 8;
  alignas(64) std::array<Slice, most_targets> sums;
  for (std::size_t first = 0; first < targets.size(); first += most_targets) {
    const auto some = targets.subspan(first, std::min(most_targets, targets.size() - first));
    for (unsigned shift = 0; shift < probes.size(); ++shift) {
      const std::vector<Probe>& list = probes[shift];
      for (std::size_t at = 0; at < list.size(); at += together) {
        std::array<Probe, together> few;
        for (std::size_t i = 0; i < together; ++i) few[i] = list[std::min(at + i, list.size() - 1)];
        for (std::size_t index = 0; index < some.size(); ++index) {
          Sum sum{};
#pragma GCC unroll 8
          for (std::size_t i = 0; i < together; ++i) sum.add(bytes_at(rows, stride, some[index], few[i]));
          if (at > 0) sum.add(sums[index].data());
          sum.store(sums[index]);
          if (at + together >= list.size()) sum.add_shifted_to(found[some[index]], shift);
        }
      }
    }
  }
}

}  // namespace

GRUNDY_VECTORISED void probe_slices(const std::uint8_t* rows, std::size_t stride, std::uint32_t target,
                                    const Probes& probes, Slice& found) {
  if (has_wide_registers()) return probe_one<InOne>(rows, stride, target, probes, found);
  probe_one<InHalves>(rows, stride, target, probes, found);
}

GRUNDY_VECTORISED void probe_slices(const std::uint8_t* rows, std::size_t stride,
                                    std::span<const std::uint32_t> targets, const Probes& probes,
                                    std::span<Slice> found) {
  if (has_wide_registers()) return probe_many<InOne>(rows, stride, targets, probes, found);
  probe_many<InHalves>(rows, stride, targets, probes, found);
}

GRUNDY_VECTORISED bool has_pair(const HeapValue* first, const HeapValue* second, std::size_t count,
                                HeapValue target, std::uint64_t& looked_at) {
  constexpr std::size_t chunk = 256;
  std::size_t at = 0;
  for (; at + chunk <= count; at += chunk) {
    HeapValue least = UINT16_MAX;
#pragma omp simd reduction(min : least)
    for (std::size_t i = 0; i < chunk; ++i) {
      const auto difference = static_cast<HeapValue>(first[at + i] ^ second[at + i] ^ target);
      least = difference < least ? difference : least;
    }
    if (least == 0) {
      looked_at += at + chunk;
      return true;
    }
  }
  looked_at += count;
  for (; at < count; ++at) {
    if ((first[at] ^ second[at]) == target) return true;
  }
  return false;
}

GRUNDY_VECTORISED void transpose_bits(std::array<std::uint64_t, 64>& rows) {
  std::uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
  for (std::size_t half = 32; half != 0; half /= 2, mask ^= mask << half) {
    for (std::size_t base = 0; base < rows.size(); base += 2 * half) {
#pragma omp simd
      for (std::size_t row = base; row < base + half; ++row) {
        const std::uint64_t swapped = (rows[row] >> half ^ rows[row + half]) & mask;
        rows[row] ^= swapped << half;
        rows[row + half] ^= swapped;
      }
    }
  }
}

GRUNDY_VECTORISED GroupSets sums_with(std::span<const Heap> heaps, const HeapValue* values,
                                      std::uint32_t first_target) {
  using Narrow [[gnu::aligned(2), gnu::may_alias]] = HeapValue __attribute__((vector_size(2 * group_size)));
  using Wide = std::uint32_t __attribute__((vector_size(4 * group_size)));
  std::array<Wide, 4> sets{};
  for (const auto [size, value] : heaps) {
    const Wide sums = __builtin_convertvector(*reinterpret_cast<const Narrow*>(values - size), Wide) ^
                      (value ^ first_target);
    const Wide bits = 1U << (sums & 31U);
    const Wide words = sums >> 5U;
#pragma GCC unroll 4
    for (unsigned word = 0; word < sets.size(); ++word)
      sets[word] = words == word ? sets[word] | bits : sets[word];
  }
  GroupSets result;
  for (std::size_t total = 0; total < group_size; ++total) {
    result[total] = {std::uint64_t{sets[1][total]} << 32U | sets[0][total],
                     std::uint64_t{sets[3][total]} << 32U | sets[2][total]};
  }
  return result;
}

}  // namespace grundy::detail
