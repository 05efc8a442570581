#pragma once

#include "analysis/routes/route.hpp"

// The routes that use the win/loss engine, and when each suits.
namespace grundy::detail {

/// The game is short, or may turn out to be.
[[nodiscard]] bool may_search(const Query& query);
[[nodiscard]] bool suits_board_search(const Query& query);
[[nodiscard]] bool suits_sum_search(const Query& query);
[[nodiscard]] bool suits_couple_search(const Query& query);
[[nodiscard]] bool suits_score_search(const Query& query);
[[nodiscard]] bool suits_race(const Query& query);
[[nodiscard]] bool suits_turn_race(const Query& query);
[[nodiscard]] bool suits_grundy_race(const Query& query);

Method<Result> result_by_race, result_by_turn_race;
Method<Result> result_by_board_search, result_by_sum_search, result_by_couple_search, result_by_turn_search;
Method<GrundyValue> grundy_by_race, grundy_by_couple_search;
Method<Estimate> expectation_by_race, expectation_by_search;

}  // namespace grundy::detail
