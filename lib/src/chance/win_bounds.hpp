#pragma once

#include <optional>
#include <vector>

#include "chance/expectation.hpp"
#include "graph/graph.hpp"

namespace grundy::detail {

/// The chance to win, to about twelve digits, by value iteration in doubles. Each player's chance rises from
/// 0 and is rounded down at every step, so it is a lower bound at all times, and 1 minus the other's is an
/// upper one. They meet unless there are draws or endless play.
class WinBounds {
 public:
  WinBounds(Graph& graph, bool misere);

  /// As in `Expectation`. Nothing, now and from then on, if the bounds do not meet quickly.
  [[nodiscard]] std::optional<Estimate> estimate(Key key, Player player, bool own_turn);

 private:
  /// A node and, in a partizan game, whose turn it is.
  using State = std::uint32_t;
  /// The least chance that the mover wins, and that the mover loses; one instruction works on both.
  using Chances [[gnu::vector_size(16)]] = double;
  static constexpr int win = 0;
  static constexpr int loss = 1;
  [[nodiscard]] static Chances swapped(Chances chances) { return Chances{chances[loss], chances[win]}; }

  // The equations of one strongly connected component, with all that is outside it folded into constants.
  struct Term {
    double chance;
    std::uint32_t place;  ///< in `chances_`
  };
  struct Choice {
    Chances constant{};
    std::uint32_t end_term = 0;
  };
  struct Roll {
    double chance;
    std::uint32_t end_choice = 0;
  };
  struct Member {
    double round_down = 1;  ///< a factor that outweighs all rounding in its equation
    std::uint32_t end_roll = 0;
  };

  template <class Visit>
  void each_move(State state, const Visit& visit) const;
  [[nodiscard]] bool is_known(State state) const { return state < known_.size() && known_[state][win] >= 0; }
  [[nodiscard]] bool solve_from(State root);
  [[nodiscard]] bool solve_component(std::span<const State> states);
  void describe(State state);
  void add_ending(const Graph::Stop& stop);
  /// Returns the largest gain.
  double sweep();

  Graph& graph_;
  bool misere_;
  bool solitaire_;
  State sides_;
  bool has_failed_ = false;
  Buffer<Chances> known_;
  Buffer<std::uint32_t> place_;  // of a state among those being explored, then among `members_`
  std::vector<Member> members_;
  std::vector<Chances> chances_;  // of each member: for its mover, then for the opponent
  std::vector<Roll> rolls_;
  std::vector<Choice> choices_;
  std::vector<Term> terms_;
};

}  // namespace grundy::detail
