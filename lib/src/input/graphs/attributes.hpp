#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <grundy/detail/turn.hpp>

#include "core/budget.hpp"

namespace grundy::detail {

/// An attribute of a node or an edge, or a cell under a heading. An empty value is no value.
struct GraphAttribute {
  std::string_view name;
  std::string_view value;
};

/// "left", "R" and the like.
[[nodiscard]] std::optional<Player> player_named(std::string_view word);
/// "both" or "either".
[[nodiscard]] bool names_both_players(std::string_view word);
/// As Graphviz reads it: "true" or "yes" in any case, or a whole number other than 0.
[[nodiscard]] std::optional<bool> truth_named(std::string_view word);

/// Collects what a file says beyond the game, so as to remark on whatever looks like a part of it.
class UnusedAttributes {
 public:
  enum class Subject : std::uint8_t { graph, node, edge, column };

  void add(Subject subject, const GraphAttribute& attribute);
  /// A drawing has many attributes that mean nothing for the game; a table seldom has such a column.
  void remark(const std::string& path, bool has_players, const Budget& budget) const;

 private:
  struct Values {
    bool all_players = true;  ///< left, right or both
    bool has_blue = false;
    bool has_red = false;
    bool says_undirected = false;
  };

  std::map<std::pair<Subject, std::string>, Values> seen_;
};

}  // namespace grundy::detail
