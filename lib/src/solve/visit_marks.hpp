#pragma once

#include <cstdint>

// The entries of a search's memo that come before the values.
namespace grundy::detail {

inline constexpr std::uint32_t unvisited = 0;
inline constexpr std::uint32_t in_progress = 1;

}  // namespace grundy::detail
