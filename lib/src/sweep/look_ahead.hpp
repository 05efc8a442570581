#pragma once

#include <functional>
#include <span>

#include <grundy/sweep.hpp>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// Visits the points of `sweep` in order, on this thread, while other threads work ahead: on the next games,
/// or on the next few thousand points where one search has been answering them all. `on_empty` is as in
/// `SweepAccess::each`, but may come early.
void each_looking_ahead(Solver& solver, const Sweep& sweep,
                        const std::function<bool(const Sweep::Point&)>& visit,
                        const std::function<void(std::span<const std::int64_t>)>& on_empty = {});

}  // namespace grundy::detail
