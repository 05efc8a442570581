#include "solve/search/terms.hpp"

#include <algorithm>

#include "solve/search/move_counts.hpp"
#include "solve/search/tuning.hpp"

namespace grundy::detail::search {

Term Terms::add(const Facts& facts) {
  constexpr std::size_t most_terms = 1U << 30U;
  if (facts_.size() >= most_terms) throw Unsuitable{};
  store_.budget().hold(facts_.size());
  facts_.push_back(facts);
  return static_cast<Term>(2 * (facts_.size() - 1));
}

Term Terms::of_part(Rules& rules, std::size_t index) {
  Memo& terms = part_terms_[&rules];
  const Key key = parts_.keys[index];
  Term term = terms.get(key);
  if (term == 0) {
    if (terms.crowded()) terms.grow(store_.budget());
    term = add({.rules = &rules, .key = key, .is_own_negative = !rules.traits().features.partizan}) + 1;
    terms.set(key, term);
  }
  return parts_.is_negated(index) ? negative(term - 1) : term - 1;
}

void Terms::add_parts(Rules& rules, Key key, Sum& sum) {
  parts_.clear();
  rules.split(key, parts_, store_.budget());
  for (std::size_t index = 0; index < parts_.keys.size(); ++index) sum.push_back(of_part(rules, index));
}

Term Terms::of_value(ValueId value) {  // NOLINT(misc-no-recursion): the store bounds the depth of forms
  constexpr std::uint32_t huge = 1U << 28U;
  if (value < value_terms_.size() && value_terms_[value] != none) return value_terms_[value];
  Facts facts{.value = value, .size = 1, .is_studied = true};
  bool is_all_small = true;
  if (const Simple* simple = store_.as_simple(value)) {
    const std::uint64_t height = simple->nimber + static_cast<std::uint64_t>(std::abs(simple->ups)) + 1;
    is_all_small = simple->number == 0 && height < Store::deepest_form;
    facts.height = static_cast<std::uint32_t>(height);
    if (is_all_small) facts.weight = store_.number(simple->ups);
  } else {
    for (const Player player : both_players) {
      for (const ValueId option : store_.options(value, player)) {
        const Facts& known = (*this)[of_value(option)];
        facts.size = std::min(facts.size + known.size, huge);
        facts.height = std::max(facts.height, known.height + 1);
        is_all_small &= known.weight != none;
      }
    }
    if (is_all_small) facts.weight = theory_.calculated_weight(value);
  }
  // Twice the mean, roughly, counts as so many spare moves.
  const Rational lead = store_.stop(value, Player::left) + store_.stop(value, Player::right);
  const std::int32_t spare = capped(lead.floor().to_int64().value_or(0));
  facts.moves = {std::max(spare, 0), std::max(-spare, 0)};
  const ValueId minus = store_.negate(value);
  facts.is_own_negative = minus == value;
  const Term term = add(facts);
  value_terms_.resize(store_.size(), none);
  value_terms_[minus] = negative(term);
  return value_terms_[value] = term;
}

std::size_t Terms::options_of(Term term) {
  const Player player = (term & 1U) == 0 ? Player::left : Player::right;
  Facts& facts = (*this)[term];
  if (facts.options[side_of(player)] != none) return facts.options[side_of(player)];
  std::vector<std::uint32_t> list{0};
  if (facts.rules == nullptr) {
    for (const ValueId option : store_.options(facts.value, player)) {
      list.insert(list.end(), {1, of_value(option)});
      ++list[0];
    }
  } else {
    facts.rules->expand_parts(facts.key, player, turn_, parts_);
    list[0] = static_cast<std::uint32_t>(parts_.option_count());
    for (std::uint32_t option = 0, part = 0; option < list[0]; ++option) {
      const auto end = static_cast<std::uint32_t>(parts_.start_of(option + 1));
      list.push_back(end - part);
      for (; part < end; ++part) list.push_back(of_part(*facts.rules, part));
    }
    facts.moves[side_of(player)] = capped(list[0]);
  }
  if (lists_.size() + list.size() >= none) throw Unsuitable{};
  const auto first = static_cast<std::uint32_t>(lists_.size());
  lists_.append(list.data(), list.size());
  facts.options[side_of(player)] = first;
  store_.budget().tick(2 * list.size());
  return first;
}

std::int32_t Terms::moves(Term term) {
  Facts& facts = (*this)[term];
  std::int32_t& count = facts.moves[term & 1U];
  if (count < 0) {
    facts.rules->expand(facts.key, (term & 1U) == 0 ? Player::left : Player::right, turn_);
    count = capped(std::ssize(turn_.targets()));
    store_.budget().tick(turn_.targets().size() / 2 + 1);
  }
  return count;
}

std::optional<Term> Terms::merged(Term a, Term b) {
  constexpr std::uint64_t costliest_addition = 4000;
  const std::uint32_t first = (*this)[a].size;
  const std::uint32_t second = (*this)[b].size;
  if (first == 0 || second == 0 || std::uint64_t{first} * second > costliest_addition) return std::nullopt;
  const Key pair = Key{std::min(a, b)} << 32U | std::max(a, b);
  std::uint32_t known = mergers_.get(pair);
  if (known == 0) {
    const Term sum = of_value(store_.add(value(a), value(b)));
    known = (*this)[sum].size <= 2 * (first + second) ? sum + 2 : 1;
    if (mergers_.crowded()) mergers_.grow(store_.budget());
    mergers_.set(pair, known);
  }
  return known == 1 ? std::nullopt : std::optional(known - 2);
}

void Terms::simplify(Sum& sum) {
  std::size_t kept = 0;
  for (Term term : sum) {
    if (const Facts& facts = (*this)[term]; facts.rules != nullptr && facts.value != none)
      term = of_value(value(term));
    bool vanishes = (*this)[term].value == Store::zero;
    for (std::size_t other = 0; other < kept && !vanishes; ++other) {
      const bool cancels = sum[other] == negative(term) && is_short(term);
      const std::optional<Term> both = cancels ? std::nullopt : merged(sum[other], term);
      if (!cancels && !both) continue;
      term = both.value_or(term);
      vanishes = cancels || (*this)[term].value == Store::zero;
      sum[other] = sum[--kept];
      other = SIZE_MAX;  // The new term may merge with one that was passed.
    }
    if (!vanishes) sum[kept++] = term;
  }
  sum.resize(kept);
  std::ranges::sort(sum);
}

}  // namespace grundy::detail::search
