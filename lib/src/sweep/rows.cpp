// What a sweep comes to: a table, terms, or the points that pass a test.

#include <grundy/find.hpp>
#include <grundy/sweep.hpp>

#include "analysis/quantities.hpp"
#include "core/text.hpp"
#include "sweep/look_ahead.hpp"
#include "sweep/series.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using namespace detail;

namespace {

/// A graph file's nodes get every quantity that says who wins and how; other lists get one.
std::vector<std::string_view> columns_of_nodes(Solver& solver, const Position& first) {
  std::vector<std::string_view> names;
  for (const Quantity& each : all_quantities()) {
    if (!objective_of(first) && each.rates_moves && is_usually_shown(each, solver, first))
      names.push_back(each.name);
  }
  return names;
}

}  // namespace

SweepTable sweep_table(Analysis& analysis, const Sweep& sweep, std::string_view quantity) {
  Solver& solver = Solver::of(analysis);
  SweepTable table{sweep.title(), sweep.variables(), sweep.variables().empty() || sweep.has_blanks()};
  Measure measure(quantity, sweep, solver);
  std::vector<std::string_view> columns;
  walk_terms(solver, sweep, measure, {}, [&](const PendingTerm& term) {
    const Position& position = term.point->position;
    if (table.rows.empty() && quantity.empty() && sweep.variables().empty() && !sweep.has_blanks())
      columns = columns_of_nodes(solver, solver.adapt(position));
    SweepTable::Row& row =
        table.rows.emplace_back(term.point->values, table.lists_positions ? position.text() : "");
    if (columns.empty()) row.cells.emplace_back(term.value());
    for (const std::string_view column : columns) {
      try {
        row.cells.emplace_back(analysis.evaluate(position, column));
      } catch (const Inapplicable&) {
        if (columns.size() == 1) throw;
        row.cells.emplace_back();
      }
    }
    return true;
  });
  if (table.rows.empty()) refuse("the ranges are empty");
  if (columns.empty()) columns = {measure.name()};
  table.quantities.assign(columns.begin(), columns.end());
  return table;
}

void each_term(Analysis& analysis, const Sweep& sweep, std::string_view quantity, const Selection& selection,
               const std::function<void(const SequenceTerm&)>& visit) {
  Measure measure(quantity, sweep, Solver::of(analysis));
  bool is_empty = true;
  walk_terms(Solver::of(analysis), sweep, measure, selection, [&](const PendingTerm& term) {
    Datum value = term.value();
    visit({term.point, term.key,
           selection.total == Selection::Total::count ? "count" : std::string_view(measure.name()),
           term.index, std::move(value)});
    is_empty = false;
    return true;
  });
  if (is_empty)
    refuse("{}", selection.filters() ? "no position is kept, so there is no term" : "the ranges are empty");
}

void find_positions(Analysis& analysis, const Sweep& sweep, const Selection& selection,
                    const std::function<void(const Sweep::Point&)>& visit) {
  Solver& solver = Solver::of(analysis);
  const BudgetScope arithmetic(solver.budget());
  PointFilter filter(sweep, selection);
  filter.remark_on_idle_settings(solver, nullptr, false);
  each_looking_ahead(solver, sweep, [&](const Sweep::Point& point) {
    if (filter.keeps(point, scope_at(solver, sweep, point))) visit(point);
    return true;
  });
}

}  // namespace grundy
