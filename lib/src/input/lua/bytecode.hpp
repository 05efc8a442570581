#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grundy::detail {

/// The names that a compiled Lua chunk mentions.
struct ChunkNames {
  std::set<std::string, std::less<>> read;      ///< globals read and methods called
  std::set<std::string, std::less<>> assigned;  ///< globals assigned
  bool assigns_upvalues = false;
};

/// Lua's integers wrap round silently, and it has no switch for that. But each arithmetic instruction is
/// followed by one that calls the metamethod, which is skipped on success. This turns the first of each pair
/// into a no-op in `dump` (from `lua_dump`), so that all + - * / ^ and << go through metamethods that check.
ChunkNames route_arithmetic_through_metamethods(std::string& dump);

/// Lua's compiler works out 3^35 or 3 << 62 by itself, unchecked. This rewrites the numerals of valid
/// `source` that could lead to such a result, so that the work is left for run time. Line numbers stay as
/// they are.
[[nodiscard]] std::string without_constant_folding(std::string_view source);

}  // namespace grundy::detail
