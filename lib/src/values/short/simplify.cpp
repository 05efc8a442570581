// From any options to the canonical form.
#include <algorithm>
#include <unordered_map>

#include "numbers/integers.hpp"
#include "values/short/store.hpp"

// NOLINTBEGIN(misc-no-recursion): `Descent` bounds the depth.
namespace grundy::detail {

Rational simplest_between(const std::optional<Section>& low, const std::optional<Section>& high) {
  const auto mirrored = [](const std::optional<Section>& bound) {
    return bound ? std::optional(Section{-bound->number, -bound->side}) : std::nullopt;
  };
  if (high && *high < Section{0, 0}) return -simplest_between(mirrored(high), mirrored(low));
  if (!low || *low < Section{0, 0}) return 0;
  for (Rational scale = 1;; scale *= 2) {
    const Rational scaled = low->number * scale;
    Rational least = (low->side < 0 ? ceiling(scaled) : scaled.floor() + 1) / scale;
    if (!high || Section{least, 0} < *high) return least;
  }
}

/// Simplifies one game, which is compared with others through its options, since it has no id yet.
class Simplifier {
 public:
  Simplifier(Store& store, OptionLists& options) : store_(store), options_(options) {}

  ValueId run() {
    for (const Player player : both_players) remove_dominated(player);
    if (const std::optional<ValueId> number = find_bounds()) return *number;
    for (const Player player : both_players) {
      if (bypass_reversible(player)) remove_dominated(player);
    }
    return store_.intern(options_);
  }

 private:
  void remove_dominated(Player player) {
    ValueList& list = options_[side_of(player)];
    if (list.size() < 2) return;
    std::size_t kept = 0;
    for (const ValueId option : list) {
      const auto survivors = std::span(list).first(kept);
      const auto beats_it = std::ranges::find_if(
          survivors, [&](ValueId other) { return store_.no_better(player, option, other); });
      if (beats_it != survivors.end()) {
        std::swap(*beats_it, list.front());  // What beats one option is likely to beat the next.
        continue;
      }
      kept -= std::ranges::remove_if(survivors, [&](ValueId other) {
                return store_.no_better(player, other, option);
              }).size();
      list[kept++] = option;
      store_.budget().tick(kept);
    }
    list.resize(kept);
  }

  /// The game is a number exactly if one fits between the best stops of its options; that number is returned.
  std::optional<ValueId> find_bounds() {
    std::array<std::optional<ValueId>, 2> best;
    for (const Player player : both_players) {
      if (!options_[side_of(player)].empty())
        best[side_of(player)] = store_.best_stop(options_[side_of(player)], player);
    }
    if (best[0] && best[1]) bounds_ = {store_.bounds_[*best[0]].right, store_.bounds_[*best[1]].left};
    has_bounds_ = (bounds_.left & bounds_.right & 1) != 0;
    if (has_bounds_ && bounds_.left >= bounds_.right) return std::nullopt;
    const auto low = best[0] ? std::optional(store_.section(*best[0], Player::right)) : std::nullopt;
    const auto high = best[1] ? std::optional(store_.section(*best[1], Player::left)) : std::nullopt;
    if (low && high && *low >= *high) return std::nullopt;
    return store_.number(simplest_between(low, high));
  }

  bool bypass_reversible(Player player) {
    ValueList& list = options_[side_of(player)];
    bool changed = false;
    for (std::size_t at = 0; at < list.size();) {
      const std::span<const ValueId> replies = replies_to(list[at], player);
      const auto reversing =
          std::ranges::find_if(replies, [&](ValueId reply) { return no_better_than_game(player, reply); });
      if (reversing == replies.end()) {
        ++at;
        continue;
      }
      list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
      for (const ValueId replacement : store_.options(*reversing, player)) {
        if (std::ranges::count(list, replacement) == 0) list.push_back(replacement);
        store_.budget().tick(1 + list.size() / 8);
      }
      changed = true;
    }
    return changed;
  }

  /// The opponent's replies to an option; none if the stops show that none of them reverses it.
  std::span<const ValueId> replies_to(ValueId option, Player player) {
    const Store::Bounds other = store_.bounds_[option];
    const Simple* value = store_.as_simple(option);
    if (has_bounds_ && (other.left & 1) != 0 && value != nullptr && !value->is_number()) {
      // Every reply has the option's stop.
      if (player == Player::left ? other.right - 2 > bounds_.right : other.left + 2 < bounds_.left) return {};
    }
    return store_.options(option, opponent(player));
  }

  /// True if `player` likes the game at least as much as `value`.
  bool no_better_than_game(Player player, ValueId value) {
    if (const Store::Bounds other = store_.bounds_[value]; has_bounds_ && (other.left & 1) != 0) {
      const Store::Bounds low = player == Player::left ? other : bounds_;
      const Store::Bounds high = player == Player::left ? bounds_ : other;
      if (low.left < high.right) return true;
      if (low.left > high.left || low.right > high.right) return false;
    }
    const Store::Descent descent(store_);
    for (const ValueId option : options_[side_of(opponent(player))]) {
      if (store_.no_better(player, option, value)) return false;
    }
    if (store_.is_number(value)) return true;  // A move in a number is never the only good one.
    return std::ranges::none_of(store_.options(value, player),
                                [&](ValueId option) { return remembered(opponent(player), option); });
  }

  /// `no_better_than_game`, remembered once the search grows, since forms share their options.
  bool remembered(Player player, ValueId value) {
    constexpr unsigned calls_before_memo = 200;
    if (++calls_ < calls_before_memo) return no_better_than_game(player, value);
    if (!memo_) memo_.emplace();
    const std::uint64_t key = std::uint64_t{value} * 2 + side_of(player);
    if (const auto known = memo_->find(key); known != memo_->end()) return known->second;
    const bool holds = no_better_than_game(player, value);
    return (*memo_)[key] = holds;
  }

  Store& store_;
  OptionLists& options_;
  Store::Bounds bounds_{0, 0};
  bool has_bounds_ = false;
  unsigned calls_ = 0;
  std::optional<std::unordered_map<std::uint64_t, bool>> memo_;
};

ValueId Store::make(OptionLists& options) { return Simplifier(*this, options).run(); }

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
