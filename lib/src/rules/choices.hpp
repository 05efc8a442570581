#pragma once

#include <span>
#include <string>
#include <vector>

#include <grundy/choice.hpp>
#include <grundy/detail/turn.hpp>

#include "core/budget.hpp"

// The moves of a position as people see them.
namespace grundy::detail {

struct Choices {
  /// A roll after which there is no move, or the end of the game.
  struct End {
    std::string roll;
    Rational chance;
    Ending ending;
    std::int64_t points;
  };

  std::vector<Move> moves;  ///< grouped by roll
  std::vector<End> ends;
  bool complete = true;
};

/// At most about `most` of the moves of `player`, none marked best.
[[nodiscard]] Choices list_choices(Budget& budget, const Position& position, Player player,
                                   std::size_t most = SIZE_MAX);
/// All of them, or a refusal if they are too many to play among.
[[nodiscard]] Choices list_for_playing(Budget& budget, const Position& position, Player player);
/// Keeps the moves for the roll that `name` means; all of them if it is empty.
void keep_roll(Choices& choices, const std::string& name);
/// The moves in runs that share a roll.
[[nodiscard]] std::vector<std::span<Move>> by_roll(std::vector<Move>& moves);

/// "+3", "again", both, or nothing.
[[nodiscard]] std::string extras_of(const Move::Result& result);
/// The positions that a move leads to, with their chances, gains and extra turns.
[[nodiscard]] std::string where_it_leads(const Move& move);
/// "wins", "loses" or "draws".
[[nodiscard]] std::string_view verb_for(Verdict verdict);

}  // namespace grundy::detail
