#pragma once

#include <set>
#include <string>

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

}  // namespace grundy::detail
