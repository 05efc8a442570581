#include "kernels/heaps/misere_sums.hpp"

#include <algorithm>

#include "rules/transforms/sum.hpp"
#include "solve/part_walk.hpp"

namespace grundy::detail {

MisereSums::MisereSums(Budget& budget, std::size_t most_elements)
    : budget_(budget), quotient_(*this, budget, most_elements) {}

misere::PartOptions MisereSums::options(misere::Part part) {
  const Origin& origin = origins_[part];
  misere::PartOptions options = origin.options;
  if (origin.heaps != nullptr) {
    origin.heaps->rule.each_option(
        static_cast<std::int64_t>(origin.size_or_key), [&](std::span<const std::int64_t> left) {
          for (const std::int64_t heap : left)
            options.parts.push_back(origin.heaps->parts[static_cast<std::size_t>(heap)]);
          options.end_option();
        });
  }
  budget_.tick(2 + options.parts.size() / 4);
  return options;
}

bool MisereSums::add(Origin origin) {
  origins_.resize(quotient_.part_count());  // The last one may have been abandoned.
  origins_.push_back(std::move(origin));
  budget_.hold(origins_.size());
  return quotient_.add_part();
}

MisereSums::HeapGame& MisereSums::heap_game(const HeapRule& rule) {
  const auto known = std::ranges::find_if(heap_games_, [&](const HeapGame& game) {
    return game.rule.kind == rule.kind && game.rule.takes == rule.takes && game.rule.digits == rule.digits;
  });
  return known != heap_games_.end() ? *known : heap_games_.emplace_back(HeapGame{.rule = rule});
}

/// The periodicity theorem of Plambeck and Siegel. If a move takes at most t and leaves at most s heaps, and
/// the elements repeat from heap n0 > 0 through the first s (n0 + p) + t heaps, then each later heap has
/// options with the same elements as the heap p before it, and so plays like that one in every sum.
void MisereSums::seek_pattern(HeapGame& game) {
  const std::size_t count = game.parts.size();
  game.pattern.reset();
  game.order_checked = monoid().order();
  game.next_check = count + 1 + count / 256;
  const std::size_t most_taken = game.rule.most_taken().value_or(count);
  if (most_taken >= count) return;
  const auto element = [&](std::size_t heap) { return monoid().images[game.parts[heap]]; };
  const std::size_t room = (count - most_taken) / game.rule.most_heaps_left();
  for (std::size_t period = 1; period < room && !game.pattern; ++period) {
    std::size_t start = count - period;
    while (start > 0 && element(start - 1) == element(start - 1 + period)) --start;
    if (start + period <= room) game.pattern = {period, start};
    budget_.tick((count - period - start + 15) / 16);
  }
}

std::optional<MisereSums::Pattern> MisereSums::pattern_of(const HeapRule& rule) {
  HeapGame& game = heap_game(rule);
  if (!game.pattern || game.order_checked != monoid().order()) seek_pattern(game);
  return game.pattern;
}

bool MisereSums::cover(const HeapRule& rule, std::uint64_t heap) {
  HeapGame& game = heap_game(rule);
  while (heap >= game.parts.size()) {
    if (game.order_checked != monoid().order() || (!game.pattern && game.parts.size() >= game.next_check))
      seek_pattern(game);
    if (game.pattern) return true;
    game.is_stuck = game.is_stuck || !add({.heaps = &game, .size_or_key = game.parts.size()});
    if (game.is_stuck) return false;
    game.parts.push_back(quotient_.part_count() - 1);
  }
  return true;
}

bool MisereSums::add_listed(Rules& rules, Key key, const Parts& options) {
  Origin origin{.rules = &rules, .size_or_key = key};
  for (const Key part : options.keys) origin.options.parts.push_back(listed_.at({&rules, part}));
  for (std::size_t option = 1; option <= options.option_count(); ++option)
    origin.options.ends.push_back(static_cast<std::uint32_t>(options.start_of(option)));
  is_listing_stuck_ = is_listing_stuck_ || !add(std::move(origin));
  if (!is_listing_stuck_) listed_[{&rules, key}] = quotient_.part_count() - 1;
  return !is_listing_stuck_;
}

bool MisereSums::cover_summand(const Position& summand) {
  Rules& rules = rules_of(summand);
  if (const HeapRule* rule = heap_rule_of(rules))
    return cover(*rule, static_cast<std::uint64_t>(std::ranges::max(heap_sizes_of(summand))));
  const PartWalk walk(rules, budget_, true);
  const auto is_known = [&](Key part) { return listed_.contains({&rules, part}); };
  const auto finish = [&](Key part, const Parts& options) { return add_listed(rules, part, options); };
  return std::ranges::all_of(walk.parts_of(Access::key(summand)), [&](Key part) {
    return is_known(part) || (!is_listing_stuck_ && walk.visit(part, is_known, finish));
  });
}

/// A monoid that one summand enlarges may have lost the pattern of another.
bool MisereSums::cover(const Position& position) {
  const std::vector<Position> summands = summands_of(position);
  for (std::size_t order = 0; std::exchange(order, monoid().order()) != monoid().order();) {
    if (!std::ranges::all_of(summands, [&](const Position& summand) { return cover_summand(summand); }))
      return false;
  }
  return true;
}

std::optional<std::uint64_t> MisereSums::misere_grundy(const Position& position) {
  const HeapRule nim;
  for (std::uint64_t size = 0; cover(nim, size) && cover(position); ++size) {
    if (monoid().is_p[monoid().times(element_of(position), element_of(nim, size))]) return size;
  }
  return std::nullopt;
}

MisereSums::Element MisereSums::element_of(const HeapRule& rule, std::uint64_t heap) {
  const HeapGame& game = heap_game(rule);
  if (heap >= game.parts.size()) {
    const auto [period, preperiod] = game.pattern.value();
    heap = preperiod + (heap - preperiod) % period;
  }
  return monoid().images[game.parts[heap]];
}

std::vector<MisereSums::Factor> MisereSums::factors_of(const Position& position) {
  std::vector<Factor> factors;
  for (const Position& summand : summands_of(position)) {
    Rules& rules = rules_of(summand);
    const HeapRule* rule = heap_rule_of(rules);
    for (const Key key : PartWalk(rules, budget_, true).parts_of(Access::key(summand))) {
      const Position part = sibling(summand, key);
      factors.push_back(
          {part, rule != nullptr ? element_of(*rule, static_cast<std::uint64_t>(heap_sizes_of(part).front()))
                                 : monoid().images[listed_.at({&rules, key})]});
    }
  }
  budget_.tick(1 + factors.size());
  return factors;
}

MisereSums::Element MisereSums::element_of(const Position& position) {
  Element product = 0;
  for (const Factor& factor : factors_of(position)) product = monoid().times(product, factor.element);
  return product;
}

std::vector<Position> MisereSums::some_winning_options(const Position& position) {
  constexpr std::size_t enough = 12;
  const std::vector<Position> summands = summands_of(position);
  std::vector<Position> options;
  for (std::size_t place = 0; place < summands.size(); ++place) {
    const HeapRule* rule = heap_rule_of(rules_of(summands[place]));
    const Fields heaps = rule == nullptr ? Fields() : heap_sizes_of(summands[place]);
    for (std::size_t index = 0; index < heaps.size(); ++index) {
      const auto after = [&](std::span<const std::int64_t> left) {
        Fields fields;
        rule->replace(heaps, index, left, fields);
        return with_summand(position, place,
                            sibling(summands[place], rules_of(summands[place]).packer().pack(fields)));
      };
      const Element others = element_of(after({}));
      const auto consider = [&](std::span<const std::int64_t> left) {
        budget_.tick();
        Element product = others;
        for (const std::int64_t heap : left)
          product = monoid().times(product, element_of(*rule, static_cast<std::uint64_t>(heap)));
        if (monoid().is_p[product] && options.size() < enough) options.push_back(after(left));
      };
      // Past a proved period, larger splits only repeat the elements of smaller ones.
      if (options.size() < enough)
        rule->each_option(heaps[index], consider, std::ssize(heap_game(*rule).parts));
    }
  }
  return options;
}

std::string MisereSums::name_of(misere::Part part) const {
  const Origin& origin = origins_[part];
  return origin.heaps != nullptr ? std::to_string(origin.size_or_key)
                                 : origin.rules->print(origin.size_or_key);
}

}  // namespace grundy::detail
