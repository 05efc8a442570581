// What a sweep comes to: a table, terms, or the points that pass a test.
#include <array>

#include <grundy/find.hpp>
#include <grundy/sweep.hpp>

#include "analysis/quantities.hpp"
#include "core/text.hpp"
#include "sweep/access.hpp"

namespace grundy {

using namespace detail;

namespace {

/// A graph file's nodes get every quantity that says who wins and how; other lists get one.
std::vector<const Quantity*> columns_for(const Solver& solver, const Sweep& sweep, const Position& first,
                                         std::string_view name) {
  std::vector<const Quantity*> columns;
  const bool lists_nodes =
      name.empty() && sweep.variables().empty() && !sweep.has_blanks() && !objective_of(first);
  for (const Quantity& each : all_quantities()) {
    if (lists_nodes && each.rates_moves && is_usually_shown(each, solver, first)) columns.push_back(&each);
  }
  return columns.empty() ? std::vector{&named_or_natural(name, solver, first)} : columns;
}

}  // namespace

SweepTable sweep_table(Analysis& analysis, const Sweep& sweep, std::string_view quantity) {
  Solver& solver = Solver::of(analysis);
  SweepTable table{sweep.title(), sweep.variables(), sweep.variables().empty() || sweep.has_blanks()};
  std::vector<const Quantity*> columns;
  sweep.each([&](const Sweep::Point& point) {
    const Position position = solver.adapt(point.position);
    if (columns.empty()) columns = columns_for(solver, sweep, position, quantity);
    SweepTable::Row& row =
        table.rows.emplace_back(point.values, table.lists_positions ? position.text() : "");
    for (const Quantity* column : columns) {
      try {
        row.cells.emplace_back(ask(*column, solver, position, solver.settings().digits));
      } catch (const Inapplicable&) {
        if (columns.size() == 1) throw;
        row.cells.emplace_back();
      }
    }
    return true;
  });
  if (table.rows.empty()) refuse("the ranges are empty");
  remark_on_idle_settings(columns, solver);
  for (const Quantity* column : columns) table.quantities.emplace_back(column->name);
  return table;
}

void each_term(Analysis& analysis, const Sweep& sweep, std::string_view quantity,
               const std::function<void(const SequenceTerm&)>& visit) {
  Solver& solver = Solver::of(analysis);
  const bool indexed = sweep.variables().size() == 1 && !sweep.has_blanks();
  const Quantity* row = nullptr;
  std::int64_t count = 0;
  sweep.each([&](const Sweep::Point& point) {
    const Position position = solver.adapt(point.position);
    if (++count == 1) {
      row = &named_or_natural(quantity, solver, position);
      remark_on_idle_settings({&row, 1}, solver);
    }
    visit({point, row->name, indexed ? point.values.front() : count,
           ask(*row, solver, position, solver.settings().digits)});
    return true;
  });
  if (count == 0) refuse("the ranges are empty");
}

FindResult find_positions(Analysis& analysis, const Sweep& sweep, const FindOptions& options) {
  const Formula test(options.where.value_or("0 == 0"), sweep);
  const Formula term(options.sum.value_or("0"), sweep);
  remark_on_tests(Solver::of(analysis),
                  std::array{&SweepAccess::expression(test), &SweepAccess::expression(term)},
                  options.sum.has_value());
  FindResult result;
  Rational total;
  sweep.each([&](const Sweep::Point& point) {
    if (!test.holds(analysis, point)) return true;
    ++result.count;
    if (options.sum) total += term.value(analysis, point);
    if (options.on_match) options.on_match(point);
    return true;
  });
  if (options.sum) result.sum = rounded(total, analysis.settings().digits);
  return result;
}

}  // namespace grundy
