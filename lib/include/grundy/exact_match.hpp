#pragma once

#include <string>
#include <vector>

#include <grundy/position_report.hpp>

namespace grundy {

/// True for a game with moves at once, hidden information or a payoff each. Its matches are worked out
/// exactly, by the functions below, rather than played by `play_match`.
[[nodiscard]] bool has_exact_matches(const Position& position);

/// What two strategies expect against each other, as the finding `payoffs`.
[[nodiscard]] PositionReport exact_match(Analysis& analysis, const Position& start, const std::string& first,
                                         const std::string& second);

/// Each strategy meets all the others, on both sides. The finding `payoffs` has a line for each: its name,
/// and its mean payoff.
[[nodiscard]] PositionReport tournament(Analysis& analysis, const Position& start,
                                        const std::vector<std::string>& strategies);

}  // namespace grundy
