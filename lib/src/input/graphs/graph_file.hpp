#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"
#include "core/id_table.hpp"
#include "input/graphs/attributes.hpp"

namespace grundy::detail {

/// What the labels of a file mean, in the order of the values of `:labels=`.
enum class Labels : std::uint8_t { player, names };

/// Builds a game from named positions, the moves between them, and the attributes of both. It alone knows
/// what an attribute means, so each means the same in every format.
class GraphFile {
 public:
  using Id = IdTable::Id;
  using Attributes = std::span<const GraphAttribute>;
  struct Edge {
    Id from;
    Id to;
    std::optional<Player> player;  ///< nothing: either may make it
    bool again = false;
  };

  GraphFile(std::string path, Labels labels, Budget& budget)
      : path_(std::move(path)), labels_(labels), budget_(&budget) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  /// "path:line", or the path alone for line 0.
  [[nodiscard]] std::string place(std::size_t line) const;
  [[nodiscard]] Budget& budget() const { return *budget_; }
  /// The attributes that nothing has used. A reader adds those that it does not hand over.
  [[nodiscard]] UnusedAttributes& unused() { return unused_; }
  /// Makes only the first remark of each `kind`, since a habit may show on every line of a file.
  template <class Message>
  void remark_once(std::string_view kind, std::size_t line, const Message& message) {
    if (remarked_.insert(kind).second) budget_->remark(place(line) + ": " + message());
  }

  /// The number of the position, which may be known already.
  Id add_node(std::string_view name);
  /// `IdTable::absent` for an unknown name.
  [[nodiscard]] Id find_node(std::string_view name) const;
  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

  void add_move(Id from, Id to, Attributes attributes = {}, std::size_t line = 0);
  void describe_node(Id node, Attributes attributes);
  void describe_graph(Attributes attributes);
  /// Makes the game partizan even if no move is marked.
  void make_partizan() { features_.partizan = true; }

  /// The finished game; this object is used up.
  [[nodiscard]] std::shared_ptr<Rules> into_rules(std::string name);

 private:
  class Game;

  /// What becomes of `player` at `node` if they have no move there.
  void set_ending(Id node, std::optional<Player> player, const GraphAttribute& attribute);
  void remark_on_labels();

  std::string path_;
  Labels labels_;
  Budget* budget_;
  Features features_;
  IdTable ids_;
  std::vector<std::string> names_;
  std::vector<Edge> edges_;
  std::vector<std::string> edge_names_;         // may be shorter than `edges_`
  std::vector<std::array<Ending, 2>> endings_;  // may be shorter than `names_`
  std::vector<Id> labelled_with_numbers_;
  bool is_own_diagram_ = false;  // so its labels and colours say nothing new
  UnusedAttributes unused_;
  std::set<std::string_view> remarked_;
};

/// Remarks on names that suggest a slip, or another reading of the file. Only its author can judge those.
void remark_on_names(GraphFile& graph);

}  // namespace grundy::detail
