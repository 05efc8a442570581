#include "solve/loopy_values.hpp"

#include "values/loopy/arithmetic.hpp"
#include "values/loopy/sides.hpp"

namespace grundy::detail {

bool LoopyValues::knows(Key key) const {
  const std::uint32_t entry = numbers_.get(shortcuts_ ? rules_.canonical(key, forms_.budget()) : key);
  return entry != 0 && entry <= values_.size();
}

loopy::Sided LoopyValues::value(Key key) {
  if (!shortcuts_) return value_of_part(key);
  if (knows(key)) return value_of_part(rules_.canonical(key, forms_.budget()));
  Parts parts;
  rules_.split(key, parts, forms_.budget());
  loopy::Sided total;
  for (std::size_t at = 0; at < parts.keys.size(); ++at) {
    const loopy::Sided part = value_of_part(parts.keys[at]);
    total = loopy::sum(forms_, total, parts.is_negated(at) ? loopy::negative(forms_, part) : part);
  }
  return total;
}

std::uint32_t LoopyValues::number_of(Key key) {
  if (const std::uint32_t entry = numbers_.get(key); entry != 0) return entry - 1;
  const std::size_t number = values_.size() + unfinished_.size();
  if (number >= loopy::draft_flag)
    throw LimitError(LimitError::Cause::size, "a value search holds at most 2^30 positions");
  forms_.budget().hold(number + 1);
  if (numbers_.crowded()) numbers_.grow(forms_.budget());
  unfinished_.push_back(key);
  numbers_.set(key, static_cast<std::uint32_t>(number + 1));
  return static_cast<std::uint32_t>(number);
}

void LoopyValues::forget_unfinished() {
  for (const Key key : std::exchange(unfinished_, {})) numbers_.set(key, 0);
}

loopy::Sided LoopyValues::value_of_part(Key key) {
  forget_unfinished();  // left by a search that failed
  Budget& budget = forms_.budget();
  const std::uint32_t root = number_of(key);
  loopy::Draft graph;
  std::vector<loopy::Sided> exits;
  Turn turn(budget);
  while (graph.size() < unfinished_.size()) {
    const Key from = unfinished_[graph.size()];
    OptionLists& options = graph.emplace_back();
    for (const Player player : both_players) {
      rules_.expand(from, player, turn);
      budget.tick(4 + 2 * turn.targets().size());
      options[side_of(player)].reserve(turn.targets().size());
      for (const Key target : turn.targets()) {
        const std::uint32_t number = number_of(shortcuts_ ? rules_.canonical(target, budget) : target);
        const bool is_exit = number < values_.size();
        options[side_of(player)].push_back(is_exit ? static_cast<loopy::Node>(exits.size())
                                                   : loopy::draft_vertex(number - values_.size()));
        if (is_exit) exits.push_back(values_[number]);
      }
    }
  }
  const std::vector<loopy::Sided> found = loopy::values_of(forms_, std::move(graph), exits);
  values_.insert(values_.end(), found.begin(), found.end());
  unfinished_.clear();
  return values_[root];
}

}  // namespace grundy::detail
