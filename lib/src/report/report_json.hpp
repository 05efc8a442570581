#pragma once

#include <string>

#include "analysis/sheet.hpp"

namespace grundy::detail {

[[nodiscard]] std::string report_json(const Solver& solver, const Position& position, const Sheet& sheet,
                                      const std::string& working);

}  // namespace grundy::detail
