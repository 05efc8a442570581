#include "solve/value_search.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "solve/counting.hpp"

namespace grundy::detail {
namespace {

// A memo entry is one of these, or a value's id plus `first_value`.
constexpr std::uint32_t unvisited = 0;
constexpr std::uint32_t in_progress = 1;
constexpr std::uint32_t first_value = 2;

}  // namespace

ValueSearch::ValueSearch(Rules& rules, Store& store, bool shortcuts) : rules_(&rules), store_(&store), shortcuts_(shortcuts), turn_(store.budget()) {}

ValueId ValueSearch::value(Key key) {
  if (!shortcuts_) return value_part(key);
  Parts parts;
  rules_->split(key, parts, store_->budget());
  ValueId sum = Store::zero;
  for (std::size_t i = 0; i < parts.keys.size(); ++i) {
    const ValueId part = value_part(parts.keys[i]);
    sum = store_->add(sum, parts.is_negated(i) ? store_->negate(part) : part);
  }
  return sum;
}

ValueId ValueSearch::value_part(Key key) {
  for (; !frames_.empty(); pop()) memo_.set(frames_.back().key, unvisited);  // left by a search that failed
  if (memo_.get(key) < first_value) enter(key);
  while (!frames_.empty()) {
    std::size_t& next = frames_.back().next_part;
    while (next < parts_.size() && (parts_[next].entry >= first_value || (parts_[next].entry = memo_.get(parts_[next].key)) >= first_value)) ++next;
    if (next == parts_.size()) {
      finish();
    } else if (parts_[next].entry == in_progress) {
      decline_cycle(parts_[next].key);
    } else {
      enter(parts_[next].key);
    }
  }
  return memo_.get(key) - first_value;
}

void ValueSearch::enter(Key key) {
  Budget& budget = store_->budget();
  if (memo_.crowded()) memo_.grow(budget);
  budget.hold(memo_.size() + 1);
  const std::size_t first = parts_.size();
  frames_.push_back({key, first, options_.size(), first});
  memo_.set(key, in_progress);
  for (const Player player : both_players) {
    Parts& made = generated_[side_of(player)];
    if (shortcuts_) {
      rules_->expand_parts(key, player, turn_, made);
    } else {
      rules_->expand(key, player, turn_);
      made.keys = turn_.targets();
    }
    for (const Key part : made.keys) memo_.prefetch(part);
  }
  for (const Player player : both_players) {
    const Parts& made = generated_[side_of(player)];
    const auto before = static_cast<std::uint32_t>(parts_.size() - first);
    for (std::size_t i = 0; i < made.keys.size(); ++i) parts_.push_back({made.keys[i], memo_.get(made.keys[i]), made.is_negated(i)});
    for (const std::uint32_t end : made.ends) options_.push_back({before + end, player});
    for (std::uint32_t i = 0; made.ends.empty() && i < made.keys.size(); ++i) options_.push_back({before + i + 1, player});
  }
  budget.tick(4 * (parts_.size() - first) + 8);
}

void ValueSearch::finish() {
  const Frame& frame = frames_.back();
  for (ValueList& list : lists_) list.clear();
  const Part* first = parts_.data() + frame.first_part;
  const Part* part = first;
  for (const auto [end, player] : std::span(options_).subspan(frame.first_option)) {
    ValueId sum = Store::zero;
    for (; part < first + end; ++part) {
      const ValueId value = part->entry - first_value;
      sum = store_->add(sum, part->negated ? store_->negate(value) : value);
    }
    lists_[side_of(player)].push_back(sum);
  }
  memo_.set(frame.key, store_->make(lists_) + first_value);
  pop();
}

void ValueSearch::pop() {
  parts_.resize(frames_.back().first_part);
  options_.resize(frames_.back().first_option);
  frames_.pop_back();
}

void ValueSearch::decline_cycle(Key repeated) {
  std::vector<Key> cycle;
  for (auto frame = std::ranges::find(frames_, repeated, &Frame::key); frame != frames_.end(); ++frame) cycle.push_back(frame->key);
  decline("a game with a cycle has no canonical form, only an outcome; this one has {}", cycle_text(*rules_, cycle));
}

}  // namespace grundy::detail
