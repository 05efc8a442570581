#include <algorithm>
#include <map>

#include <grundy/chart.hpp>
#include <grundy/tabulate.hpp>

#include "analysis/quantities.hpp"
#include "core/columns.hpp"
#include "core/escape.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "draw/grid.hpp"

namespace grundy {

using namespace detail;

namespace {

bool is_grid(const Sweep& sweep) { return sweep.variables().size() == 2 && !sweep.has_blanks(); }

Grid fill_grid(Analysis& analysis, const Sweep& sweep, std::string_view quantity) {
  Grid grid{sweep.title(), std::string(quantity), sweep.variables().front(), sweep.variables().back()};
  sweep.each([&](const Sweep::Point& point) {
    if (grid.quantity.empty()) grid.quantity = natural_quantity(analysis, point.position);
    grid.cells.push_back(
        {point.values.front(), point.values.back(), analysis.ask(point.position, grid.quantity)});
    return true;
  });
  if (grid.cells.empty()) refuse("the ranges are empty");
  return grid;
}

std::vector<Row> rows_of(const Grid& grid) {
  std::map<std::int64_t, std::size_t> places;
  for (const Grid::Cell& cell : grid.cells) places[cell.column];
  std::vector<Row> rows{{grid.row_name + "\\" + grid.column_name}};
  for (auto& [column, place] : places) place = rows[0].size(), rows[0].push_back(std::to_string(column));
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    const auto& [row, column, answer] = grid.cells[i];
    if (i == 0 || row != grid.cells[i - 1].row)
      rows.emplace_back(places.size() + 1).front() = std::to_string(row);
    rows.back()[places[column]] = answer.text;
  }
  return rows;
}

/// A graph file's nodes get every quantity that says who wins and how; other lists get one.
std::vector<const Quantity*> columns_for(Solver& solver, const Sweep& sweep, const Position& first,
                                         std::string_view quantity) {
  if (!quantity.empty()) return {&find_quantity(quantity)};
  if (!sweep.variables().empty() || sweep.has_blanks() || objective_of(first))
    return {&natural_quantity(solver, first)};
  std::vector<const Quantity*> columns;
  for (const Quantity& each : all_quantities()) {
    if (each.rates_moves && (each.name != "value" || features_of(first).partizan) &&
        applies(each, solver, first))
      columns.push_back(&each);
  }
  return columns.empty() ? std::vector{&natural_quantity(solver, first)} : columns;
}

std::vector<Row> list_rows(Analysis& analysis, const Sweep& sweep, std::string_view quantity) {
  Solver& solver = Solver::of(analysis);
  std::vector<Row> rows;
  std::vector<const Quantity*> columns;
  const bool shows_position = sweep.variables().empty() || sweep.has_blanks();
  sweep.each([&](const Sweep::Point& point) {
    if (rows.empty()) {
      columns = columns_for(solver, sweep, point.position, quantity);
      Row& header = rows.emplace_back(sweep.variables());
      if (shows_position) header.emplace_back("position");
      for (const Quantity* column : columns) header.emplace_back(column->name);
    }
    Row& row = rows.emplace_back();
    for (const std::int64_t value : point.values) row.push_back(std::to_string(value));
    if (shows_position) row.push_back(point.position.text());
    for (const Quantity* column : columns) {
      try {
        row.push_back(ask(*column, solver, point.position, solver.settings().digits).text);
      } catch (const Inapplicable&) {
        if (columns.size() == 1) throw;
        row.emplace_back();
      }
    }
    return true;
  });
  if (rows.empty()) refuse("the ranges are empty");
  return rows;
}

std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped.append(std::string_view("\\`*_[]<>|&~$").find(c) == std::string_view::npos ? "" : "\\") += c;
  return escaped;
}

