#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <grundy/sweep.hpp>

namespace grundy {

/// Which points of a sweep to find, and what to make of them.
struct FindOptions {
  std::optional<std::string> where;  ///< a `Formula` that is a test; without one, every point matches
  std::optional<std::string> sum;    ///< a `Formula` to add up over the matches
  /// Hears of each match as it is found.
  std::function<void(const Sweep::Point&)> on_match;
};

/// What the matches come to.
struct FindResult {
  std::uint64_t count = 0;
  std::optional<Datum> sum;  ///< a `Rational`, or under `Settings::digits` a decimal

  /// One object with the sum if there is one, and otherwise the count.
  [[nodiscard]] std::string json() const;
};

[[nodiscard]] FindResult find_positions(Analysis& analysis, const Sweep& sweep, const FindOptions& options);

/// One object that lists positions.
[[nodiscard]] std::string positions_json(const std::vector<std::string>& positions);

}  // namespace grundy
