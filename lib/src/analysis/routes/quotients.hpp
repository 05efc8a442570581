#pragma once

#include <string>
#include <vector>

#include "analysis/routes/route.hpp"

namespace grundy::detail {

/// Whether it is a question about a misère sum, or about heaps that may fall apart into one.
[[nodiscard]] bool may_have_quotient(const Query& query);

/// Whether a quotient says who wins where a search is too slow. The misère Grundy value may then be out of
/// reach.
[[nodiscard]] bool is_only_for_quotient(Solver& solver, const Position& position);

/// Some winning moves, if a quotient has answered for this position.
[[nodiscard]] std::vector<Move> winning_moves_by_quotient(Solver& solver, const Position& position);

/// The position multiplied out; empty if no quotient is in easy reach, or there is nothing to multiply.
[[nodiscard]] std::string explain_by_quotient(Solver& solver, const Position& position);

}  // namespace grundy::detail
