// Order, sums and negatives of values.
#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/machine.hpp"
#include "values/short/store.hpp"

// NOLINTBEGIN(misc-no-recursion): `Descent` bounds the depth.
namespace grundy::detail {
namespace {

bool simple_at_most(const Simple& g, const Simple& h) {
  if (g.number != h.number) return g.number < h.number;
  const Int128 ups = Int128{h.ups} - g.ups;
  const std::uint64_t star = g.nimber ^ h.nimber;
  return ups > 1 || (ups == 1 && star != 1) || (ups == 0 && star == 0);
}

}  // namespace

template <class Map>
OptionLists Store::mapped_options(ValueId game, const Map& map) {
  const Descent descent(*this);
  OptionLists lists;
  for (const Player player : both_players) {
    for (const ValueId option : options(game, player)) lists[side_of(player)].push_back(map(option));
  }
  return lists;
}

ValueId Store::import(Store& source, ValueId game) {
  if (&source == this) return game;
  std::unordered_map<ValueId, ValueId> copies;
  const auto copy = [&](const auto& self, ValueId original) -> ValueId {
    if (const Simple* value = source.as_simple(original)) return simple(*value);
    if (const auto known = copies.find(original); known != copies.end()) return known->second;
    OptionLists lists = source.mapped_options(original, [&](ValueId option) { return self(self, option); });
    return copies[original] = intern(lists);
  };
  return copy(copy, game);
}

ValueId Store::negate(ValueId game) {
  if (nodes_[game].negative != none) return nodes_[game].negative;
  ValueId negative = zero;
  if (const Simple* value = as_simple(game)) {
    negative = simple({-value->number, -value->ups, value->nimber});
  } else {
    OptionLists lists = mapped_options(game, [&](ValueId option) { return negate(option); });
    std::swap(lists[0], lists[1]);
    negative = intern(lists);
  }
  nodes_[negative].negative = game;
  return nodes_[game].negative = negative;
}

bool Store::compare_deeply(ValueId g, ValueId h) {
  constexpr std::size_t cache_entries_per_value = 4;
  constexpr std::size_t smallest_cache = 4096;
  if (size() * cache_entries_per_value > comparisons_.size())
    comparisons_ =
        Pages<std::uint64_t>(std::max(smallest_cache, std::bit_ceil(size() * cache_entries_per_value)));
  // The lowest bit holds the answer; g != h, so no entry is zero.
  const std::uint64_t pair = (std::uint64_t{g} << 32U | h) << 1U;
  const std::uint64_t hash = scramble(pair);
  if (const std::uint64_t entry = comparisons_[scale_to(hash, comparisons_.size())]; (entry ^ pair) <= 1)
    return (entry & 1U) != 0;
  const bool holds = compare_by_options(g, h);
  comparisons_[scale_to(hash, comparisons_.size())] = pair | (holds ? 1U : 0U);
  return holds;
}

/// A stand-in for `game` that compares with `other` in the same way, and has few options.
ValueId Store::nearer_star(ValueId game, ValueId other) {
  const Simple* value = as_simple(game);
  if (value == nullptr || value->ups != 0 || value->nimber < smallest_large_nimber_ ||
      value->nimber <= remote_star(other))
    return game;
  return simple({value->number, 0, remote_star(other)});
}

bool Store::compare_by_options(ValueId g, ValueId h) {
  if (nodes_[g].simple != none && nodes_[h].simple != none)
    return simple_at_most(*as_simple(g), *as_simple(h));
  if ((bounds_[g].left & bounds_[h].left & 1) == 0) {
    if (section(g, Player::left) < section(h, Player::right)) return true;
    if (section(g, Player::left) > section(h, Player::left) ||
        section(g, Player::right) > section(h, Player::right))
      return false;
  }
  // The sections have settled every comparison with a number.
  const Descent descent(*this);
  g = nearer_star(g, h);
  h = nearer_star(h, g);
  for (const ValueId option : options(g, Player::left)) {
    if (at_most(h, option)) return false;
  }
  return std::ranges::none_of(options(h, Player::right), [&](ValueId option) { return at_most(option, g); });
}

ValueId Store::add_nonzero(ValueId g, ValueId h) {
  const std::uint64_t pair = std::uint64_t{std::min(g, h)} << 32U | std::max(g, h);
  if (!sums_) {
    if (as_simple(g) != nullptr && as_simple(h) != nullptr) return add_by_options(g, h);
    sums_ = std::make_unique<Memo>();
  }
  if (const std::uint32_t known = sums_->get(pair); known != 0) return known - 1;
  const ValueId sum = add_by_options(g, h);
  if (sums_->crowded()) sums_->grow(*budget_);
  sums_->set(pair, sum + 1);
  return sum;
}

/// Nothing if the incentive is no help: it has large nimbers of its own, or is wanted for finding another
/// incentive, which could lead back to this question.
std::optional<bool> Store::gains_more_than_any_star(ValueId game, ValueId option, Player player) {
  constexpr std::uint64_t most_tried = 64;
  if (std::exchange(finding_incentive_, true)) return std::nullopt;
  const Finally done([&] { finding_incentive_ = false; });
  const ValueId gain = subtract(option, game);
  if (remote_star(gain) > most_tried) return std::nullopt;
  for (std::uint64_t star = 1; star <= remote_star(gain); ++star) {
    if (!no_better(player, nimber(star), gain)) return false;
  }
  return true;
}

/// True if `player` has a move in `game` that is at least as good as any move in the nimber `star` beside it.
bool Store::beats_star_moves(ValueId game, Player player, std::uint64_t star) {
  return std::ranges::any_of(options(game, player), [&](ValueId option) {
    if (const std::optional<bool> always = gains_more_than_any_star(game, option, player)) return *always;
    for (std::uint64_t smaller = 0; smaller < star; ++smaller) {
      budget_->tick();
      if (!no_better(player, game, add(option, nimber(star ^ smaller)))) return false;
    }
    return true;
  });
}

ValueId Store::add_by_options(ValueId g, ValueId h) {
  if (as_simple(g) != nullptr) std::swap(g, h);
  const Simple* simple_h = as_simple(h);
  if (const Simple* simple_g = as_simple(g)) {
    std::int64_t ups = 0;
    if (__builtin_add_overflow(simple_g->ups, simple_h->ups, &ups))
      throw LimitError(LimitError::Cause::overflow, "a count of ups passes 2^63");
    return simple({simple_g->number + simple_h->number, ups, simple_g->nimber ^ simple_h->nimber});
  }
  OptionLists lists = mapped_options(g, [&](ValueId option) { return add(option, h); });
  if (is_number(h)) return intern(lists);  // Adding a number only shifts a canonical form.
  const Descent descent(*this);
  const bool is_large_star =
      simple_h != nullptr && simple_h->ups == 0 && simple_h->nimber >= smallest_large_nimber_;
  for (const Player player : both_players) {
    if (is_large_star && beats_star_moves(g, player, simple_h->nimber)) continue;
    for (const ValueId option : options(h, player)) lists[side_of(player)].push_back(add(g, option));
  }
  return make(lists);
}

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
