#pragma once

#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace grundy::detail {

struct TableCell {
  std::string_view text;  ///< trimmed, and without its quotes
  bool quoted = false;    ///< if so, it is a name whatever it looks like
};

/// Rows of cells. None is empty or ends in an empty cell. Cells may point into the text that was read.
class CellTable {
 public:
  struct Row {
    std::span<const TableCell> cells;
    std::size_t line;

    [[nodiscard]] std::size_t size() const { return cells.size(); }
    /// Empty beyond the row's end.
    [[nodiscard]] TableCell operator[](std::size_t column) const {
      return column < cells.size() ? cells[column] : TableCell{};
    }
    /// The cells with spaces between them, cut short for a message.
    [[nodiscard]] std::string shown() const;
  };

  CellTable() = default;
  CellTable(const CellTable&) = delete;
  CellTable(CellTable&&) noexcept = default;
  CellTable& operator=(const CellTable&) = delete;
  CellTable& operator=(CellTable&&) noexcept = default;
  ~CellTable() = default;

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] Row operator[](std::size_t row) const {
    return {std::span(cells_).subspan(rows_[row].first, rows_[row].count), rows_[row].line};
  }

  void add_row(std::span<const TableCell> cells, std::size_t line);
  void add_row(std::initializer_list<TableCell> cells, std::size_t line) { add_row(std::span(cells), line); }
  /// Gives a row other cells, and no more than it had.
  void replace_row(std::size_t row, std::span<const TableCell> cells);
  /// A copy of `text` that lasts as long as the table.
  [[nodiscard]] std::string_view keep(std::string_view text) { return kept_.emplace_front(text); }
  /// The cell for a name that may stand in double quotes.
  [[nodiscard]] TableCell cell_for(std::string_view name);

 private:
  struct Extent {
    std::size_t first;
    std::size_t count;
    std::size_t line;
  };

  std::vector<TableCell> cells_;
  std::vector<Extent> rows_;
  std::forward_list<std::string> kept_;
};

/// The first lines of `text` that are neither empty nor comments, with what stands in quotes left out.
[[nodiscard]] std::vector<std::string> sample_lines(std::string_view text);

/// Reads delimited text as spreadsheets and people write it, skipping empty rows and comments. Works out the
/// separator: a tab, semicolon, comma or bar, or else spaces. `text` must end with a line feed.
[[nodiscard]] CellTable read_cells(std::string_view text, const std::string& path, Budget& budget);

}  // namespace grundy::detail
