// Adjacency and transition matrices: an entry is a move, or a chance, from its row's position to its
// column's.
#include <set>

#include "core/encoding.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"
#include "rules/chances.hpp"

namespace grundy::detail::readers {
namespace {

/// Whether the entry is a move; nothing if it is neither 0 nor 1.
std::optional<bool> bit_in(std::string_view text) {
  if (text.empty() || text == "0" || text == "1") return text == "1";
  const std::optional<Rational> number = exact_numeral(text);
  if (!number) return truth_named(text);
  return number == 0 || (number == 1 && !text.ends_with('%')) ? std::optional(number == 1) : std::nullopt;
}

/// The first row after one that gives the size, as `n` or `n n`; or 0.
std::size_t after_size(const CellTable& table) {
  const std::size_t row = table.size() > 0 && !table[0].has_entries() ? 1 : 0;
  const std::string size = std::to_string(table.size() - row - 1);
  return row + 2 < table.size() && (table[row].shown() == size || table[row].shown() == size + " " + size)
             ? row + 1
             : 0;
}

/// Adds those of the rows, and returns that of each column. R heads the column of row 1 with V1.
std::vector<PlainGraph::Id> add_positions(const Grid& grid, PlainGraph& graph) {
  const auto& [rows, columns] = grid.names;
  if (grid.height() != grid.width())
    grid.reading.fault(0, "a matrix is square, but this has {} and {}", counted(grid.height(), "row"),
                       counted(grid.width(), "column"));
  for (std::size_t index = 0; index < grid.height(); ++index) {
    const std::string name = !rows.empty()      ? rows[index]
                             : !columns.empty() ? columns[index]
                                                : std::to_string(index + 1);
    if (name.empty() || graph.node(name) != index)
      grid.reading.fault(0, "row {} has no name of its own", index + 1);
    // A blank cell is 0, but a row that stops short is in its place only under headings.
    if (grid.table[grid.lines[0][index]].written <= grid.lines[1].back() &&
        (rows.empty() || columns.empty() || grid.table.separator == ' '))
      refuse("{}: a matrix is square, but this row is short", grid.place(index, grid.width() - 1));
  }
  std::vector<PlainGraph::Id> positions;
  std::set<PlainGraph::Id> seen{IdTable::absent};
  for (PlainGraph::Id index = 0; index < grid.width(); ++index) {
    const bool is_in_place = rows.empty() || columns.empty() || columns[index] == "V" + rows[index];
    PlainGraph::Id& node = positions.emplace_back(is_in_place ? index : graph.names.find(columns[index]));
    if (node == IdTable::absent && std::ranges::count(rows, folded(columns[index]), folded) == 1)
      node = graph.names.find(*std::ranges::find(rows, folded(columns[index]), folded));
    if (!seen.insert(node).second)
      grid.reading.fault(0, "the column '{}' has no row of its own", shortened(columns[index]));
  }
  return positions;
}

/// Tidying tells entries from names by their digits, so it is shown each formula's value at one point. A
/// lone letter in the first row or column is a name, if the corner is one.
CellTable with_numbers_for_formulas(const CellTable& table, const Reading& reading) {
  RationalFunction::Values point;
  for (const std::string& letter : reading.budget.limits().symbols)
    point.emplace(letter, Rational(1, 1009 + 10 * std::ssize(point)));
  CellTable plain;
  plain.separator = table.separator;
  plain.lines_are_rows = table.lines_are_rows;
  plain.header_row = table.header_row;
  const bool has_names = table.size() > 0 && !is_entry(table[0][0]) && !formula_in(table[0][0], reading);
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::vector<TableCell> cells(table[row].cells.begin(), table[row].cells.end());
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::optional<RationalFunction> formula = formula_in(cells[column].text, reading);
      const bool is_name = has_names && (row == 0 || column == 0) && point.contains(cells[column].text);
      if (formula && !is_name) cells[column].text = plain.keep(formula->at(point).text());
    }
    cells.resize(table[row].written);
    plain.add_row(cells, table[row].line);
  }
  return plain;
}

