#pragma once

#include <cstdint>
#include <string_view>

namespace grundy::detail {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// Spreads the bits of `word`; the high bits of the result are the best mixed.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t word) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  word *= golden_ratio;
  return (word ^ (word >> 32U)) * golden_ratio;
}

[[nodiscard]] constexpr std::uint64_t hash_on(std::uint64_t hash, std::uint64_t word) {
  return scramble(hash + word + 1);
}

/// Scrambled, since the standard hash has only 32 bits on some platforms.
[[nodiscard]] inline std::uint64_t hash_text(std::string_view text) {
  return scramble(std::hash<std::string_view>()(text));
}

/// Maps a scrambled word evenly onto 0..`size` - 1.
[[nodiscard]] constexpr std::uint64_t scale_to(std::uint64_t hash, std::uint64_t size) {
  return static_cast<std::uint64_t>((static_cast<Uint128>(hash) * size) >> 64U);
}

}  // namespace grundy::detail
