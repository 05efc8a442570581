#pragma once

#include <vector>

#include "query/choices.hpp"

namespace grundy::detail {

/// Marks the best of `moves`, which are one player's for one roll, and returns the index of one that also
/// makes progress. Where every move loses, no more than `patience` units of work go into finding the slowest.
[[nodiscard]] std::size_t perfect_choice(Solver& solver, const Position& position, std::vector<Move>& moves,
                                         std::uint64_t patience);

/// The index of the move that a search recommends.
[[nodiscard]] std::size_t index_of(const Forecast& forecast, std::span<const Move> moves);

}  // namespace grundy::detail
