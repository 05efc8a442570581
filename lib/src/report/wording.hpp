#pragma once

#include <string>
#include <string_view>

#include "analysis/solver.hpp"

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
/// True if `readable` abbreviates the answer.
[[nodiscard]] bool is_long(const Answer& answer);
/// An answer for people: a fraction gets its decimal beside it, and unless `whole`, a long one is
/// abbreviated.
[[nodiscard]] std::string readable(const Answer& answer, bool whole);
/// As in "3 less than the opponent".
[[nodiscard]] std::string margin_words(const Rational& margin);

}  // namespace grundy::detail
