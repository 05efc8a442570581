#pragma once

#include <array>
#include <cstdint>
#include <functional>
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
#include "input/graphs/numbers.hpp"

namespace grundy::detail {

/// What the labels of edges mean.
enum class Labels : std::uint8_t { player, chance, names };

/// What the options of a file say about its meaning.
struct GraphOptions {
  Labels labels = Labels::names;
  bool labels_are_payoffs = false;  ///< those of the leaves
  bool numbers = true;              ///< attributes of edges may give chances, points and owners
  bool normalise = false;
  std::optional<bool> is_solitaire;
};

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

  GraphFile(std::string path, const GraphOptions& reading, Budget& budget)
      : path_(std::move(path)), reading_(reading), budget_(&budget) {
    numbers_.is_solitaire = reading.is_solitaire;
  }

  [[nodiscard]] const GraphOptions& options() const { return reading_; }
  /// True for a diagram of our own of a game with chance or scores.
  [[nodiscard]] bool is_numeric_diagram() const { return !numbers_.goal.empty(); }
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

  /// Payoffs are MAX's, and the players take turns even if no owner is named.
  void make_minimax() { numbers_.has_owners = true; }
  /// What figures write in place of the node's name.
  void set_caption(Id node, std::string caption);

  /// The finished game; this object is used up.
  [[nodiscard]] std::shared_ptr<Rules> into_rules(std::string name);

 private:
  class Game;

  /// What becomes of `player` at `node` if they have no move there.
  void set_ending(Id node, std::optional<Player> player, const GraphAttribute& attribute);
  void remark_on_labels();
  /// False if the attribute, whose `name` is in lower case, gives no number and no owner. The edge is the one
  /// about to be added.
  bool take_edge_number(const Edge& edge, const std::string& name, std::string_view value,
                        const std::function<std::string()>& where);
  bool take_node_number(Id node, const std::string& name, std::string_view value);
  /// `is_chance`: it is at most 1, so no mark in it groups thousands.
  Rational number_in(std::string_view text, std::string_view what, bool is_chance,
                     const std::function<std::string()>& where);
  void take_payoffs_from_labels();
  void set_owner(Id node, Owner owner);
  void set_payoff(Id node, std::optional<Player> player, const Rational& payoff);
  void set_chance(const Rational& chance, const std::function<std::string()>& where);

  std::string path_;
  GraphOptions reading_;
  Budget* budget_;
  Features features_;
  IdTable ids_;
  std::vector<std::string> names_;
  std::vector<Edge> edges_;
  std::vector<std::string> edge_names_;               // may be shorter than `edges_`
  std::vector<std::array<Ending, 2>> endings_;        // may be shorter than `names_`
  std::vector<std::optional<std::string>> captions_;  // so may this
  std::string title_;
  GraphNumbers numbers_;
  bool has_decimal_commas_ = false;
  std::string doubtful_point_;  // a number such as 1.000
  std::vector<Id> labelled_with_numbers_;
  bool is_own_diagram_ = false;  // so its labels and colours say nothing new
  UnusedAttributes unused_;
  std::set<std::string_view> remarked_;
};

/// Remarks on names that suggest a slip, or another reading of the file. Only its author can judge those.
void remark_on_names(GraphFile& graph);

}  // namespace grundy::detail
