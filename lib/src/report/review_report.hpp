#pragma once

#include <string>

#include <grundy/report.hpp>

namespace grundy::detail {

/// The report for `Settings::follow`: the strategy beside the optimum, and where it goes wrong.
[[nodiscard]] std::string report_review(Analysis& analysis, const Position& position,
                                        const ReportOptions& options);

}  // namespace grundy::detail
