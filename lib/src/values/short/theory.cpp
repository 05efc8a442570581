#include "values/short/theory.hpp"

#include <algorithm>

#include <grundy/value.hpp>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "values/short/operators.hpp"

// NOLINTBEGIN(misc-no-recursion): `Descent` bounds the depth.
namespace grundy {

/// Splits both factors at a Fermat power F, for which F * F = 3F/2.
std::uint64_t nim_product(std::uint64_t a, std::uint64_t b) {
  if (a < 2 || b < 2) return a * b;
  unsigned half = 32;
  while ((a | b) >> half == 0) half /= 2;
  const std::uint64_t low = (std::uint64_t{1} << half) - 1;
  const std::uint64_t lows = nim_product(a & low, b & low);
  const std::uint64_t mixed = nim_product((a >> half) ^ (a & low), (b >> half) ^ (b & low));
  return (mixed ^ lows) << half ^ lows ^ nim_product(nim_product(a >> half, b >> half), low / 2 + 1);
}

namespace detail {

template <class Compute>
ValueId Theory::remembered(Operator which, ValueId game, ValueId argument, const Compute& compute) {
  const std::tuple key(which, game, argument);
  if (const auto known = results_.find(key); known != results_.end()) return known->second;
  const Store::Descent descent(store);
  const ValueId result = compute();
  return results_[key] = result;
}

template <class Map>
ValueId Theory::with_options(ValueId game, const Map& map) {
  OptionLists lists;
  for (const Player player : both_players) {
    for (const ValueId option : store.options(game, player))
      lists[side_of(player)].push_back(map(option, player));
  }
  return store.make(lists);
}

Outcome Theory::outcome(ValueId game) {
  const bool left_wins_second = store.at_most(Store::zero, game);
  if (store.at_most(game, Store::zero)) return left_wins_second ? Outcome::previous : Outcome::right;
  return left_wins_second ? Outcome::left : Outcome::next;
}

Rational Theory::birthday(ValueId game) {
  if (const Simple* value = store.as_simple(game)) {
    const auto& [x, ups, star] = *value;
    const Rational of_number = ceiling(absolute(x)) + (bit_length(x.denominator()) - 1);
    if (ups == 0) return of_number + star;
    return of_number + std::abs(ups) + (star < 2 ? 1 : star ^ static_cast<std::uint64_t>(ups & 1));
  }
  if (const auto known = birthdays_.find(game); known != birthdays_.end()) return known->second;
  Rational latest;
  for (const Player player : both_players) {
    for (const ValueId option : store.options(game, player)) latest = std::max(latest, birthday(option));
  }
  return birthdays_[game] = latest + 1;
}

ValueList Theory::incentives(ValueId game, Player player) {
  ValueList all;
  for (const ValueId option : store.options(game, player)) {
    all.push_back(player == Player::left ? store.subtract(option, game) : store.subtract(game, option));
  }
  ValueList greatest;
  for (const ValueId gain : all) {
    store.budget().tick(all.size());
    if (std::ranges::none_of(all, [&](ValueId other) { return other != gain && store.at_most(gain, other); }))
      greatest.push_back(gain);
  }
  return in_print_order(greatest);
}

/// A game has weight W if it differs from W ups by so little that a remote star cannot tell: the difference
/// lies between down and up, each with that star.
ValueId Theory::atomic_weight(ValueId game) {
  if (!is_infinitesimal(store, game))
    decline("an atomic weight needs an infinitesimal game, whose stops are both 0");
  const ValueId weight = calculated_weight(game);
  if (is_all_small(store, game)) return weight;
  const auto fits = [&](ValueId candidate) {
    const ValueId difference =
        store.subtract(game, norton_product(*this, candidate, store.simple({0, 1, 0})));
    const std::uint64_t star = 2 * store.remote_star(difference);
    return store.at_most(store.simple({0, -1, star}), difference) &&
           store.at_most(difference, store.simple({0, 1, star}));
  };
  if (fits(weight)) return weight;
  // The calculus is proved only for all-small games, and may miss a whole weight.
  for (Rational whole = -birthday(game); whole <= birthday(game); whole += 1) {
    if (fits(store.number(whole))) return store.number(whole);
  }
  decline("this game is not all-small, and no atomic weight was found for it");
}

/// Winning Ways, chapter 8.
ValueId Theory::calculated_weight(ValueId game) {
  if (const Simple* value = store.as_simple(game)) return store.number(value->ups);
  return remembered(Operator::atomic_weight, game, 0, [&] {
    const auto adjusted = [&](ValueId option, Player player) {
      return store.add(calculated_weight(option), store.number(-2 * sign_of(player)));
    };
    const ValueId plain = with_options(game, adjusted);
    if (!store.is_number(plain) || !store.stop(plain, Player::left).is_integer()) return plain;
    const ValueId far_star = store.nimber(store.remote_star(game));
    for (const Player player : both_players) {
      if (!store.no_better(player, far_star, game)) continue;
      // The best integer for `player` that no adjusted option of the opponent is as bad as.
      std::optional<Rational> best;
      for (const ValueId option : store.options(game, opponent(player))) {
        const ValueId bound = adjusted(option, opponent(player));
        Rational weight = (sign_of(player) * store.stop(bound, player)).floor();
        if (store.no_better(player, bound, store.number(sign_of(player) * weight))) weight -= 1;
        best = std::min(best.value_or(weight), weight);
      }
      return store.number(sign_of(player) * best.value_or(0));
    }
    return Store::zero;
  });
}

/// Calistrate's method, proved by Grossman and Siegel: cool by star, then drop the stars that are left.
ValueId Theory::reduced(ValueId game) { return star_dropped(star_cooled(game)); }

ValueId Theory::star_cooled(ValueId game) {
  if (store.stop(game, Player::left) == store.stop(game, Player::right))
    return store.number(store.stop(game, Player::left));
  return remembered(Operator::star_cooled, game, 0, [&] {
    return with_options(
        game, [&](ValueId option, Player) { return store.add(star_cooled(option), store.nimber(1)); });
  });
}

ValueId Theory::star_dropped(ValueId game) {
  if (const Simple* value = store.as_simple(game)) return store.number(value->number);
  return remembered(Operator::star_dropped, game, 0, [&] {
    return with_options(game, [&](ValueId option, Player) { return star_dropped(option); });
  });
}

ValueId Theory::cooled(ValueId game, const Rational& by) {
  if (by < -1) refuse("a game is cooled by a number of at least -1, not by {}", by.text());
  return by == 0 ? game : cooled_by(game, store.number(by));
}

ValueId Theory::cooled_by(ValueId game, ValueId by) {
  if (store.is_number(game) && store.stop(game, Player::left).is_integer()) return game;
  if (store.stop(by, Player::left) > temperature(game)) return store.number(mean(game));
  return remembered(Operator::cooled, game, by, [&] {
    return with_options(game, [&](ValueId option, Player player) {
      return store.add(cooled_by(option, by), player == Player::left ? store.negate(by) : by);
    });
  });
}

ValueId Theory::heated(ValueId game, ValueId by) {
  if (store.is_number(game) || by == Store::zero) return game;
  return remembered(Operator::heated, game, by, [&] {
    return with_options(game, [&](ValueId option, Player player) {
      return store.add(heated(option, by), player == Player::left ? by : store.negate(by));
    });
  });
}

ValueId Theory::ordinal_sum(ValueId base, ValueId branch) {
  constexpr std::int64_t most_halvings = 1 << 24;
  if (branch == Store::zero || base == Store::zero) return store.add(base, branch);
  const Simple* low = store.as_simple(base);
  const Simple* high = store.as_simple(branch);
  if (low != nullptr && high != nullptr && low->ups == 0 && high->ups == 0) {
    if (low->number == 0 && high->number == 0) return store.nimber(low->nimber + high->nimber);
    // The sign expansions join, and one that begins with the base's sign just adds to an integer.
    if (low->is_number() && high->is_number() && low->number.is_integer() &&
        low->number.sign() == high->number.sign())
      return store.add(base, branch);
  }
  if (low != nullptr && low->is_number() && absolute(low->number) == 1 && store.is_number(branch)) {
    // Against the base's sign: 1 : x is (x + p) / 2^(p - 1), for the least p with x + p > 1.
    const Rational x = low->number * high->number;
    if (const auto p = ((1 - x).floor() + 1).to_int64(); p && *p < most_halvings)
      return store.number(low->number * (x + *p) / power(2, *p - 1));
  }
  return remembered(Operator::ordinal_sum, base, branch, [&] {
    OptionLists lists;
    for (const Player player : both_players) {
      ValueList& list = lists[side_of(player)];
      for (const ValueId option : store.options(branch, player)) list.push_back(ordinal_sum(base, option));
      std::ranges::copy(store.options(base, player), std::back_inserter(list));
    }
    return store.make(lists);
  });
}

ValueList Theory::in_print_order(std::span<const ValueId> games) {
  ValueList sorted(games.begin(), games.end());
  std::ranges::sort(sorted, [&](ValueId g, ValueId h) { return std::is_lt(print_order(g, h)); });
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  return sorted;
}

/// Simple values come first, then the others by birthday and by their options.
std::strong_ordering Theory::print_order(ValueId g, ValueId h) {
  if (g == h) return std::strong_ordering::equal;
  const Simple* a = store.as_simple(g);
  const Simple* b = store.as_simple(h);
  if (a != nullptr && b != nullptr) {
    const auto key = [](const Simple& value) {
      return std::tuple(value.number, std::abs(value.ups), -value.ups, value.nimber);
    };
    return key(*a) <=> key(*b);
  }
  if (a != nullptr || b != nullptr)
    return a != nullptr ? std::strong_ordering::less : std::strong_ordering::greater;
  if (const auto by_age = birthday(g) <=> birthday(h); std::is_neq(by_age)) return by_age;
  const auto sorted = [&](ValueId game) -> const OptionLists& {
    if (!sorted_options_.contains(game)) {
      sorted_options_[game] = OptionLists{in_print_order(store.options(game, Player::left)),
                                          in_print_order(store.options(game, Player::right))};
    }
    return sorted_options_[game];
  };
  const std::size_t side = sorted(g)[0] == sorted(h)[0] ? 1 : 0;
  const ValueList& first = sorted(g)[side];
  const ValueList& second = sorted(h)[side];
  const auto [one, other] = std::ranges::mismatch(first, second);
  return one == first.end() || other == second.end() ? first.size() <=> second.size()
                                                     : print_order(*one, *other);
}

}  // namespace detail
}  // namespace grundy
// NOLINTEND(misc-no-recursion)
