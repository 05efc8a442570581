#include "kernels/split_slices.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/vectorise.hpp"

namespace grundy::detail {

static_assert(std::endian::native == std::endian::little, "bitmaps are read as words at any byte");

GRUNDY_VECTORISED void probe_slices(const std::uint8_t* rows, std::size_t stride, std::uint32_t target,
                                    const Probes& probes, Slice& found) {
  using Words = std::uint64_t __attribute__((vector_size(32), aligned(1), may_alias));
  for (unsigned shift = 0; shift < probes.size(); ++shift) {
    if (probes[shift].empty()) continue;
    Words low{};
    Words high{};
    for (const Probe& probe : probes[shift]) {
      const auto* words = reinterpret_cast<const Words*>(rows + (target ^ probe.value) * stride - probe.bytes_back);
      low |= words[0];
      high |= words[1];
    }
    Slice sum;
    std::memcpy(sum.data(), &low, sizeof low);
    std::memcpy(&sum[4], &high, sizeof high);
    for (std::size_t i = 0; i < slice_words; ++i) found[i] |= sum[i] >> shift | sum[i + 1] << 1U << (63 - shift);
  }
}

GRUNDY_VECTORISED bool has_pair(const HeapValue* first, const HeapValue* second, std::size_t count, HeapValue target,
                                std::uint64_t& looked_at) {
  constexpr std::size_t chunk = 256;
  std::size_t at = 0;
  for (; at + chunk <= count; at += chunk) {
    HeapValue least = UINT16_MAX;
#pragma omp simd reduction(min : least)
    for (std::size_t i = 0; i < chunk; ++i) {
      const auto difference = static_cast<HeapValue>(first[at + i] ^ second[at + i] ^ target);
      least = difference < least ? difference : least;
    }
    if (least == 0) return looked_at += at + chunk, true;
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

GRUNDY_VECTORISED void gather_flags(std::uint8_t* flags, std::span<std::uint64_t> words) {
  constexpr std::uint64_t gatherer = 0x0102040810204080;  // moves the low bit of each byte into the top byte
  for (std::uint64_t& word : words) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (unsigned group = 0; group < 8; ++group) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, flags + std::size_t{8} * group, sizeof bytes);
      bits |= (bytes * gatherer >> 56U) << (8 * group);
    }
    std::memset(flags, 0, 64);
    flags += 64;
    word |= bits;
  }
}

}  // namespace grundy::detail
