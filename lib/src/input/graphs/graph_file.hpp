#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"
#include "core/id_table.hpp"

namespace grundy::detail {

/// A game given as a list of named positions and the moves between them.
class GraphFile {
 public:
  using Id = IdTable::Id;
  struct Edge {
    Id from;
    Id to;
    std::optional<Player> player;  ///< nothing: either may make it
    bool again = false;
  };

  GraphFile(std::string path, Budget& budget) : path_(std::move(path)), budget_(&budget) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

  Id add_node(std::string_view name);
  void add_edge(const Edge& edge, std::string_view name = {});
  /// What becomes of `player` at `node` if they have no move there.
  void set_ending(Id node, std::optional<Player> player, Ending ending);
  /// Makes the game partizan even if no move is marked.
  void make_partizan() { features_.partizan = true; }

  /// The finished game; this object is used up.
  [[nodiscard]] std::shared_ptr<Rules> into_rules();

 private:
  class Game;

  std::string path_;
  Budget* budget_;
  Features features_;
  IdTable ids_;
  std::vector<std::string> names_;
  std::vector<Edge> edges_;
  std::vector<std::string> edge_names_;         // may be shorter than `edges_`
  std::vector<std::array<Ending, 2>> endings_;  // may be shorter than `names_`
};

/// Reads "left", "R", "both" and the like. Refuses anything else, naming `place`.
[[nodiscard]] std::optional<Player> parse_player(std::string_view text, const std::string& place);

void read_dot(const std::string& text, GraphFile& graph);
void read_edge_list(const std::string& text, GraphFile& graph);
void read_json(const std::string& text, GraphFile& graph);

}  // namespace grundy::detail
