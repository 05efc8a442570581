#include <algorithm>

#include <grundy/check.hpp>

#include "analysis/quantities.hpp"
#include "core/encoding.hpp"
#include "core/text.hpp"
#include "lang/comparison.hpp"
#include "sweep/plan.hpp"
#include "sweep/series.hpp"
#include "sweep/terms.hpp"

namespace grundy {

using namespace detail;

namespace {

std::string place_of(const Sweep& sweep, const Sweep::Point& point) {
  std::vector<std::string> values;
  values.reserve(point.values.size());
  for (std::size_t i = 0; i < point.values.size(); ++i)
    values.push_back(fmt::format("{} = {}", sweep.variables()[i],
                                 SweepPlan::of(sweep).ranges[i].variable.at(point.values[i]).text()));
  return fmt::format("position {}{}", point.position.text(),
                     values.empty() ? "" : " (" + joined(values, ", ") + ")");
}

CheckResult without_difference(std::uint64_t checked, std::string_view remark) {
  if (checked == 0) return {false, 0, fmt::format("Failed: nothing was compared{}.", remark)};
  return {true, checked,
          fmt::format("Passed: {} position{} checked{}.", checked, checked == 1 ? "" : "s", remark)};
}

TermReader* reader_for(std::string_view quantity) {
  return quantity == "genus" ? read_genus_term : read_term;
}

bool agree(const Datum& expected, const Datum& computed) {
  // Only as many places were computed as were asked for.
  const auto* decimal = computed.as<Datum::Decimal>();
  if (decimal != nullptr && expected.number())
    return rounded(*expected.number(), decimal->places).number() == decimal->rounded;
  // In a list of terms, `inf` is one value and not all the infinite ones.
  const auto exits_of = [](const Datum& datum) {
    return datum.as<GrundyValue>() == nullptr ? std::vector<std::uint64_t>() : datum.as<GrundyValue>()->exits;
  };
  try {
    return exits_of(expected) == exits_of(computed) && are_equal(expected, computed);
  } catch (const InputError&) {
    return false;
  }
}

/// A hint, if the expected term is the computed one rounded.
std::string rounding_hint(const Datum& expected, const Datum& computed) {
  const auto* decimal = expected.as<Datum::Decimal>();
  if (decimal == nullptr || !computed.number() ||
      rounded(*computed.number(), decimal->places).number() != decimal->rounded)
    return "";
  return fmt::format("\nThey agree when rounded to {}; --digits compares so.",
                     counted(decimal->places, "place"));
}

/// A small shift of index under which all the computed terms that have a partner agree with it.
std::optional<std::int64_t> matching_shift(const Terms& expected, const Terms& computed) {
  constexpr std::int64_t farthest = 20;
  for (std::int64_t step = 2; step <= 2 * farthest + 1; ++step) {
    const std::int64_t shift = step % 2 == 0 ? step / 2 : -(step / 2);
    std::size_t matches = 0;
    const bool all_agree = std::ranges::all_of(computed, [&](const auto& term) {
      std::int64_t index = 0;
      const auto partner =
          __builtin_add_overflow(term.first, shift, &index) ? expected.end() : expected.find(index);
      if (partner == expected.end()) return true;
      ++matches;
      return agree(partner->second, term.second);
    });
    if (all_agree && matches >= 3 && 2 * matches >= std::min(expected.size(), computed.size())) return shift;
  }
  return std::nullopt;
}

std::string place_of(const Sweep& sweep, const PendingTerm& term) {
  if (term.point != nullptr) return place_of(sweep, *term.point);
  return term.key ? "the total for " + term.key->text() : "the total";
}

std::string shift_hint(std::int64_t shift, const Sweep& sweep, const Selection& selection) {
  const std::vector<std::string>& variables = sweep.variables();
  const bool has_own_index = variables.size() == 1 && !selection.filters() && !selection.offset;
  const std::string name = has_own_index                             ? variables.front()
                           : std::ranges::count(variables, "k") == 0 ? "k"
                                                                     : "index";
  return fmt::format(
      "\nThe terms do match after a shift of index by {0}: the term computed for {1} is the one given for "
      "{1}{2:+}.",
      std::abs(shift), name, shift);
}

/// Whether `term` is a value of the only variable, in a check of which of those are kept.
bool was_passed_over(const Datum& term, const Sweep& sweep, std::string_view quantity,
                     const Selection& selection) {
  const std::vector<Range>& ranges = SweepPlan::of(sweep).ranges;
  if (!selection.filters() || selection.total != Selection::Total::none || ranges.size() != 1) return false;
  const Range& range = ranges.front();
  return trimmed(quantity) == range.variable.name && range.last && !range.step && term.number() &&
         *term.number() <= range.last->integer({});
}

/// `by_index`: the indices of `expected` are those of a b-file, not places in a list.
CheckResult compare(Analysis& analysis, const Sweep& sweep, const Terms& expected, bool by_index,
                    std::string_view quantity, const Selection& selection) {
  constexpr std::size_t terms_for_a_shift = 60;
  // The first difference decides. Later terms serve only for a hint, and only if they come at once.
  constexpr std::uint64_t work_for_a_shift = 200'000;
  Terms since_failure;
  std::optional<CheckResult> failure;
  std::uint64_t checked = 0;
  std::int64_t place = expected.empty() ? 0 : expected.begin()->first;
  bool sweep_is_longer = false;
  Digits places;
  Solver& solver = Solver::of(analysis);
  Measure measure(quantity, sweep, solver);
  const bool indices_rise =
      !by_index || std::ranges::all_of(SweepPlan::of(sweep).ranges,
                                       [](const Range& range) { return range.first && !range.step; });
  std::uint64_t work_limit = 0;
  const auto visit = [&](const PendingTerm& term) {
    const std::int64_t index = by_index && !term.is_counted ? term.index : place++;
    const auto wanted = expected.find(index);
    if (failure) {
      const std::uint64_t done = solver.budget().work_done();
      if (done >= work_limit) return false;
      const std::optional<Datum> answer = solver.budget().attempt(work_limit - done, term.value);
      if (answer) since_failure[index] = *answer;
      return answer && since_failure.size() < terms_for_a_shift + checked;
    }
    sweep_is_longer |= wanted == expected.end();
    if (wanted == expected.end())
      return !expected.empty() && (!indices_rise || index < expected.rbegin()->first);
    const Datum& answer = since_failure[index] = term.value();
    if (since_failure.size() > terms_for_a_shift) since_failure.erase(since_failure.begin());
    ++checked;
    if (const auto* decimal = answer.as<Datum::Decimal>()) places = decimal->places;
    if (agree(wanted->second, answer)) return true;
    failure = {false, checked,
               fmt::format("Failed at {}:\n  expected  {}\n  computed  {}{}", place_of(sweep, term),
                           wanted->second.text(), answer.text(), rounding_hint(wanted->second, answer))};
    work_limit = solver.budget().work_done() + work_for_a_shift;
    return true;
  };
  try {
    walk_terms(solver, sweep, {&measure, 1}, selection, visit);
  } catch (const Error&) {
    if (!failure) throw;
  }
  if (failure) {
    if (const auto shift = matching_shift(expected, since_failure))
      failure->message += shift_hint(*shift, sweep, selection);
    return *failure;
  }
  if (const auto next = expected.find(place);
      checked > 0 && next != expected.end() && was_passed_over(next->second, sweep, quantity, selection))
    return {false, checked,
            fmt::format("Failed: the next given term, {}, is in the range but is not kept.",
                        next->second.text())};
  std::string remark = places ? ", to " + counted(*places, "decimal place") : "";
  if (sweep_is_longer) remark += "; no terms were given for the rest of the range";
  if (checked < expected.size())
    remark += fmt::format("; the range leaves out {}", counted(expected.size() - checked, "given term"));
  return without_difference(checked, remark);
}

/// The two sides of a comparison that failed, or else the quantities in the claim.
std::string reasons(const Expression& claim, const Sweep::Point& point, const Scope& scope) {
  std::string text;
  if (!claim.root().is_comparison()) {
    for (const Quantity* quantity : quantities_in(claim.root()))
      text += fmt::format("\n  {} is {}", quantity->name, scope.ask(*quantity).text());
    return text;
  }
  for (const Syntax& side : claim.root().parts) {
    const bool is_computed = !quantities_in(side).empty() || looks_at_moves(side);
    text += fmt::format("\n  {}  {}", is_computed ? "computed" : "expected",
                        claim.evaluate(side, {point.values, &scope}).text());
    if (uses_variables(side) || is_computed)
      text += fmt::format("  ({})", trimmed(side.span.in(claim.source())));
  }
  return text;
}

}  // namespace

CheckResult check_claim(Analysis& analysis, const Sweep& sweep, std::string_view test,
                        const Selection& selection) {
  if (selection.total != Selection::Total::none || selection.by || selection.offset)
    refuse("a claim is checked position by position; totals and offsets go with `terms` or `against`");
  Solver& solver = Solver::of(analysis);
  Measure claim(test, sweep, solver);
  const Expression expression = SweepPlan::of(sweep).expression(test);
  std::uint64_t checked = 0;
  std::string failure;
  walk_terms(solver, sweep, {&claim, 1}, selection, [&](const PendingTerm& term) {
    ++checked;
    if (expression.holds({term.point->values, term.scope})) return true;
    failure = fmt::format("Failed at {}:{}", place_of(sweep, *term.point),
                          reasons(expression, *term.point, *term.scope));
    return false;
  });
  return failure.empty() ? without_difference(checked, "") : CheckResult{false, checked, failure};
}

CheckResult check_terms(Analysis& analysis, const Sweep& sweep, std::string_view terms,
                        std::string_view quantity, const Selection& selection) {
  if (selection.offset)
    refuse("a list of terms has no indices, so leave out `offset`, and begin the range at the first term");
  return compare(analysis, sweep, read_pasted_terms(terms, reader_for(quantity)), false, quantity, selection);
}

CheckResult check_b_file(Analysis& analysis, const Sweep& sweep, const std::string& path,
                         std::string_view quantity, const Selection& selection) {
  return compare(analysis, sweep,
                 read_b_file(read_text(path, Solver::of(analysis).budget()), path,
                             Solver::of(analysis).budget(), reader_for(quantity)),
                 true, quantity, selection);
}

}  // namespace grundy
