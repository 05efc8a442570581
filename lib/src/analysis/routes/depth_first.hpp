#pragma once

#include <memory>

#include "analysis/solver.hpp"
#include "solve/memoised_search.hpp"

namespace grundy::detail {

/// The searches that have answered questions about the game of `position`.
[[nodiscard]] std::vector<MemoisedSearch*> searches_in_use(Solver& solver, const Position& position);

}  // namespace grundy::detail
