#pragma once

#include <set>

#include "input/graphs/stated_game.hpp"

// What labels and colours may say beyond a name.
namespace grundy::detail::readers {

/// A label as Graphviz shows it on the node `name`; nothing for one in HTML.
[[nodiscard]] std::optional<std::string> label_text(std::string_view label, std::string_view name);
/// As in `MIN`, `MIN 2` or `A (MIN)`.
[[nodiscard]] Owner owner_in_label(std::string_view label);
/// The numbers in a label such as `p=1/2`, `roll 6 (50%)` or `0.5 / +3`, but for counts before the first
/// other.
[[nodiscard]] std::vector<std::string_view> numbers_in_label(std::string_view label);

/// What the values of one attribute of the edges, such as their labels or their colours, have in common.
class Markings {
 public:
  void add(std::string_view value);
  /// A number with a sign may be a gain, unless it is what the move adds to the position.
  void add_signs(std::string_view label, std::string_view from, std::string_view to);
  /// Refuses them if they may give players, chances or gains that the game does not have otherwise.
  void check(const std::string& attribute, const StatedGame& game, const Reading& reading) const;

 private:
  std::set<std::string> players_;
  bool has_player_ = false;
  bool all_players_ = true;
  bool has_chance_ = false;
  bool has_blue_ = false;
  bool has_red_ = false;
  bool has_plus_ = false;
  bool has_minus_ = false;
};

}  // namespace grundy::detail::readers