std::string written(std::vector<Row> rows, TableFormat format, bool is_grid) {
  if (format != TableFormat::csv &&
      format != TableFormat::json) {  // Only those can hold a line end in a cell.
    for (Row& row : rows) {
      for (std::string& cell : row) cell = replaced(cell, "\n", "; ");
    }
  }
  std::vector<std::string> lines;
  const auto join_rows = [&](std::string (*escape)(std::string_view), std::string_view open,
                             std::string_view gap, std::string_view close) {
    for (Row& row : rows) {
      for (std::string& cell : row) cell = escape(cell);
      lines.push_back(fmt::format("{}{}{}", open, joined(row, gap), close));
    }
  };
  const std::size_t width = rows.front().size();
  switch (format) {
    case TableFormat::csv: join_rows(csv_field, "", ",", ""); break;
    case TableFormat::json:
      join_rows(json_string, "  [", ", ", "]");
      return "[\n" + joined(lines, ",\n") + "\n]\n";
    case TableFormat::markdown:
      join_rows(markdown_escaped, "| ", " | ", " |");
      lines.insert(lines.begin() + 1, "|" + joined(Row(width, is_grid ? "--:" : "---"), "|") + "|");
      break;
    case TableFormat::latex:
      join_rows(latex_escaped, "", " & ", " \\\\");
      lines.insert(lines.begin() + 1, "\\hline");
      return fmt::format("\\begin{{tabular}}{{r|{}}}\n{}\n\\end{{tabular}}\n", std::string(width - 1, 'r'),
                         joined(lines, "\n"));
    case TableFormat::text:
      for (Row& row : rows) row.front() += is_grid ? " |" : "";
      return in_columns(rows, "", is_grid);
  }
  return joined(lines, "\n") + "\n";
}

Chart scatter_plot(const Grid& grid) {
  Chart chart{.title = grid.title, .x_label = grid.row_name, .y_label = grid.quantity, .series = {{}}};
  const bool by_name = std::ranges::any_of(
      grid.cells, [](const Grid::Cell& cell) { return !cell.answer.number && cell.answer.text != "inf"; });
  std::map<std::string, std::size_t> levels;
  for (const auto& [index, same_index, answer] : grid.cells) {
    if (by_name && levels.emplace(answer.text, levels.size()).second) chart.y_names.push_back(answer.text);
    if (by_name || answer.number) {
      chart.series[0].points.emplace_back(
          index, by_name ? static_cast<double>(levels[answer.text]) : answer.number.value_or(0).to_double());
    }
  }
  if (chart.series[0].points.size() < grid.cells.size()) chart.y_label += " (inf is left out)";
  return chart;
}

}  // namespace

std::string tabulate(Analysis& analysis, const Sweep& sweep, TableFormat format, std::string_view quantity) {
  return written(
      is_grid(sweep) ? rows_of(fill_grid(analysis, sweep, quantity)) : list_rows(analysis, sweep, quantity),
      format, is_grid(sweep));
}

void save_sweep(Analysis& analysis, const Sweep& sweep, const std::string& path, std::string_view quantity) {
  const std::vector<std::string> endings{"txt", "csv", "md", "tex", "json", "svg"};
  const auto ending =
      static_cast<std::size_t>(std::ranges::find(endings, extension_of(path)) - endings.begin());
  if (ending == endings.size()) refuse("the name '{}' must end in one of .{}", path, joined(endings, " ."));
  const bool plots = endings[ending] == "svg";
  if (plots && (sweep.variables().empty() || sweep.variables().size() > 2 || sweep.has_blanks()))
    refuse("a plot needs one range or two, and no blanks");
  FileWriter file(path);
  if (plots) {
    const Grid grid = fill_grid(analysis, sweep, quantity);
    file.write(is_grid(sweep) ? heat_map_svg(grid) : scatter_plot(grid).svg());
  } else {
    file.write(tabulate(analysis, sweep, static_cast<TableFormat>(ending), quantity));
  }
  file.commit();
}

}  // namespace grundy
