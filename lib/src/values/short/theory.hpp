#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include <grundy/answer.hpp>

#include "values/short/store.hpp"

namespace grundy {
struct Thermograph;
}

namespace grundy::detail {

/// The operators and invariants of combinatorial game theory, each remembering its results.
class Theory {
 public:
  explicit Theory(Budget& budget) : store(budget) {}

  [[nodiscard]] Outcome outcome(ValueId game);
  [[nodiscard]] Rational birthday(ValueId game);
  [[nodiscard]] ValueList incentives(ValueId game, Player player);
  /// Declines if none is found.
  [[nodiscard]] ValueId atomic_weight(ValueId game);
  /// What the atomic weight calculus gives, which is the atomic weight if the game is all-small.
  [[nodiscard]] ValueId calculated_weight(ValueId game);
  [[nodiscard]] ValueId reduced(ValueId game);
  [[nodiscard]] ValueId cooled(ValueId game, const Rational& by);
  [[nodiscard]] ValueId heated(ValueId game, ValueId by);
  [[nodiscard]] ValueId ordinal_sum(ValueId base, ValueId branch);

  [[nodiscard]] Rational temperature(ValueId game);
  [[nodiscard]] Rational mean(ValueId game);
  [[nodiscard]] Thermograph thermograph(ValueId game, bool subzero = false);

  /// Sorts into an order that depends on the values alone, not on their ids.
  [[nodiscard]] ValueList in_print_order(std::span<const ValueId> games);

  Store store;

 private:
  enum class Operator : std::uint8_t {
    atomic_weight,
    star_cooled,
    star_dropped,
    cooled,
    heated,
    ordinal_sum
  };

  /// From `temperature` on, a wall is at `value` and moves by `slope` for each degree.
  struct Piece {
    Rational temperature;
    Rational value;
    int slope;
  };
  /// The right wall is kept negated, so that both players maximise.
  using Wall = std::vector<Piece>;
  using Walls = std::array<Wall, 2>;

  template <class Compute>
  [[nodiscard]] ValueId remembered(Operator which, ValueId game, ValueId argument, const Compute& compute);
  /// The game whose options are `map(option, player)` of those of `game`.
  template <class Map>
  [[nodiscard]] ValueId with_options(ValueId game, const Map& map);
  [[nodiscard]] ValueId star_cooled(ValueId game);
  [[nodiscard]] ValueId star_dropped(ValueId game);
  [[nodiscard]] ValueId cooled_by(ValueId game, ValueId by);
  [[nodiscard]] std::strong_ordering print_order(ValueId g, ValueId h);

  [[nodiscard]] const Walls& walls(ValueId game, bool subzero = false);
  [[nodiscard]] static Rational height(const Wall& wall, const Rational& temperature);
  [[nodiscard]] static int slope(const Wall& wall, const Rational& temperature);
  [[nodiscard]] static std::vector<Rational> bends(const Wall& a, const Wall& b);
  [[nodiscard]] static Wall higher_of(const Wall& a, const Wall& b);

  std::map<std::tuple<Operator, ValueId, ValueId>, ValueId> results_;
  std::unordered_map<ValueId, Rational> birthdays_;
  std::array<std::unordered_map<ValueId, Walls>, 2> walls_;  // from temperature 0, and from -1
  std::unordered_map<ValueId, OptionLists> sorted_options_;
};

}  // namespace grundy::detail
