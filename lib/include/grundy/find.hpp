#pragma once

#include <functional>

#include <grundy/sweep.hpp>

namespace grundy {

/// Hands over the points that `selection` keeps, as they are found.
void find_positions(Analysis& analysis, const Sweep& sweep, const Selection& selection,
                    const std::function<void(const Sweep::Point&)>& visit);

}  // namespace grundy
