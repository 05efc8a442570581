// Adjacency and transition matrices: an entry is a move, or a chance, from its row's position to its
// column's.
#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// Whether the entry is a move; nothing if it is neither 0 nor 1.
std::optional<bool> entry_in(std::string_view text) {
  if (text.empty() || text == "0") return false;
  const std::string word = whole_number(replaced(text, ",", ".")).value_or(lower_case(text));
  if (is_one_of(word, "1 1. true")) return true;
  return is_one_of(word, "0 0. false") ? std::optional(false) : std::nullopt;
}

bool is_entry(const TableCell& cell) {
  return entry_in(cell.text) || (is_numeral(cell.text) && !whole_number(cell.text));
}

struct MatrixShape {
  std::size_t first_row = 0;
  std::size_t size = 0;                 ///< the number of rows
  std::span<const TableCell> headings;  ///< of the columns, if they have any
  bool rows_have_names = false;
};

MatrixShape shape_of(const CellTable& table) {
  MatrixShape shape;
  std::size_t& first = shape.first_row;
  // Titles, and a row that gives the size.
  while (
      first + 1 < table.size() && table[first].size() == 1 &&
      (!is_numeral(table[first][0].text) || table[first][0].text == std::to_string(table.size() - first - 1)))
    ++first;
  std::size_t width = 0;
  for (std::size_t row = first + 1; row < table.size(); ++row) width = std::max(width, table[row].size());
  const CellTable::Row top = table[first];
  shape.size = table.size() - first;
  const auto is_number = [](const TableCell& cell) { return is_entry(cell) || is_numeral(cell.text); };
  if (!top[0].text.empty() && std::ranges::all_of(top.cells.subspan(1), is_number)) {
    // Numbers may be headings too; then the rows are named alike, or there is one row too many.
    const std::string_view below = shape.size > 1 ? table[first + 1][0].text : "";
    const bool are_entries = std::ranges::all_of(top.cells, is_entry);
    const bool heads_rows =
        (top.size() + 1 == shape.size && (!are_entries || (width > top.size() && below == top[0].text))) ||
        (top.size() == shape.size && !are_entries && below == top[1].text);
    if (!heads_rows) {
      shape.rows_have_names = !is_entry(top[0]) || !is_entry(table[table.size() - 1][0]);
      shape.rows_have_names &= top.size() != shape.size;
      return shape;
    }
  }
  ++first;
  --shape.size;
  const bool has_corner = top[0].text.empty() || top.size() == shape.size + 1;
  shape.headings = top.cells.subspan(has_corner ? 1 : 0);
  shape.rows_have_names = has_corner || width > top.size() || (shape.size > 0 && !is_entry(table[first][0]));
  return shape;
}

std::span<const TableCell> entries_of(const CellTable::Row& row, const MatrixShape& shape) {
  return row.cells.subspan(shape.rows_have_names ? 1 : 0);
}

/// Blank cells are zeros, but a short row is in its place only under headings.
bool fits(const CellTable::Row& row, const MatrixShape& shape) {
  const std::size_t count = entries_of(row, shape).size();
  return count == shape.size || (count < shape.size && !shape.headings.empty() && shape.rows_have_names);
}

/// The one with that heading, or else the only one whose heading differs from it just in letter case.
GraphFile::Id column_for(std::string_view name, const GraphFile& graph) {
  if (const GraphFile::Id exact = graph.find_node(name); exact != IdTable::absent) return exact;
  const std::string lower = lower_case(name);
  const std::span<const std::string> names = graph.names();
  if (std::ranges::count(names, lower, lower_case) != 1) return IdTable::absent;
  return static_cast<GraphFile::Id>(std::ranges::find(names, lower, lower_case) - names.begin());
}

bool has_fractions(const CellTable& table, const MatrixShape& shape) {
  const auto is_fraction = [](const TableCell& cell) { return is_entry(cell) && !entry_in(cell.text); };
  for (std::size_t row = shape.first_row; row < table.size(); ++row) {
    if (std::ranges::any_of(entries_of(table[row], shape), is_fraction)) return true;
  }
  return false;
}

