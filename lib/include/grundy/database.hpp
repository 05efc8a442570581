#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <grundy/check.hpp>
#include <grundy/game.hpp>
#include <grundy/limits.hpp>

namespace grundy {

/// Which boards of a sowing game a database holds.
struct DatabaseExtent {
  unsigned up_to = 0;  ///< the most seeds on a board
  unsigned holes = 6;  ///< in each row
};

/// Stores the score of every such board in `folder`, for `Settings::database`. Layers already there are kept.
void build_database(const Game& game, const DatabaseExtent& extent, const std::string& folder,
                    const Limits& limits = {});

/// What a database holds.
struct DatabaseInfo {
  /// The boards with one number of seeds.
  struct Layer {
    std::uint64_t positions = 0;
    std::uint64_t bytes = 0;              ///< on disk
    std::map<int, std::uint64_t> scores;  ///< how many positions have each score
  };

  std::string game;  ///< with every option in force
  unsigned holes = 0;
  std::vector<Layer> layers;  ///< by seeds, from 0

  /// One line: the number of positions, the rules and the extent.
  [[nodiscard]] std::string summary() const;
  /// A description for people, with a histogram of the scores.
  [[nodiscard]] std::string text() const;
  /// One object, with every number as a string.
  [[nodiscard]] std::string json() const;
};

/// Reads the headers of a database; the scores themselves are not checked.
[[nodiscard]] DatabaseInfo database_info(const std::string& folder);

/// Checks every checksum and every score.
[[nodiscard]] CheckResult verify_database(const std::string& folder, const Limits& limits = {});

}  // namespace grundy
