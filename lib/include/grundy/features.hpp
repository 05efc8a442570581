#pragma once

#include <cstdint>

namespace grundy {

/// The two players of a partizan game.
enum class Player : std::uint8_t { left, right };

/// The other player.
[[nodiscard]] constexpr Player opponent(Player player) {
  return player == Player::left ? Player::right : Player::left;
}

/// What a game uses beyond "two players take turns, and who cannot move loses".
struct Features {
  bool solitaire = false;    ///< there is one player
  bool partizan = false;     ///< Left and Right have different moves
  bool chance = false;       ///< rolls or gambles
  bool scores = false;       ///< moves or endings give points
  bool endings = false;      ///< the game can end in a win or a draw for the player to move
  bool extra_turns = false;  ///< a move may leave the turn with the same player

  friend bool operator==(const Features&, const Features&) = default;
};

/// What makes a game of turns a strategic one, whose answers are mixed strategies and equilibria.
struct StrategicFeatures {
  unsigned players = 2;       ///< with more, a move passes to the next; a solitaire is one of the `Features`
  bool hidden = false;        ///< `Moves::see`
  bool simultaneous = false;  ///< `Moves::when`
  bool own_payoffs = false;   ///< `finish` and `gain` with a payoff for each player
};

}  // namespace grundy
