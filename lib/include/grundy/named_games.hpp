#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/game.hpp>

namespace grundy {

/// While it lives, each name opens its game on this thread, before any built-in game or file. That lets a
/// `CustomGame` into a `Sweep`, `parse_position` and the calculator's `game(...)`, and lets those share an
/// `Analysis`'s work on a game that is already open. The innermost one alone counts.
class NamedGames {
 public:
  using Games = std::map<std::string, Game, std::less<>>;

  /// `games` must outlive it.
  explicit NamedGames(const Games& games);
  NamedGames(const NamedGames&) = delete;
  NamedGames& operator=(const NamedGames&) = delete;
  ~NamedGames();

  /// Null if no game has that name on this thread.
  [[nodiscard]] static const Game* find(std::string_view name);

 private:
  const Games* outer_;
};

/// The positions that a sum was made of; for any other, the position itself.
[[nodiscard]] std::vector<Position> summands(const Position& position);

}  // namespace grundy
