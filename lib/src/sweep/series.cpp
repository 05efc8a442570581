#include "sweep/series.hpp"

#include <algorithm>
#include <map>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "sweep/access.hpp"
#include "sweep/look_ahead.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {
namespace {

using Total = Selection::Total;

std::optional<Expression> parsed_over(const Sweep& sweep, const std::optional<std::string>& text) {
  return text ? std::optional(SweepAccess::expression_over(sweep, *text)) : std::nullopt;
}

/// The total of the values with one key.
class Group {
 public:
  explicit Group(std::optional<Datum> key) : key_(std::move(key)) {}

  void add(Total total, const Datum& value) {
    if (total == Total::distinct) {
      texts_.insert(value.text());
      return;
    }
    const std::optional<Rational> number = value.number();
    if (!number) refuse("a sum, a least or a greatest value needs numbers, but one is {}", value.text(80));
    if (total == Total::count || total == Total::sum) {
      number_ = number_.value_or(0) + *number;
    } else if (!number_ || (*number < *number_) == (total == Total::min)) {
      number_ = number;
    }
  }

  [[nodiscard]] const std::optional<Datum>& key() const { return key_; }
  /// Nothing for the least or greatest of no values.
  [[nodiscard]] std::optional<Rational> result(Total total) const {
    if (total == Total::distinct) return texts_.size();
    return total == Total::min || total == Total::max ? number_ : number_.value_or(0);
  }

 private:
  std::optional<Datum> key_;
  std::optional<Rational> number_;
  std::set<std::string> texts_;
};

/// Numbers come first, rising, and then all else by its text.
using GroupOrder = std::tuple<bool, Rational, std::string>;

std::map<GroupOrder, Group> fill_groups(Solver& solver, const Sweep& sweep, Measure& measure,
                                        const Selection& selection, PointFilter& filter) {
  const std::optional<Expression> by = parsed_over(sweep, selection.by);
  std::map<GroupOrder, Group> groups;
  const auto group_of = [&](const Datum& key) -> Group& {
    const std::optional<Rational> number = key.number();
    return groups.try_emplace({!number, number.value_or(0), number ? "" : key.text()}, key).first->second;
  };
  if (!by) groups.try_emplace({}, std::nullopt);
  // Each value of a range's variable has a group, even if nothing falls into it.
  const auto variable = static_cast<std::size_t>(
      std::ranges::find(sweep.variables(), trimmed(selection.by.value_or(""))) - sweep.variables().begin());
  const auto open_group = [&](std::span<const std::int64_t> values) {
    if (variable < values.size()) group_of(Rational(values[variable]));
  };
  const auto add = [&](const Sweep::Point& point) {
    const Scope scope = scope_at(solver, sweep, point);
    open_group(point.values);
    if (!filter.keeps(point, scope)) return true;
    Group& group = by ? group_of(by->evaluate(point.values, &scope)) : groups.begin()->second;
    group.add(selection.total,
              selection.total == Total::count ? Rational(1) : measure.exact_at(point, scope));
    return true;
  };
  each_looking_ahead(solver, sweep, add, open_group);
  return groups;
}

void walk_totals(Solver& solver, const Sweep& sweep, Measure& measure, const Selection& selection,
                 PointFilter& filter, const std::function<bool(const PendingTerm&)>& visit) {
  const bool rounds = selection.total != Total::count && selection.total != Total::distinct;
  filter.remark_on_idle_settings(solver, measure.expression(), rounds);
  const std::map<GroupOrder, Group> groups = fill_groups(solver, sweep, measure, selection, filter);
  const auto whole_key = [](const auto& entry) {
    const std::optional<Datum>& key = entry.second.key();
    return key && key->number() ? key->number()->to_int64() : std::nullopt;
  };
  const bool keys_index = !selection.offset && std::ranges::all_of(groups, [&](const auto& entry) {
    return whole_key(entry).has_value();
  });
  std::int64_t index = selection.offset.value_or(1);
  for (const auto& entry : groups) {
    const std::optional<Rational> result = entry.second.result(selection.total);
    if (!result && !selection.by) refuse("no position is kept, so there is no least or greatest value");
    if (!result) continue;
    const std::function<Datum()> value = [&] {
      return rounds ? rounded_if_number(*result, solver) : *result;
    };
    if (!visit({nullptr, entry.second.key(), keys_index ? *whole_key(entry) : index++,
                !keys_index && !selection.offset, value}))
      return;
  }
}

}  // namespace

PointFilter::PointFilter(const Sweep& sweep, const Selection& selection)
    : where_(parsed_over(sweep, selection.where)),
      first_(parsed_over(sweep, selection.first)),
      records_(parsed_over(sweep, selection.records)) {
  if (where_) where_->require_test();
}

bool PointFilter::keeps(const Sweep::Point& point, const Scope& scope) {
  if (where_ && where_->number(point.values, &scope) != 1) return false;
  if (first_ && !seen_.insert(first_->evaluate(point.values, &scope).text()).second) return false;
  if (!records_) return true;
  const Rational value = records_->number(point.values, &scope);
  if (value <= record_) return false;
  record_ = value;
  return true;
}

void PointFilter::remark_on_idle_settings(Solver& solver, const Expression* other, bool rounds) const {
  bool looks_at_moves = false;
  for (const Expression* expression :
       {where_ ? &*where_ : nullptr, first_ ? &*first_ : nullptr, records_ ? &*records_ : nullptr, other}) {
    if (expression != nullptr)
      looks_at_moves |=
          expression->looks_at_moves() || std::ranges::any_of(expression->quantities(), &Quantity::uses_roll);
  }
  if (looks_at_moves) return;
  if (!solver.settings().roll.empty())
    solver.remark_once("`roll` has no effect here: only moves are for one roll");
  if (solver.settings().digits && !rounds)
    solver.remark_once("`digits` has no effect on a test, which is exact");
}

void walk_terms(Solver& solver, const Sweep& sweep, Measure& measure, const Selection& selection,
                const std::function<bool(const PendingTerm&)>& visit) {
  const BudgetScope arithmetic(solver.budget());
  SweepAccess::ask_only_about_games(sweep, measure.is_about_game());
  const Finally restore([&] { SweepAccess::ask_only_about_games(sweep, false); });
  PointFilter filter(sweep, selection);
  if (selection.total != Total::none) return walk_totals(solver, sweep, measure, selection, filter, visit);
  if (selection.by) refuse("`by` needs something to total: `count`, `sum`, `min`, `max` or `distinct`");
  if (measure.expression() != nullptr) filter.remark_on_idle_settings(solver, measure.expression(), true);
  const bool variable_indexes =
      sweep.variables().size() == 1 && !sweep.has_blanks() && !selection.filters() && !selection.offset;
  std::int64_t index = selection.offset.value_or(1);
  each_looking_ahead(solver, sweep, [&](const Sweep::Point& point) {
    const Scope scope = scope_at(solver, sweep, point);
    if (!filter.keeps(point, scope)) return true;
    const std::function<Datum()> value = [&] { return measure.at(point, scope); };
    return visit({&point, std::nullopt, variable_indexes ? point.values.front() : index++,
                  !variable_indexes && !selection.offset, value});
  });
}

}  // namespace grundy::detail
