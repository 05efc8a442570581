#pragma once

#include <string>

// The programs that one would write by hand, to time the library against. Each returns its answer as text.
namespace baseline {

/// Memoised recursion over `std::unordered_map`; at most 15 by 15.
[[nodiscard]] std::string chomp(int rows, int columns);
/// The sparse-space method, scalar. The code "grundy" is Grundy's game.
[[nodiscard]] std::string heap_value(const std::string& code, std::size_t heap);
/// The textbook's canonical forms, with interning, splitting and reflections. The answer is in plain braces.
[[nodiscard]] std::string domineering(int rows, int columns);
/// The expected time of scramble.lua from its last square, by dense LU decomposition in fractions.
[[nodiscard]] std::string scramble(std::size_t size);
/// Sweeps each layer of boards, sowing seed by seed, until nothing changes. The answer counts each score in
/// the last layer, as "score:count ".
[[nodiscard]] std::string oware(int seeds);

}  // namespace baseline
