#pragma once

#include <string>

#include "analysis/quantities.hpp"
#include "analysis/solver.hpp"

namespace grundy::detail {

/// The working behind a position's value, as a student would write it. Of time, win and score, it is that of
/// `asked`, if that is one of them.
[[nodiscard]] std::string explain(Solver& solver, const Position& position, const Quantity* asked);

}  // namespace grundy::detail
