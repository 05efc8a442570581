#include "report/table.hpp"

#include <algorithm>
#include <map>

#include <grundy/chart.hpp>
#include <grundy/tabulate.hpp>

#include "core/columns.hpp"
#include "core/escape.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "draw/grid.hpp"
#include "report/json.hpp"

namespace grundy {

using namespace detail;

namespace {

bool is_grid(const SweepTable& table) { return table.variables.size() == 2 && !table.lists_positions; }

Grid grid_of(const SweepTable& table) {
  Grid grid{table.title, table.quantities.front(), table.variables.front(), table.variables.back()};
  for (const SweepTable::Row& row : table.rows)
    grid.cells.push_back({row.values.front(), row.values.back(), row.cells.front()->answer()});
  return grid;
}

std::vector<Row> rows_of(const Grid& grid) {
  std::map<std::int64_t, std::size_t> places;
  for (const Grid::Cell& cell : grid.cells) places[cell.column];
  std::vector<Row> rows{{grid.row_name + "\\" + grid.column_name}};
  for (auto& [column, place] : places) {
    place = rows[0].size();
    rows[0].push_back(std::to_string(column));
  }
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    const auto& [row, column, answer] = grid.cells[i];
    if (i == 0 || row != grid.cells[i - 1].row)
      rows.emplace_back(places.size() + 1).front() = std::to_string(row);
    rows.back()[places[column]] = answer.text;
  }
  return rows;
}

std::vector<Row> rows_of(const SweepTable& table) {
  std::vector<Row> rows{table.variables};
  if (table.lists_positions) rows.front().emplace_back("position");
  rows.front().insert(rows.front().end(), table.quantities.begin(), table.quantities.end());
  for (const auto& [values, position, cells] : table.rows) {
    Row& row = rows.emplace_back();
    for (const std::int64_t value : values) row.push_back(std::to_string(value));
    if (table.lists_positions) row.push_back(position);
    for (const std::optional<Datum>& cell : cells) row.push_back(cell ? cell->text() : "");
  }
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
    case TableFormat::json: return json_text(rows, 1);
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

std::string tabulate(const SweepTable& table, TableFormat format) {
  return written(is_grid(table) ? rows_of(grid_of(table)) : rows_of(table), format, is_grid(table));
}

std::string tabulate(Analysis& analysis, const Sweep& sweep, TableFormat format, std::string_view quantity) {
  const ValueLimits printing(analysis.settings().limits);
  return tabulate(sweep_table(analysis, sweep, quantity), format);
}

void detail::save_table(const std::string& path, bool can_be_plotted,
                        const std::function<SweepTable()>& fill) {
  const std::vector<std::string> endings{"txt", "csv", "md", "tex", "json", "svg"};
  const auto ending =
      static_cast<std::size_t>(std::ranges::find(endings, extension_of(path)) - endings.begin());
  if (ending == endings.size()) refuse("the name '{}' must end in one of .{}", path, joined(endings, " ."));
  const bool plots = endings[ending] == "svg";
  if (plots && !can_be_plotted) refuse("a plot needs one range or two, and no blanks");
  FileWriter file(path);
  const SweepTable table = fill();
  if (plots) {
    file.write(is_grid(table) ? heat_map_svg(grid_of(table)) : scatter_plot(grid_of(table)).svg());
  } else {
    file.write(tabulate(table, static_cast<TableFormat>(ending)));
  }
  file.commit();
}

void save_sweep(Analysis& analysis, const Sweep& sweep, const std::string& path, std::string_view quantity) {
  const ValueLimits printing(analysis.settings().limits);
  const bool can_be_plotted =
      !sweep.variables().empty() && sweep.variables().size() <= 2 && !sweep.has_blanks();
  save_table(path, can_be_plotted, [&] { return sweep_table(analysis, sweep, quantity); });
}

}  // namespace grundy
