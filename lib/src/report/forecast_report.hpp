#pragma once

#include <string>

#include "analysis/solver.hpp"

namespace grundy::detail {

/// The report on a position that had to be searched, as text or JSON.
[[nodiscard]] std::string report_forecast(Solver& solver, const Position& position, const Forecast& forecast,
                                          bool json);

}  // namespace grundy::detail
