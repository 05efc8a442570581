#pragma once

#include <optional>
#include <vector>

#include "values/loopy/forms.hpp"

namespace grundy::detail::loopy {

/// Plays differences G - H, in which Left survives by always having a move. If H is a stopper, then
/// G >= H on the onside just when Left survives moving second.
///
/// This is a greatest fixed point, found only as far as a question needs: a depth-first search takes a state
/// that it meets again to be survived, and forgets what rested on that if it turns out not to be.
class Survival {
 public:
  /// The draft may be changed between questions, so long as every vertex keeps its value.
  Survival(Forms& forms, const Draft& draft) : forms_(forms), draft_(draft) {}
  Survival(const Survival&) = delete;
  Survival& operator=(const Survival&) = delete;
  /// Leaves no assumption behind in the forms, if a search was interrupted.
  ~Survival() { settle_from(0, unknown); }

  [[nodiscard]] bool left_survives(Node g, Node h, Player starter);
  /// For stoppers: true if `player` likes `h` at least as much as `g`.
  [[nodiscard]] bool no_better(Player player, Node g, Node h) {
    return player == Player::left ? left_survives(h, g, Player::right) : left_survives(g, h, Player::right);
  }

 private:
  // A mark is one of these, or `assumed` plus the state's place on the trail.
  static constexpr std::uint32_t unknown = 0;
  static constexpr std::uint32_t lost = 1;
  static constexpr std::uint32_t survived = 2;
  static constexpr std::uint32_t assumed = 3;

  struct State {
    Node g;
    Node h;
    Player mover;
  };
  struct Frame {
    State state;
    std::span<const Node> moves_in_g;
    std::span<const Node> moves_in_h;
    std::uint32_t own_mark;
    std::uint32_t earliest_assumption;
    std::size_t next_move = 0;
  };

  [[nodiscard]] std::uint32_t& mark_of(State state) {
    PairTable& table = is_draft(state.g | state.h) ? draft_pairs_ : forms_.survivals;
    return table.at(state.g, state.h)[side_of(state.mover)];
  }
  [[nodiscard]] std::uint32_t at_a_glance(State state);
  [[nodiscard]] std::span<const Node> useful_options(Node game, Player player, Node other) const;
  [[nodiscard]] std::uint32_t look_up_or_enter(State state);
  [[nodiscard]] std::uint32_t leave(bool survives);
  void settle_from(std::size_t place, std::uint32_t mark);

  Forms& forms_;
  const Draft& draft_;
  PairTable draft_pairs_;
  std::vector<Frame> path_;
  std::vector<State> trail_;  // the states that are assumed to be survived
};

}  // namespace grundy::detail::loopy