/// A cell such as 1-p shows what a table that has no grid of numbers may have been meant to be.
void ask_for_symbols(const CellTable& table, const Reading& reading) {
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const TableCell& cell : table[row].cells) {
      if (!replaced(cell.text, " ", "").starts_with("1-") || letters_needed_by(cell.text).empty()) continue;
      static_cast<void>(read_chance(cell.text, reading.budget.limits().symbols,
                                    reading.place(table[row].line) + ": a cell"));
    }
  }
}

Grid grid_of_chances(const CellTable& table, const Reading& reading) {
  if (reading.budget.limits().symbols.empty())
    return tidy_grid(table, after_size(table), table.size(), reading);
  const CellTable plain = with_numbers_for_formulas(table, reading);
  Grid found = tidy_grid(plain, after_size(plain), plain.size(), reading);
  return {table,
          reading,
          std::move(found.title),
          std::move(found.corner),
          std::move(found.lines),
          std::move(found.names)};
}

/// As `to\from` in the corner does, or `From` above the columns.
bool says_columns_are_starts(const Grid& grid) {
  return meaning_of(grid.corner.substr(0, grid.corner.find_first_of("\\/"))) == Meaning::to ||
         meaning_of(grid.title) == Meaning::from;
}

void add_transitions(const CellTable& table, PlainGraph& graph) {
  const Reading& reading = graph.reading;
  const Grid grid = grid_of_chances(table, reading);
  const std::vector<PlainGraph::Id> columns = add_positions(grid, graph);
  if (!reading.transposed && says_columns_are_starts(grid))
    reading.doubt(0, "transposed=yes transposed=no", "by the headings, a move may start at its column;");
  const bool transposed = reading.transposed.value_or(false);
  bool has_chances = reading.normalise || reading.labels_are_chances;
  std::vector<std::string_view> entries;
  std::vector<RationalFunction> leaving(columns.size());
  std::vector<RationalFunction> entering(columns.size());
  for (PlainGraph::Id row = 0; row < columns.size(); ++row) {
    reading.budget.tick(columns.size());
    const std::size_t line = table.lines_are_rows ? 0 : table[grid.lines[0][row]].line;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::optional<bool> bit = bit_in(grid.at(row, column));
      if (bit == false) continue;
      const std::string_view entry = entries.emplace_back(bit ? "1" : grid.at(row, column));
      if (!bit && !reading.normalise && to_integer(entry))
        reading.doubt(line, "normalise=yes format=payoffs",
                      "'{}' is not 0, 1 or a chance; for weights or payoffs,", entry);
      has_chances |= !bit;
      const auto [from, to] = transposed ? std::pair(columns[column], row) : std::pair(row, columns[column]);
      graph.edge(from, to, line);
      const RationalFunction chance = formula_in(entry, reading).value_or(exact_numeral(entry).value_or(0));
      leaving[from] += chance;
      entering[to] += chance;
    }
  }
  // With one player and no choice, a 1 is a sure step, and a loop is where play ends.
  has_chances |= reading.is_solitaire == true && std::ranges::count(leaving, 1) == std::ssize(leaving);
  const auto is_whole = [](const RationalFunction& sum) { return sum == 0 || sum == 1; };
  if (has_chances && !reading.normalise && std::ranges::all_of(entering, is_whole) &&
      !std::ranges::all_of(leaving, is_whole)) {
    reading.doubt(0, transposed ? "transposed=no" : "transposed=yes",
                  "only the {} add up to 1; if moves start there,", transposed ? "rows" : "columns");
  }
  for (PlainGraph::Id edge = 0; has_chances && edge < entries.size(); ++edge)
    graph.describe(Subject::edge, edge, "probability", entries[edge]);
}

}  // namespace

void read_transitions(const CellTable& table, PlainGraph& graph) {
  try {
    add_transitions(table, graph);
  } catch (const InputError&) {
    ask_for_symbols(table, graph.reading);
    throw;
  }
}

}  // namespace grundy::detail::readers
