#pragma once

#include <string>
#include <string_view>

#include "query/solver.hpp"

// Phrases that reports, explanations and diagrams share.
namespace grundy::detail {

/// The game with its options, and the conventions that the settings add.
[[nodiscard]] std::string rules_in_force(const Solver& solver, const Position& position);
/// A sentence that gives the outcome.
[[nodiscard]] std::string who_wins(Solver& solver, const Position& position);
/// "wins", "loses" or "draws".
[[nodiscard]] std::string_view verb_for(Result result);
/// "+3", "again", both, or nothing.
[[nodiscard]] std::string extras_of(const Move::Result& result);
/// The positions that a move leads to, with their chances, gains and extra turns.
[[nodiscard]] std::string where_it_leads(const Move& move);
/// "= 1.5", or "~ 0.333333" if that is rounded.
[[nodiscard]] std::string about(const Rational& number);

}  // namespace grundy::detail
