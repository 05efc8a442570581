#pragma once

#include <span>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// Of moves that tie for a gain which endless play would forfeit, unmarks those that may go round for ever.
/// A tie stays marked if it is on a shortest way to a change of score or chance, or if at most
/// `most_explored` positions show that it cannot lead back to `position`.
void keep_ties_that_progress(Solver& solver, const Position& position, std::span<Move> moves,
                             Objective objective, std::size_t most_explored);

}  // namespace grundy::detail
