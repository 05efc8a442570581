#include "kernels/heaps/period.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "kernels/heaps/heap_table.hpp"
#include "numbers/repetition.hpp"

namespace grundy {

using namespace detail;

namespace {

std::optional<PeriodReport::Pattern> observe(std::span<const HeapValue> values) {
  constexpr std::size_t most_examined = 4'000'000;
  const std::size_t skipped = values.size() - std::min(values.size(), most_examined);
  const auto step = [&](std::size_t at) { return values[skipped + at + 1] - values[skipped + at]; };
  const auto found = observe_repetition(values.size() - skipped - 1,
                                        [&](std::size_t i, std::size_t j) { return step(i) == step(j); });
  if (!found) return std::nullopt;
  std::size_t start = skipped + found->start;
  const int saltus = values[start + found->period] - values[start];
  while (start > 0 && values[start - 1 + found->period] - values[start - 1] == saltus) --start;
  if (saltus < 0) return std::nullopt;
  return PeriodReport::Pattern{found->period, start, static_cast<std::uint64_t>(saltus)};
}

std::string proof_of(const HeapRule& rule, const ProvedPeriod& period) {
  const bool splits = rule.can_split();
  const std::string_view theorem = !splits                         ? "a move looks back only so far"
                                   : HeapTable::is_tuned_for(rule) ? "the Guy-Smith theorem"
                                                                   : "the Guy-Smith argument for three heaps";
  return fmt::format("{}: it is enough that the pattern holds up to heap {}", theorem,
                     period.heaps_needed - 1);
}

}  // namespace

PeriodReport find_period(const Game& game, std::optional<std::uint64_t> last_heap, const Limits& limits) {
  Budget budget(limits);
  return period_of(*Access::family(game)->usual(), last_heap, budget);
}

PeriodReport detail::period_of(const Rules& rules, std::optional<std::uint64_t> last_heap, Budget& budget) {
  const auto* rule = dynamic_cast<const HeapRule*>(rules.kernel_hint());
  if (rule == nullptr)
    decline(
        "a period is proved only for the built-in heap games, not {}; a sequence with `guess` observes one "
        "in any game",
        rules.name());
  HeapTable table(*rule, budget);
  const bool has_formula = rule->kind == HeapRule::Kind::nim || rule->kind == HeapRule::Kind::lasker;
  constexpr std::uint64_t usual_heaps = std::uint64_t{1} << 25U;
  const std::uint64_t usual_work = HeapTable::is_tuned_for(*rule) ? 600'000'000 : 40'000'000;
  std::uint64_t count = last_heap ? *last_heap + 1 : std::min(usual_heaps, budget.limits().max_positions);
  if (has_formula) count = 100;
  table.seek_period(count, last_heap ? UINT64_MAX : usual_work);

  count = std::min<std::uint64_t>(count, table.values().size());
  PeriodReport report{.game = rules.name()};
  if (const auto period = table.period_within(count)) {
    report.pattern = {period->period, period->preperiod, 0};
    report.proof = proof_of(*rule, *period);
    count = period->heaps_needed;
  } else {
    report.pattern = observe(table.values().first(count));
    if (has_formula)
      report.proof =
          rule->kind == HeapRule::Kind::nim ? "Bouton's theorem" : "Sprague's solution of the game";
  }
  const std::span<const HeapValue> values = table.values().first(count);
  report.heaps = count;
  report.largest_at = static_cast<std::uint64_t>(std::ranges::max_element(values) - values.begin());
  report.largest_value = values[report.largest_at];
  report.rare_heaps = table.rare_heaps_within(count);
  return report;
}

}  // namespace grundy
