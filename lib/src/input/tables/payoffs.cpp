// Tables of payoffs: one number or two in each cell, or a matrix for each player.
#include <set>

#include "core/encoding.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail::readers {
namespace {

using PayoffCells = std::vector<std::vector<Payoffs>>;

/// `3,1` is a decimal beside plain numbers, and a pair beside `3, 1` or `3,-1`.
bool commas_part_pairs(const Grid& grid) {
  const Reading& reading = grid.reading;
  bool may_be_decimals = reading.format != "bimatrix";
  bool look_like_decimals = true;
  for (std::size_t index = 0; index < grid.height() * grid.width(); ++index) {
    const std::string_view cell = grid.at(index / grid.width(), index % grid.width());
    if (!has_any_of(cell, ",:") || reading.decimal_commas) return reading.is_typed;
    const std::string_view after = cell.substr(cell.find_first_of(",:") + 1);
    may_be_decimals &= exact_numeral(cell).has_value();
    look_like_decimals &= is_one_of(after, "5 25 75") || after.size() > 2 ||
                          has_text(cell.substr(0, 3), "0,") || (after.size() == 2 && after[0] == '0');
  }
  const bool is_from_sheet =
      !grid.table.lines_are_rows && grid.table.separator != ' ' && grid.table.separator != '|';
  if (may_be_decimals && (is_from_sheet || (look_like_decimals && !reading.is_typed)))
    reading.doubt(
        0, "format=bimatrix decimals=comma", "'{}' may be two payoffs or a decimal{};",
        shortened(grid.at(0, 0)),
        may_group_thousands(grid.at(0, 0), ',') ? " (if the commas group thousands, delete them)" : "");
  return true;
}

Payoffs payoffs_in(const Grid& grid, std::size_t row, std::size_t column, bool has_pairs,
                   NumberReader& numbers) {
  const std::string_view cell = grid.at(row, column);
  const auto place = [&] { return grid.place(row, column); };
  if (cell.empty()) refuse("{}: a payoff is missing", place());
  const std::string_view inner = cell.starts_with('(') ? unbracketed(cell) : cell;
  const std::string_view marks = has_any_of(inner, ":;") ? ":;" : inner != cell || has_pairs ? "," : "";
  const std::vector<std::string_view> parts = split(has_any_of(inner, marks) ? inner : cell, marks);
  if (parts.size() > 2) refuse("{}: '{}' has more than two payoffs", place(), shortened(cell));
  if (parts.size() == 2 && (inner != cell || (grid.reading.is_typed && marks == "," && grid.height() == 1)) &&
      std::min(grid.height(), grid.width()) == 1 && grid.names[1].empty())
    refuse("{}: '{}' may be a row or a cell; write rows as 3,2/1,0, and a cell as 3:2", place(),
           shortened(cell));
  if (!grid.reading.is_typed && cell.ends_with('%') != grid.at(0, 0).ends_with('%') && cell != "0" &&
      grid.at(0, 0) != "0")
    refuse("{}: some payoffs have a % and some have none; write them all alike", place());
  if (!grid.reading.literal && (cell.starts_with("0/") || cell.ends_with("/1")))
    refuse("{}: '{}' may be a fraction or two payoffs; write two as 3:2", place(), shortened(cell));
  Payoffs payoffs;
  for (const std::string_view part : parts) {
    // An accountant's (3) is negative, but nobody types that.
    const bool is_plain = grid.reading.is_typed || has_any_of(part, "/-");
    payoffs.push_back(numbers.points(is_plain ? unbracketed(part) : trimmed(part), "payoff", place));
  }
  return payoffs;
}

/// Adds each cell's payoffs to those that `cells` has already.
void add_payoffs(const Grid& grid, PayoffCells& cells) {
  for (const std::vector<std::string>& names : grid.names) {
    std::set<std::string> seen{""};
    for (const std::string& name : names) {
      if (seen.insert(name.substr(0, name.find(" ("))).second || grid.reading.literal) continue;
      grid.reading.fault(
          0, "strategy {} has no name of its own; give it one, and write two payoffs in one cell, as 3:2",
          seen.size());
    }
  }
  NumberReader numbers(grid.reading);
  const bool has_pairs = commas_part_pairs(grid);
  grid.reading.budget.reserve(std::uint64_t{grid.height()} * grid.width() * sizeof(Payoffs));
  cells.resize(grid.height(), std::vector<Payoffs>(grid.width()));
  for (std::size_t row = 0; row < grid.height(); ++row) {
    grid.reading.budget.tick(8 * grid.width());
    for (std::size_t column = 0; column < grid.width(); ++column) {
      Payoffs& cell = cells[row][column];
      std::ranges::move(payoffs_in(grid, row, column, has_pairs, numbers), std::back_inserter(cell));
      if (cell.size() != cells[0][0].size() || cell.size() > 2)
        refuse("{}: every cell needs one payoff, or every cell two", grid.place(row, column));
    }
  }
}

/// How many matrices follow a first row `m n`; 0 if that gives no size. `rows` are those with entries.
std::size_t blocks_announced(const CellTable& table, const std::vector<std::size_t>& rows,
                             const Reading& reading) {
  if (rows.size() < 2 || reading.has_header) return 0;
  const TableRow top = table[rows[0]];
  const TableRow next = table[rows[1]];
  for (const std::size_t blocks : {1U, 2U}) {
    if ((rows.size() - 1) % blocks != 0 ||
        top.shown() != fmt::format("{} {}", (rows.size() - 1) / blocks, next.size()))
      continue;
    if (next.size() != 2 || reading.format == "bimatrix" || next.line > top.line + 1) return blocks;
    if (table.separator == ' ' && !table.lines_are_rows && rows[0] == 0)
      reading.doubt(top.line, "header=no",
                    "'{}' may give the size; if so, put an empty line below it, and if not,", top.shown());
  }
  return 0;
}

/// One grid, or Row's and Column's.
std::vector<Grid> grids_in(const CellTable& table, const Reading& reading) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.size() && (!reading.literal || reading.format == "bimatrix"); ++row) {
    if (table[row].has_entries()) rows.push_back(row);
  }
  const std::size_t blocks = blocks_announced(table, rows, reading);
  const std::size_t first = blocks > 0 ? rows.front() + 1 : 0;
  if (blocks > 0) rows.erase(rows.begin());
  if (blocks == 1 || rows.empty() || rows.size() % 2 == 1)
    return {tidy_grid(table, first, table.size(), reading)};
  const std::size_t cut = rows[rows.size() / 2 - 1] + 1;
  const auto follows_gap = [&](std::size_t row) { return table[row].line > table[row - 1].line + 1; };
  const bool has_pairs = !reading.decimal_commas && has_any_of(table[rows.back()].cells.back().text, ",:");
  const bool is_certain = blocks == 2 || (!table[cut].has_entries() && rows.size() > 2) ||
                          (reading.format == "bimatrix" && !has_pairs);
  if (!is_certain && (!follows_gap(cut) || rows.size() == 2 || follows_gap(rows.back()) || has_pairs))
    return {tidy_grid(table, first, table.size(), reading)};
  const Grid one = tidy_grid(table, first, cut, reading);
  const Grid other = tidy_grid(table, cut, table.size(), reading);
  if (!is_certain && one.names[0].empty())
    reading.doubt(table[cut].line, "format=bimatrix literal=yes",
                  "these may be Column's payoffs, or more of Row's;");
  if (one.height() == other.height() && one.width() == other.width() && one.names[0] == other.names[0] &&
      (other.names[1].empty() || one.names[1] == other.names[1]))
    return {one, other};
  if (is_certain)
    reading.fault(table[cut].line, "a second matrix needs the same rows and columns as the first");
  return {tidy_grid(table, first, table.size(), reading)};
}

}  // namespace

