#include <algorithm>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "input/graphs/cells.hpp"
#include "input/payoff_files.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

/// As typed on the command line, or a pair as in a textbook: `(3, 2)`.
std::optional<Payoffs> payoffs_in_cell(std::string_view text) {
  const bool is_pair = text.starts_with('(') && unbracketed(text) != text;
  std::optional<Payoffs> payoffs =
      read_payoffs(is_pair ? replaced(unbracketed(text), ",", ":") : std::string(text));
  return payoffs && payoffs->size() <= 2 ? payoffs : std::nullopt;
}

/// A name has a letter. Anything else was meant as a payoff, even if it is none.
bool is_strategy_name(const TableCell& cell) {
  const auto is_wordy = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) > 127; };
  return std::ranges::any_of(cell.text, is_wordy) && !payoffs_in_cell(cell.text);
}

class PayoffTableReader {
 public:
  PayoffTableReader(const std::string& path, const CellTable& table, Budget& budget)
      : path_(path), budget_(budget) {
    std::size_t indent = SIZE_MAX;
    for (std::size_t index = 0; index < table.size(); ++index) {
      const CellTable::Row row = table[index];
      const auto first =
          std::ranges::find_if(row.cells, [](const TableCell& cell) { return !cell.text.empty(); });
      const bool next_is_wider = index + 1 < table.size() && table[index + 1].size() > row.size() + 1;
      const bool is_alone = first + 1 == row.cells.end() && is_strategy_name(*first);
      if (first == row.cells.end()) continue;
      if (rows_.empty() && is_alone && (first == row.cells.begin() || next_is_wider)) {
        budget.remark(fmt::format("{}, line {}: '{}' is taken as a title", path, row.line, row.shown()));
        title_ = printable(first->text);
        continue;
      }
      indent = std::min(indent, static_cast<std::size_t>(first - row.cells.begin()));
      rows_.push_back(row);
    }
    for (CellTable::Row& row : rows_) row.cells = row.cells.subspan(indent);
  }

  NormalForm read() {
    std::optional<CellTable::Row> header;
    if (!rows_.empty() &&
        (rows_[0][0].text.empty() || std::ranges::all_of(rows_[0].cells, is_strategy_name))) {
      header = rows_.front();
      rows_.erase(rows_.begin());
    }
    if (rows_.empty()) refuse("{} has no payoffs", path_);
    const bool has_row_names = is_strategy_name(rows_[0][0]) || (header && (*header)[0].text.empty()) ||
                               (header && header->size() + 1 == rows_[0].size());
    std::vector<std::string> row_names;
    for (const CellTable::Row& row : rows_) {
      if (has_row_names) row_names.push_back(name_in(row, 0, row_names.size()));
      read_row(row, has_row_names ? 1 : 0);
    }
    if (has_row_names && !(header && (*header)[0].text.empty())) check_row_names();
    if (!has_row_names && header) remark_on_numbered_rows();
    NormalForm game =
        form_of_table(cells_, std::move(row_names),
                      header ? column_names(*header, has_row_names) : std::vector<std::string>());
    game.title = title_;
    remark_on_totals(game);
    return game;
  }

 private:
  static std::string name_in(const CellTable::Row& row, std::size_t column, std::size_t index) {
    return row[column].text.empty() ? std::to_string(index + 1) : printable(row[column].text);
  }

  void read_row(const CellTable::Row& row, std::size_t first_column) {
    budget_.tick(8 * row.size());
    std::vector<Payoffs>& cells = cells_.emplace_back();
    for (std::size_t column = first_column; column < std::max(row.size(), first_column + 1); ++column) {
      const std::string_view text = row[column].text;
      std::optional<Payoffs> payoffs = payoffs_in_cell(text);
      if (!payoffs) {
        refuse("{}, line {}, column {}: {}", path_, row.line, column + 1,
               text.empty() ? "a payoff is missing"
               : text.find(',') != std::string_view::npos
                   ? fmt::format("'{}' is ambiguous; write a decimal as 1.5, and two payoffs as 1:5",
                                 shortened(text))
                   : fmt::format("'{}' is no payoff such as -2, 0.5, 1/3 or 3:2", shortened(text)));
      }
      if (text.starts_with('(') && text.find_first_of("/,:-") == std::string_view::npos)
        refuse(
            "{}, line {}, column {}: '{}' is ambiguous; write a loss with a minus, and a gain without "
            "brackets",
            path_, row.line, column + 1, shortened(text));
      cells.push_back(*std::move(payoffs));
      if (cells.back().size() != cells_.front().front().size())
        refuse("{}, line {}, column {}: every cell needs one payoff, or every cell two", path_, row.line,
               column + 1);
    }
    if (cells.size() != cells_.front().size())
      refuse("{}, line {}: this row has {}, but the row on line {} has {}", path_, row.line,
             counted(cells.size(), "payoff"), rows_.front().line, cells_.front().size());
  }

  /// A word above numbers is a header with a corner, or a slip; either way, the numbers are not names for
  /// sure.
  void check_row_names() const {
    const auto number = std::ranges::find_if(
        rows_, [](const CellTable::Row& row) { return payoffs_in_cell(row[0].text).has_value(); });
    if (number != rows_.end() && is_strategy_name(rows_[0][0]))
      refuse(
          "{}, line {}: '{}' is no payoff, though the row on line {} begins with one; to name strategies by "
          "numbers, leave the top left cell empty",
          path_, rows_[0].line, shortened(rows_[0][0].text), number->line);
  }

  void remark_on_totals(const NormalForm& game) const {
    for (const NormalForm::Side& side : game.sides()) {
      const std::string last = lower_case(side.strategies.back());
      if (std::ranges::count(split("total,totals,grand total,sum,mean,average,min,max", ","), last) > 0)
        budget_.remark(
            fmt::format("{}: '{}' is read as a strategy of {}; delete it if it only sums up the others",
                        path_, side.strategies.back(), side.name));
    }
  }

  void remark_on_numbered_rows() const {
    const Rational first = cells_[0][0][0];
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      if (cells_[row][0] != Payoffs{first + row}) return;
    }
    if (cells_.size() > 1 && (first == 0 || first == 1))
      budget_.remark(
          fmt::format("{}: the first column is read as payoffs; if it numbers the rows, leave the top "
                      "left cell empty",
                      path_));
  }

  [[nodiscard]] std::vector<std::string> column_names(const CellTable::Row& header,
                                                      bool has_row_names) const {
    const std::size_t width = cells_.front().size();
    const std::size_t corner = has_row_names && (header.size() > width || header[0].text.empty()) ? 1 : 0;
    if (header.size() != corner + width)
      refuse("{}, line {}: the header names {}, but the rows have {}", path_, header.line,
             counted(header.size() - corner, "column"), width);
    std::vector<std::string> names;
    names.reserve(width);
    for (std::size_t column = 0; column < width; ++column)
      names.push_back(name_in(header, corner + column, column));
    return names;
  }

  const std::string& path_;
  Budget& budget_;
  std::string title_;
  std::vector<CellTable::Row> rows_;
  std::vector<std::vector<Payoffs>> cells_;
};

}  // namespace

NormalForm read_payoff_table(const std::string& path, const std::string& text, Budget& budget) {
  const std::string lines = text + "\n";
  return PayoffTableReader(path, read_cells(lines, path, budget), budget).read();
}

}  // namespace grundy::detail
