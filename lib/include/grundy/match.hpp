#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <grundy/analysis.hpp>
#include <grundy/chart.hpp>

namespace grundy {

/// A strategy is `random`, `greedy`, `lookahead:N`, `perfect`, or one of the game's own.
struct MatchOptions {
  std::string first = "perfect";  ///< the strategy of the player who moves first
  std::string second = "perfect";
  std::uint64_t games = 1000;
  std::uint64_t seed = 1;            ///< the same seed gives the same games on any machine
  std::uint64_t max_moves = 10'000;  ///< a game is stopped after this many
};

/// How a match went. A margin is the first player's points minus the second's; without points it is 1, 0 or
/// -1.
struct MatchResult {
  Position start;
  MatchOptions options;
  std::map<std::int64_t, std::uint64_t> margins;  ///< how many games ended with each
  std::uint64_t repeated = 0;  ///< games without chance that ended as a position came again
  std::uint64_t stopped = 0;   ///< games that reached `max_moves`
  std::uint64_t guessed = 0;   ///< moves above a database that `perfect` chose by an estimate

  /// Games, counted for the first player.
  [[nodiscard]] std::uint64_t wins() const;
  [[nodiscard]] std::uint64_t draws() const { return margins.contains(0) ? margins.at(0) : 0; }
  [[nodiscard]] std::uint64_t losses() const { return options.games - wins() - draws(); }
  /// The mean margin.
  [[nodiscard]] Rational mean() const;
  /// The square of the standard error of that mean; 0 for a single game.
  [[nodiscard]] Rational squared_error() const;

  /// A summary for people, with a histogram.
  [[nodiscard]] std::string text() const;
  /// One object, with every number as a string.
  [[nodiscard]] std::string json() const;
  /// The histogram of the margins.
  [[nodiscard]] Chart chart() const;
};

/// Plays two strategies against each other, in a game for two.
[[nodiscard]] MatchResult play_match(Analysis& analysis, const Position& start, const MatchOptions& options);

}  // namespace grundy
