#pragma once

#include <vector>

#include "strategic/extensive/extensive_form.hpp"

namespace grundy::detail::extensive {

/// The sequences of each player's own moves in a tree, numbered for each player from 0, the empty one.
/// With perfect recall a sequence is known by its last move. Declines a tree without.
class Sequences {
 public:
  Sequences(const ExtensiveForm& tree, Budget& budget);

  [[nodiscard]] Id count(Id player) const { return counts_[player]; }
  /// Each after those that lead to it.
  [[nodiscard]] const std::vector<Id>& sets_of(Id player) const { return sets_[player]; }
  /// The sequence that leads to a set.
  [[nodiscard]] Id before(Id set) const { return before_[set]; }
  [[nodiscard]] Id after(Id set, std::size_t move) const { return first_[set] + static_cast<Id>(move); }
  /// The player's sequence on the way to a node.
  [[nodiscard]] Id at(Id node, Id player) const { return at_[node * counts_.size() + player]; }

 private:
  std::vector<Id> counts_;
  std::vector<std::vector<Id>> sets_;
  std::vector<Id> before_;
  std::vector<Id> first_;
  std::vector<Id> at_;
};

/// The reduced normal form: a strategy says nothing about the sets that it avoids. Declines a large one.
[[nodiscard]] NormalForm reduced_normal_form(const ExtensiveForm& tree, Budget& budget);

}  // namespace grundy::detail::extensive
