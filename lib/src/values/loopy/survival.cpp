#include "values/loopy/survival.hpp"

#include <algorithm>

namespace grundy::detail::loopy {

std::uint32_t Survival::at_a_glance(State state) {
  const auto [g, h, mover] = state;
  const bool starts = mover == Player::left;
  if (is_short(g | h))
    return (starts ? !forms_.store.at_most(g, h) : forms_.store.at_most(h, g)) ? survived : lost;
  if ((g == h && !starts) || g == Forms::on || h == Forms::off) return survived;
  if (!forms_.is_stopper(g) || !forms_.is_stopper(h)) return unknown;
  // A number between two of the bounds may settle it; one always does if either game is a number.
  const Forms::Bound g_high = forms_.bound(g, Player::left);
  const Forms::Bound g_low = forms_.bound(g, Player::right);
  const Forms::Bound h_high = forms_.bound(h, Player::left);
  const Forms::Bound h_low = forms_.bound(h, Player::right);
  if (starts) {
    if (forms_.is_below(h_high, g_high) || forms_.is_below(h_low, g_low)) return survived;
    return forms_.is_below(g_high, h_low) ? lost : unknown;
  }
  if (forms_.is_below(g_high, h_high) || forms_.is_below(g_low, h_low)) return lost;
  return forms_.is_below(h_high, g_low) ? survived : unknown;
}

/// A move in a number only loses ground if it can be answered by a pass, and large numbers take long to play
/// out.
std::span<const Node> Survival::useful_options(Node game, Player player, Node other) const {
  // The two games are on opposite sides of the difference, so the same player's pass is the answer.
  if (forms_.is_number(game) && std::ranges::count(forms_.options(other, player, draft_), other) > 0)
    return {};
  return forms_.options(game, player, draft_);
}

/// `unknown` means that the state is now at the end of the path.
std::uint32_t Survival::look_up_or_enter(State state) {
  forms_.budget().tick();
  if (const std::uint32_t plain = at_a_glance(state); plain != unknown) return plain;
  std::uint32_t& mark = mark_of(state);
  if (mark != unknown) return mark;
  trail_.push_back(state);
  const std::uint32_t own = assumed + static_cast<std::uint32_t>(trail_.size() - 1);
  mark = own;
  path_.push_back({state, useful_options(state.g, state.mover, state.h),
                   useful_options(state.h, opponent(state.mover), state.g), own, own});
  return unknown;
}

void Survival::settle_from(std::size_t place, std::uint32_t mark) {
  for (; trail_.size() > place; trail_.pop_back()) mark_of(trail_.back()) = mark;
}

/// Takes the last state off the path, and returns the mark that its predecessor is to go by.
std::uint32_t Survival::leave(bool survives) {
  const Frame frame = path_.back();
  path_.pop_back();
  if (survives && frame.earliest_assumption < frame.own_mark) return frame.earliest_assumption;
  const std::size_t place = frame.own_mark - assumed;
  if (!survives) settle_from(place + 1, unknown);
  settle_from(place, survives ? survived : lost);
  return survives ? survived : lost;
}

bool Survival::left_survives(Node g, Node h, Player starter) {
  std::uint32_t mark = look_up_or_enter({g, h, starter});
  while (!path_.empty()) {
    Frame& frame = path_.back();
    const State state = frame.state;
    const bool left_moves = state.mover == Player::left;
    if (mark >= assumed) frame.earliest_assumption = std::min(frame.earliest_assumption, mark);
    const std::size_t move = frame.next_move++;
    const std::size_t in_g = frame.moves_in_g.size();
    if (mark != unknown && (mark != lost) == left_moves) {
      mark = leave(left_moves);
    } else if (move == in_g + frame.moves_in_h.size()) {
      mark = leave(!left_moves);
    } else if (move < in_g) {
      mark = look_up_or_enter({frame.moves_in_g[move], state.h, opponent(state.mover)});
    } else {
      mark = look_up_or_enter({state.g, frame.moves_in_h[move - in_g], opponent(state.mover)});
    }
  }
  return mark == survived;
}

}  // namespace grundy::detail::loopy
