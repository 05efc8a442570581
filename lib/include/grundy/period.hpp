#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <grundy/game.hpp>

namespace grundy {

/// What is known about how the Grundy values G of a heap game repeat.
struct PeriodReport {
  /// G(n + period) = G(n) + saltus for n >= preperiod.
  struct Pattern {
    std::uint64_t period = 0;
    std::uint64_t preperiod = 0;
    std::uint64_t saltus = 0;
  };

  std::string game;
  std::optional<Pattern> pattern;
  /// Why the pattern holds for ever; empty if it was only observed.
  std::string proof;
  std::uint64_t heaps = 0;  ///< how many were looked at, from heap 0
  std::uint64_t largest_value = 0;
  std::uint64_t largest_at = 0;
  /// Heaps outside the best sparse space, in games that split heaps in two.
  std::optional<std::uint64_t> rare_heaps;

  /// Whether the pattern holds for ever.
  [[nodiscard]] bool proved() const { return !proof.empty(); }
  /// For people.
  [[nodiscard]] std::string text() const;
  /// One object, with every number as a string.
  [[nodiscard]] std::string json() const;
};

/// Looks at heaps up to `last_heap`. Without that, it stops after a fixed amount of work, some seconds'
/// worth.
[[nodiscard]] PeriodReport find_period(const Game& game, std::optional<std::uint64_t> last_heap = {},
                                       const Limits& limits = {});

/// For a game of two heaps whose rows are known to repeat: the values with one heap fixed, as the other
/// grows.
[[nodiscard]] PeriodReport find_row_period(const Game& game, std::uint64_t row,
                                           std::optional<std::uint64_t> last_heap = {},
                                           const Limits& limits = {});

}  // namespace grundy
