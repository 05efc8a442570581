#pragma once

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>

#include "values/loopy/draft.hpp"
#include "values/loopy/pair_table.hpp"
#include "values/short/theory.hpp"

namespace grundy::detail::loopy {

/// The value of a finite loopy game: what it equals if Left wins all endless play, and if Right does. Each
/// side is a stopper in canonical form if it equals any stopper, and otherwise it is merely simplified.
struct Sided {
  Node onside = Store::zero;
  Node offside = Store::zero;

  Sided() = default;
  explicit Sided(Node stopper) : onside(stopper), offside(stopper) {}
  Sided(Node on, Node off) : onside(on), offside(off) {}

  /// Nothing unless it equals a short game.
  [[nodiscard]] std::optional<ValueId> as_short() const {
    return onside == offside && is_short(onside) ? std::optional(onside) : std::nullopt;
  }
};

/// Holds the finished forms that have a cycle in reach. A stopper is held once, in canonical form, and one
/// that equals a short game is that game's id; so equal stoppers have equal nodes.
class Forms {
 public:
  static constexpr Node on = kept_flag;
  static constexpr Node off = kept_flag + 1;

  /// Where a stopper's confusion interval ends.
  struct Bound {
    ValueId number = Store::zero;
    int side = 0;  ///< -1 just below the number, 1 just above; -2 and 2 beyond all numbers; 0 if not known
  };
  /// Hashes of a form's tree, cut off at depths 1 to 4. Equal stoppers have equal shapes.
  using Shape = std::array<std::uint64_t, 4>;

  explicit Forms(Theory& short_theory);

  [[nodiscard]] Budget& budget() const { return store.budget(); }

  /// Stays valid as long as the forms.
  [[nodiscard]] std::span<const Node> options(Node node, Player player) const {
    return is_short(node) ? store.options(node, player) : kept(node).options[side_of(player)];
  }
  [[nodiscard]] std::span<const Node> options(Node node, Player player, const Draft& draft) const {
    return is_draft(node) ? draft[index_of(node)][side_of(player)] : options(node, player);
  }
  /// False for a draft vertex.
  [[nodiscard]] bool is_stopper(Node node) const {
    return is_short(node) || (!is_draft(node) && kept(node).stopper);
  }
  [[nodiscard]] bool is_stopper(Sided game) const {
    return game.onside == game.offside && is_stopper(game.onside);
  }
  [[nodiscard]] bool is_stopper_sided(Sided game) const {
    return is_stopper(game.onside) && is_stopper(game.offside);
  }
  [[nodiscard]] bool has_stopper_exits(const Draft& draft) const;
  /// True if the only cycles in reach are passes.
  [[nodiscard]] bool is_plumtree(Node node) const { return is_short(node) || kept(node).plumtree; }
  /// True if play can come back to it.
  [[nodiscard]] bool is_on_cycle(Node node) const { return !is_short(node) && kept(node).on_cycle; }
  [[nodiscard]] bool is_number(Node node) const { return is_short(node) && store.is_number(node); }
  /// `roots`, and all that they lead to, each once. The walk does not enter nodes that fail `enters`.
  [[nodiscard]] NodeList followers(std::span<const Node> roots, const Draft& draft,
                                   const std::function<bool(Node)>& enters) const;

  /// Of a finished stopper: the bound that `player` reaches by starting.
  [[nodiscard]] Bound bound(Node stopper, Player player) {
    if (!is_short(stopper)) return kept(stopper).bounds[side_of(player)];
    if (stopper >= short_bounds_.size() || short_bounds_[stopper][0].side == 0) find_short_bounds(stopper);
    return short_bounds_[stopper][side_of(player)];
  }
  [[nodiscard]] bool is_below(Bound a, Bound b) const {
    if (a.number == b.number || a.side % 2 == 0 || b.side % 2 == 0) return a.side < b.side;
    return store.at_most(a.number, b.number);
  }

  [[nodiscard]] std::vector<Shape> shapes(const Draft& draft) const;
  /// The stoppers on cycles that have this shape.
  [[nodiscard]] std::span<const Node> with_shape(const Shape& shape) const;
  /// Adds the vertices of a strong component as they are. Stoppers must be canonical, and those on a
  /// cycle distinct and new.
  [[nodiscard]] NodeList keep(Draft component, bool stoppers);

  Theory& theory;
  Store& store;
  // What has been worked out about finished nodes.
  PairTable survivals;
  std::unordered_map<Node, Node> negatives;
  std::unordered_map<std::uint64_t, Node> upsums;

  /// Tests turn this off, to compare the two ways to an onside, and count how often each was taken.
  bool may_sidle = true;
  std::uint64_t times_sidled = 0;

 private:
  struct Form {
    OptionLists options;
    Shape shape{};
    std::array<Bound, 2> bounds;
    bool stopper = false;
    bool plumtree = false;
    bool on_cycle = false;
  };

  [[nodiscard]] const Form& kept(Node node) const { return forms_[index_of(node)]; }
  /// The form with just these options, which are finished and sorted.
  [[nodiscard]] std::optional<Node> with_options(const OptionLists& options) const;
  void find_short_bounds(ValueId game);
  void find_bounds(std::span<const Node> stoppers);

  std::deque<Form> forms_;
  std::vector<std::array<Bound, 2>> short_bounds_;
  std::unordered_map<std::uint64_t, NodeList> by_shape_;
  std::unordered_multimap<std::uint64_t, Node> by_options_;
};

}  // namespace grundy::detail::loopy
