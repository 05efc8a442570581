#pragma once

#include <string>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// The working behind a position's value, as a student would write it.
[[nodiscard]] std::string explain(Solver& solver, const Position& position);

}  // namespace grundy::detail