NormalForm read_payoff_table(const CellTable& table, const Reading& reading) {
  if (!reading.literal) check_is_no_list_of_cells(table, reading);
  const std::vector<Grid> grids = grids_in(table, reading);
  PayoffCells cells;
  for (const Grid& grid : grids) add_payoffs(grid, cells);
  if (!reading.literal) check_payoff_headings(grids);
  if (!reading.literal && cells[0][0].size() == 1) check_is_one_players(grids[0]);
  if (reading.format == "bimatrix" && cells[0][0].size() == 1)
    reading.fault(0, "a bimatrix has two payoffs in each cell, or Row's matrix above Column's");
  NormalForm game = form_of_table(cells, grids[0].names[0], grids[0].names[1]);
  if (grids.size() == 1) game.title = grids[0].title;
  return game;
}

std::vector<std::vector<Payoffs>> read_typed_payoffs(std::string_view text) {
  Budget budget({}, Budget::Baseline::first_check);
  std::string lines = plain_typography(trimmed(text));
  const bool is_one_line = !has_any_of(lines, "\n\\=");
  Reading reading("the matrix", is_one_line ? ":literal=yes:header=no" : "", budget);
  reading.is_typed = true;
  if (is_one_line) {
    const std::size_t dot = lines.rfind('.');
    if (dot != std::string::npos && dot + 2 < lines.size() &&
        std::ranges::all_of(lines.substr(dot + 1), is_letter))
      refuse("a file stands in place of the game; write {}:format=payoffs, without 'matrix'",
             shortened(lines));
    if (starts_with_any(lines, "[{") && !starts_with_any(unbracketed(lines), "[{"))
      lines = std::string(unbracketed(lines));
    const char end = has_text(lines, ";") ? ';' : '/';
    each_outside_groups(lines, [&](std::size_t at) { lines[at] = lines[at] == end ? '\n' : lines[at]; });
  }
  const CellTable table = read_cells(lines, Content::numbers, reading);
  for (std::size_t row = 0; is_one_line && row < table.size(); ++row) {
    if (!table[row].has_entries() || table[row].line != row + 1 || table[row].written != table[row].filled())
      refuse("row {} of the matrix needs a payoff such as -2, 0.5, (1/3) or 3:2 in each cell", row + 1);
    if (table[row].size() != table[0].size()) {
      refuse("row {} of the matrix has {}, but row 1 has {}{}", row + 1, counted(table[row].size(), "cell"),
             table[0].size(),
             has_any_of(text, ";[{") ? "" : "; a / ends a row, so write a fraction as (1/3)");
    }
  }
  PayoffCells cells;
  for (const Grid& grid : grids_in(table, reading)) add_payoffs(grid, cells);
  return cells;
}

}  // namespace grundy::detail::readers
