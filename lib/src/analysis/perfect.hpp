#pragma once

#include <vector>

#include "analysis/best_moves.hpp"

namespace grundy::detail {

/// Marks the best of `moves`, which are one player's for one roll, and returns the index of one that also
/// makes progress. Where every move loses, no more than `patience` units of work go into finding the slowest.
[[nodiscard]] std::size_t perfect_choice(Solver& solver, const Position& position, std::vector<Move>& moves,
                                         std::uint64_t patience);

/// The indices of the marked moves. Where a game of chance can be drawn, equal chances to win may come with
/// different chances to lose; then only the safest are kept.
[[nodiscard]] std::vector<std::size_t> safest_of_best(Solver& solver, std::span<const Move> moves);

/// As `quickest_of`, by index.
[[nodiscard]] std::size_t quickest_among(Solver& solver, std::span<const Move> moves,
                                         std::span<const std::size_t> indices);

/// The index of the move that a search recommends.
[[nodiscard]] std::size_t index_of(const Forecast& forecast, std::span<const Move> moves);

}  // namespace grundy::detail
