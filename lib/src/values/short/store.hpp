#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <grundy/rational.hpp>

#include "core/budget.hpp"
#include "core/buffer.hpp"
#include "core/id_table.hpp"
#include "core/memo.hpp"
#include "core/players.hpp"

namespace grundy::detail {

/// A short game in canonical form. Equal games of one `Store` have equal ids.
using ValueId = std::uint32_t;
using ValueList = std::vector<ValueId>;
/// Left's options, then Right's.
using OptionLists = std::array<ValueList, 2>;

/// A number plus some ups plus a nimber. Such values are handled by arithmetic, whatever their size.
struct Simple {
  Rational number;
  std::int64_t ups = 0;
  std::uint64_t nimber = 0;

  [[nodiscard]] bool is_number() const { return ups == 0 && nimber == 0; }
  /// Refuses a number that is not dyadic, and counts that could overflow.
  void validate() const;
  friend bool operator==(const Simple&, const Simple&) = default;
};

/// A stop, with the side of it on which the game's confusion interval ends.
struct Section {
  Rational number;
  int side;  ///< -1 just below the number, 1 just above
  friend auto operator<=>(const Section&, const Section&) = default;
};

/// Holds canonical forms, each once, and does their arithmetic.
///
/// The algorithms recurse over options. Forms nested deeper than `deepest_form` are refused with
/// `LimitError`, and so is any deeper recursion, which keeps the stack small.
class Store {
 public:
  static constexpr ValueId zero = 0;
  static constexpr unsigned deepest_form = 1000;

  explicit Store(Budget& budget);

  /// Refuses a number that is not dyadic.
  [[nodiscard]] ValueId simple(const Simple& value);
  [[nodiscard]] ValueId number(const Rational& value) { return simple({value}); }
  [[nodiscard]] ValueId nimber(std::uint64_t size) { return simple({0, 0, size}); }
  /// The canonical form of the game with these options; the lists are used up.
  [[nodiscard]] ValueId make(OptionLists& options);
  [[nodiscard]] ValueId make(OptionLists&& options) { return make(options); }
  /// The same value from another store.
  [[nodiscard]] ValueId import(Store& source, ValueId game);

  [[nodiscard]] ValueId negate(ValueId game);
  [[nodiscard]] ValueId add(ValueId g, ValueId h) {
    return g == zero ? h : h == zero ? g : add_nonzero(g, h);
  }
  [[nodiscard]] ValueId subtract(ValueId g, ValueId h) { return add(g, negate(h)); }

  /// g <= h.
  [[nodiscard, gnu::always_inline]] bool at_most(ValueId g, ValueId h) {
    if (g == h) return true;
    const Bounds a = bounds_[g];
    const Bounds b = bounds_[h];
    if ((a.left & b.left & 1) != 0) {
      if (a.left < b.right) return true;
      if (a.left > b.left || a.right > b.right) return false;
    }
    return compare_deeply(g, h);
  }
  /// True if `player` likes `h` at least as much as `g`.
  [[nodiscard]] bool no_better(Player player, ValueId g, ValueId h) {
    return player == Player::left ? at_most(g, h) : at_most(h, g);
  }

  /// Stays valid as long as the store.
  [[nodiscard, gnu::always_inline]] std::span<const ValueId> options(ValueId game, Player player) {
    if (nodes_[game].options == nullptr) unfold(game);
    const Node& node = nodes_[game];
    return player == Player::left ? std::span(node.options, node.lefts)
                                  : std::span(node.options + node.lefts, node.rights);
  }
  /// Null unless the game is simple. Stays valid as long as the store.
  [[nodiscard]] const Simple* as_simple(ValueId game) const {
    return nodes_[game].simple == none ? nullptr : &simples_[nodes_[game].simple];
  }
  [[nodiscard]] bool is_number(ValueId game) const { return nodes_[game].stops[0] == game; }
  [[nodiscard]] const Rational& stop(ValueId game, Player player) const {
    return as_simple(nodes_[game].stops[side_of(player)])->number;
  }
  /// A nimber so large that it, and all above it, compare alike with the game.
  [[nodiscard]] std::uint64_t remote_star(ValueId game) const {
    return std::uint64_t{1} << nodes_[game].star_bits;
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Budget& budget() const { return *budget_; }
  void report_to(Budget& budget) { budget_ = &budget; }
  /// Turns off the short cuts for large nimbers, for testing them.
  void expand_all_nimbers() { smallest_large_nimber_ = UINT64_MAX; }

  /// Counts one level of recursion while it lives.
  class Descent {
   public:
    explicit Descent(Store& store) : depth_(store.recursion_) {
      store.budget_->tick(2);
      if (depth_ >= 4 * deepest_form) refuse_depth();
      ++depth_;
    }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --depth_; }

   private:
    unsigned& depth_;
  };

 private:
  friend class Simplifier;
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Both sections as small odd integers in the same order, or zeros if a stop is too large or too fine.
  struct Bounds {
    std::int32_t left;
    std::int32_t right;
  };
  struct Node {
    const ValueId* options;  // null until a simple value is unfolded
    std::uint32_t lefts;
    std::uint32_t rights;
    std::uint32_t simple;
    std::array<ValueId, 2> stops;
    std::array<std::int8_t, 2> stop_sides;
    std::uint8_t star_bits;
    std::uint16_t depth;
    ValueId negative;
  };

  [[noreturn]] static void refuse_depth();
  [[nodiscard]] Section section(ValueId game, Player player) const {
    return {stop(game, player), nodes_[game].stop_sides[side_of(player)]};
  }
  /// The option whose stop is best for `player`.
  [[nodiscard]] ValueId best_stop(std::span<const ValueId> options, Player player) const;
  [[nodiscard]] ValueId add_node(Node node, Bounds bounds);
  [[nodiscard]] const ValueId* keep(const OptionLists& options);
  void unfold(ValueId game);
  /// The id of a form that is already canonical.
  [[nodiscard]] ValueId intern(OptionLists& lists);
  [[nodiscard]] std::optional<Simple> recognise(const OptionLists& options) const;
  template <class Map>
  [[nodiscard]] OptionLists mapped_options(ValueId game, const Map& map);

  [[nodiscard]] bool compare_deeply(ValueId g, ValueId h);
  [[nodiscard]] bool compare_by_options(ValueId g, ValueId h);
  [[nodiscard]] ValueId nearer_star(ValueId game, ValueId other);
  [[nodiscard]] ValueId add_nonzero(ValueId g, ValueId h);
  [[nodiscard]] ValueId add_by_options(ValueId g, ValueId h);
  [[nodiscard]] bool beats_star_moves(ValueId game, Player player, std::uint64_t star);
  [[nodiscard]] std::optional<bool> gains_more_than_any_star(ValueId game, ValueId option, Player player);

  Budget* budget_;
  unsigned recursion_ = 0;
  bool finding_incentive_ = false;
  std::uint64_t smallest_large_nimber_ = 8;
  Buffer<Node> nodes_;
  Buffer<Bounds> bounds_;
  std::deque<Simple> simples_;
  std::vector<ValueId> simple_ids_;
  IdTable simple_table_;
  Buffer<ValueId> form_ids_;
  IdTable form_table_;
  std::vector<std::vector<ValueId>> arena_;
  // These two are made when first needed, so that a small store is cheap.
  Pages<std::uint64_t> comparisons_;  // a cache that forgets on collision
  std::unique_ptr<Memo> sums_;
};

/// The simplest number between two sections; a missing one is no bound.
[[nodiscard]] Rational simplest_between(const std::optional<Section>& low,
                                        const std::optional<Section>& high);

}  // namespace grundy::detail
