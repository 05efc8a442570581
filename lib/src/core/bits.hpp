#pragma once

#include <cstddef>
#include <cstdint>

namespace grundy::detail {

[[nodiscard]] constexpr std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

[[nodiscard]] constexpr std::uint64_t lowest_bit(std::uint64_t word) { return word & -word; }

/// The 64 bits in the opposite order.
[[nodiscard]] constexpr std::uint64_t reversed(std::uint64_t word) {
  word = (word & 0x5555555555555555U) << 1U | (word >> 1U & 0x5555555555555555U);
  word = (word & 0x3333333333333333U) << 2U | (word >> 2U & 0x3333333333333333U);
  word = (word & 0x0F0F0F0F0F0F0F0FU) << 4U | (word >> 4U & 0x0F0F0F0F0F0F0F0FU);
  return __builtin_bswap64(word);
}

}  // namespace grundy::detail
