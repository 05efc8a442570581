#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kernels/sowing/database/layer_file.hpp"
#include "rules/sowing_rule.hpp"

namespace grundy::detail::database {

/// The folder of a database: one file for each number of seeds.
class Folder {
 public:
  explicit Folder(std::string path) : path_(std::move(path)) {}

  struct Contents {
    std::vector<int> layers;  ///< ascending
    std::string stranger;     ///< the name of something that no build has made
  };
  [[nodiscard]] Contents contents() const;
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path_of(int seeds) const;

  /// Refuses a layer that is for anything but `game` with that many holes and seeds.
  [[nodiscard]] LayerFile open_layer(const std::string& game, int holes, int seeds) const;

 private:
  std::string path_;
};

/// A database with all its layers up to some number of seeds.
class Database {
 public:
  explicit Database(const std::string& folder);

  [[nodiscard]] const std::string& game() const { return rules_->name(); }
  [[nodiscard]] const SowingRule& rule() const { return *rule_; }
  [[nodiscard]] int holes() const { return holes_; }
  [[nodiscard]] int up_to() const { return up_to_; }
  [[nodiscard]] LayerFile layer(int seeds) const { return folder_.open_layer(game(), holes_, seeds); }
  /// Refuses other rules than its own.
  void require(const std::string& game, int holes) const;

 private:
  Folder folder_;
  std::shared_ptr<Rules> rules_;
  const SowingRule* rule_;
  int holes_;
  int up_to_;
};

/// Refuses a game that has no databases.
[[nodiscard]] const SowingRule& sowing_rule_of(const Rules& rules);

}  // namespace grundy::detail::database
