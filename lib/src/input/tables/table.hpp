#pragma once

#include <memory>
#include <span>
#include <vector>

#include "input/graphs/plain_graph.hpp"
#include "strategic/normal_form.hpp"

// A table is read in three steps. Its syntax gives cells; tidying tells titles, headings, units, notes and
// margins from the contents; and the contents mean moves, transitions or payoffs.
namespace grundy::detail::readers {

struct TableCell {
  std::string_view text;  ///< without its quotes, or else trimmed
  bool quoted = false;
};

struct TableRow {
  std::span<const TableCell> cells;  ///< up to the last that is not empty
  std::size_t written;               ///< the number of cells, with the empty ones
  std::size_t line;

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t at) const {
    return at < size() ? cells[at].text : "";
  }
  /// The number of cells that are not empty.
  [[nodiscard]] std::size_t filled() const;
  [[nodiscard]] bool has_entries() const;
  /// The cells with spaces between them, cut short for a message.
  [[nodiscard]] std::string shown() const;
};

/// The rows that are not empty. Cells may point into the text that was read.
class CellTable {
 public:
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] TableRow operator[](std::size_t row) const {
    const auto [first, count, written, line] = rows_[row];
    return {std::span(cells_).subspan(first, count), written, line};
  }
  void add_row(std::span<const TableCell> cells, std::size_t line);
  /// A copy of `text` that lasts as long as the table.
  [[nodiscard]] std::string_view keep(std::string_view text);
  /// The cell for a name that may stand in double quotes.
  [[nodiscard]] TableCell cell_for(std::string_view name);

  char separator = ',';
  bool has_comments = false;
  bool lines_are_rows = false;            ///< the numbers count rows, and not the lines of the file
  std::optional<std::size_t> header_row;  ///< if the syntax marks one

 private:
  std::vector<TableCell> cells_;
  std::vector<std::array<std::size_t, 4>> rows_;
  std::vector<std::unique_ptr<std::string>> kept_;
};

// Syntax.

/// What most cells hold. A name may have spaces in it, but two numbers with a space between are two cells.
enum class Content : std::uint8_t { names, numbers };
/// Reads delimited text, Markdown or LaTeX; and for numbers, also an array as a program prints it.
[[nodiscard]] CellTable read_cells(std::string_view text, Content content, const Reading& reading);
/// The first lines of `text` that are neither empty nor comments, with a 0 for each group.
[[nodiscard]] std::vector<std::string> sample_lines(std::string_view text);
/// These two rewrite their syntax as delimited lines, and give nothing for another syntax.
[[nodiscard]] std::optional<std::string> lines_of_latex(std::string_view text, const Reading& reading);
[[nodiscard]] std::optional<std::string> lines_of_array(std::string_view text, const Reading& reading);
/// What a cell in LaTeX shows, as plain text, and a tab for each further column that it spans.
[[nodiscard]] std::string latex_as_text(std::string_view cell);

// Tidying.

/// A table with one move a row.
struct Records {
  std::size_t first = 0;  ///< the rows of moves
  std::size_t end = 0;
  std::size_t from = 0;  ///< the columns of their ends
  std::size_t to = 1;
  std::vector<std::string> headings = {};  ///< none without a header; each with its unit
};
[[nodiscard]] Records tidy_records(const CellTable& table, const Reading& reading);
/// Nothing unless `row` has headings for both ends of a move. With `any_words`, unknown ones will do.
[[nodiscard]] std::optional<Records> records_under(const TableRow& row, bool any_words = false);

/// A rectangle of numbers. Its two axes are the rows and the columns.
struct Grid {
  const CellTable& table;
  const Reading& reading;
  std::string title = {};
  std::string corner = {};                             ///< the heading of the rows' names
  std::array<std::vector<std::size_t>, 2> lines = {};  ///< the rows and columns of `table` that belong to it
  std::array<std::vector<std::string>, 2> names = {};  ///< none, or one for each

  [[nodiscard]] std::size_t height() const { return lines[0].size(); }
  [[nodiscard]] std::size_t width() const { return lines[1].size(); }
  [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const {
    return trimmed(table[lines[0][row]][lines[1][column]]);
  }
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;
};
/// The grid in the rows from `first` up to `end`, without its margins.
[[nodiscard]] Grid tidy_grid(const CellTable& table, std::size_t first, std::size_t end,
                             const Reading& reading);

// Meaning.

void read_moves(const CellTable& table, const Records& records, PlainGraph& graph);
/// Finds the records first, and refuses a table that may be of another kind, unless the format is stated.
void read_moves(const CellTable& table, PlainGraph& graph);
/// A position and all its options on each row.
void read_option_rows(const CellTable& table, PlainGraph& graph);
/// Moves under a row of counts, as contests and PRISM write them.
void read_counted(const CellTable& table, PlainGraph& graph);
[[nodiscard]] bool may_be_counted(const CellTable& table, std::size_t first);
/// An adjacency matrix or a transition matrix.
void read_transitions(const CellTable& table, PlainGraph& graph);
[[nodiscard]] NormalForm read_payoff_table(const CellTable& table, const Reading& reading);
/// A table with two strategies and their payoffs on each row is no matrix.
void check_is_no_list_of_cells(const CellTable& table, const Reading& reading);
/// A grid with one number in each cell may still hold both players' payoffs, side by side.
void check_is_one_players(const Grid& grid);
/// A heading may say that the numbers are to be kept low, or that they are the other player's.
void check_payoff_headings(const std::vector<Grid>& grids);
/// The cells of a position of the game `matrix`, row by row.
[[nodiscard]] std::vector<std::vector<Payoffs>> read_typed_payoffs(std::string_view text);

}  // namespace grundy::detail::readers