void add_matrix_nodes(const CellTable& table, const MatrixShape& shape, GraphFile& graph) {
  for (std::size_t index = 0; index < shape.size; ++index) {
    const std::string name(!shape.headings.empty() ? std::string(shape.headings[index].text)
                           : shape.rows_have_names ? std::string(table[shape.first_row + index][0].text)
                                                   : std::to_string(index + 1));
    if (name.empty()) refuse("{}: position {} of the matrix has no name", graph.path(), index + 1);
    if (graph.add_node(name) != index)
      refuse("{}: the matrix names '{}' twice", graph.path(), shortened(name));
  }
}

}  // namespace

bool looks_like_matrix(const CellTable& table) {
  const MatrixShape shape = shape_of(table);
  if (shape.size < 2 || (!shape.headings.empty() && shape.headings.size() != shape.size)) return false;
  for (std::size_t index = 0; index < shape.size; ++index) {
    const CellTable::Row row = table[shape.first_row + index];
    if (!fits(row, shape) || !std::ranges::all_of(entries_of(row, shape), is_entry)) return false;
    if (shape.rows_have_names && !shape.headings.empty() && row[0].text != shape.headings[index].text)
      return false;
    // Two columns are most often moves.
    const auto is_bit = [](const TableCell& cell) {
      return entry_in(cell.text).has_value() && !has_text(cell.text, ",");
    };
    if (shape.size == 2 && !shape.rows_have_names && !std::ranges::all_of(row.cells, is_bit)) return false;
  }
  return true;
}

void read_matrix(const CellTable& table, GraphFile& graph) {
  if (table.size() == 0) return;
  const MatrixShape shape = shape_of(table);
  const auto row_at = [&](std::size_t index) { return table[shape.first_row + index]; };
  if (!shape.headings.empty() && shape.headings.size() != shape.size) {
    refuse("{}: a matrix is square, but this has {} over {}", graph.place(table[shape.first_row - 1].line),
           counted(shape.headings.size(), "heading"), counted(shape.size, "row"));
  }
  add_matrix_nodes(table, shape, graph);
  const bool has_chances =
      graph.options().normalise || graph.options().labels == Labels::chance || has_fractions(table, shape);
  std::vector<bool> has_row(shape.size);
  for (std::size_t index = 0; index < shape.size; ++index) {
    const CellTable::Row row = row_at(index);
    const std::span<const TableCell> entries = entries_of(row, shape);
    if (!fits(row, shape)) {
      refuse("{}: a matrix is square, but this has {}, and a row of {}", graph.place(row.line),
             counted(shape.size, "row"), counted(entries.size(), "number"));
    }
    const GraphFile::Id from =
        shape.rows_have_names ? column_for(row[0].text, graph) : static_cast<GraphFile::Id>(index);
    if (from == IdTable::absent)
      refuse("{}: no column is headed '{}'", graph.place(row.line), shortened(row[0].text));
    if (has_row[from])
      refuse("{}: the matrix names '{}' twice", graph.place(row.line), shortened(row[0].text));
    has_row[from] = true;
    for (GraphFile::Id to = 0; to < entries.size(); ++to) {
      const std::optional<bool> is_move = entry_in(entries[to].text);
      if (has_chances && is_move != false) {
        if (exact_numeral(entries[to].text) != 0)
          graph.add_move(from, to, std::array{GraphAttribute{"probability", entries[to].text}}, row.line);
        continue;
      }
      if (!is_move) {
        refuse("{}: an entry of the matrix is 0, 1 or a chance, not '{}'{}", graph.place(row.line),
               shortened(entries[to].text),
               is_numeral(entries[to].text) ? "; to take the entries as weights, add :normalise=yes" : "");
      }
      if (*is_move) graph.add_move(from, to);
    }
  }
}

}  // namespace grundy::detail
