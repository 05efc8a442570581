#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"

namespace grundy::detail::readers {
namespace {

constexpr std::size_t most_title_rows = 10;

class RecordFinder {
 public:
  RecordFinder(const CellTable& table, const Reading& reading) : table_(table), reading_(reading) {}

  Records find() {
    for (std::size_t row = 0; row < std::min(table_.size(), most_title_rows) && reading_.has_header != false;
         ++row) {
      if (const std::optional<Records> records = records_under(table_[row]))
        return below_header(*records, row);
    }
    found_.end = table_.size();
    std::size_t top = 0;
    while (top < table_.size() && table_[top].filled() == 1) ++top;
    if (top == table_.size()) return found_;
    // A sheet's table need not begin in its first column.
    while (table_[top][found_.from].empty() && table_[found_.end - 1][found_.from].empty())
      found_.to = ++found_.from + 1;
    if (reading_.has_header ? *reading_.has_header : is_header(top)) {
      if (const auto records = records_under(table_[top], true)) return below_header(*records, top);
      reading_.fault(table_[top].line, "the header '{}' needs the columns from and to", table_[top].shown());
    }
    const auto is_title = [&](const TableRow& row) {
      return !reading_.literal && !row.has_entries() && !has_any_of(row.shown(), ";\t|>") &&
             !recurs(row, top);
    };
    while (found_.first < std::min(top, most_title_rows) && is_title(table_[found_.first])) ++found_.first;
    return found_;
  }

 private:
  /// Whether a name at either end of the row occurs in the moves from `first` on. Joined files repeat a
  /// header.
  [[nodiscard]] bool recurs(const TableRow& row, std::size_t first) const {
    const std::array ends{row[found_.from], row[found_.to]};
    const auto is_end = [&](std::string_view name) {
      return !name.empty() && (name == ends[0] || name == ends[1]);
    };
    for (std::size_t index = first; index < table_.size(); ++index) {
      const std::array others{table_[index][found_.from], table_[index][found_.to]};
      if ((others != ends || found_.headings.empty()) && std::ranges::any_of(others, is_end)) return true;
    }
    return false;
  }

  [[noreturn]] void doubt_header(const TableRow& row) const {
    reading_.doubt(row.line, "header=yes header=no", "'{}' may be a header or a move;", row.shown());
  }

  /// A first row that shares no name with the others is a header if they are numbers, and else is in doubt.
  [[nodiscard]] bool is_header(std::size_t top) const {
    const TableRow row = table_[top];
    const bool is_from_pandas = table_.separator == ',' && row.shown() == "0 1" && top + 2 < table_.size();
    if (reading_.literal || top + 1 == table_.size() || (row.has_entries() && !is_from_pandas) ||
        row[found_.from].empty() || recurs(row, top + 1))
      return false;
    if (is_from_pandas) doubt_header(row);
    for (std::size_t index = top + 1; index < table_.size() && table_.header_row != top; ++index) {
      if (!is_entry(table_[index][found_.from])) doubt_header(row);
    }
    return true;
  }

  Records below_header(const Records& records, std::size_t header) {
    found_ = records;
    found_.first = header + 1;
    found_.end = table_.size();
    // R leaves out the heading of its row names.
    const TableRow last = table_[found_.end - 1];
    if (last.written == table_[header].written + 1 && last[0] == std::to_string(found_.end - found_.first) &&
        (last.cells[0].quoted || table_.separator == ' ')) {
      found_ = {found_.first, found_.end, found_.from + 1, found_.to + 1, found_.headings};
      found_.headings.insert(found_.headings.begin(), "");
    }
    for (std::size_t index = 0; index < header; ++index) {
      const TableRow row = table_[index];
      if (const std::string title = lower_case(row.shown());
          has_any_of(title, "0123456789") && (has_text(title, "discount") || title.starts_with("gamma")))
        reading_.fault(
            row.line,
            "'{}' is not applied; write a discount as a chance that play ends, and delete this line",
            row.shown());
      if (!row[found_.from].empty() && !row[found_.to].empty() && recurs(row, header))
        reading_.doubt(row.line, "header=no", "'{}' may be a move; put it below the header, or", row.shown());
    }
    if (!reading_.has_header && !reading_.literal && recurs(table_[header], header + 1))
      doubt_header(table_[header]);
    if (found_.first < found_.end) take_units(table_[found_.first]);
    if (found_.first < found_.end && !reading_.literal && names_margin(last[0]) && last.has_entries())
      take_total(last);
    return found_;
  }

  void take_units(const TableRow& row) {
    const auto is_no_name = [&](std::size_t column) {
      return row[column].empty() || (row[column] == "-" && row.size() > 2);
    };
    if (row.has_entries() || !is_no_name(found_.from) || !is_no_name(found_.to)) return;
    for (std::size_t column = 0; column < found_.headings.size(); ++column) {
      if (has_text(row[column], "%") || row[column] == "percent") found_.headings[column] += " (%)";
    }
    ++found_.first;
  }

  void take_total(const TableRow& row) {
    for (std::size_t index = found_.first; index + 1 < found_.end; ++index) {
      if (table_[index][found_.from] == row[0] || table_[index][found_.to] == row[0]) return;
    }
    if (row[found_.from].empty() || row[found_.to].empty()) {
      --found_.end;
    } else if (is_entry(row[found_.to])) {
      reading_.doubt(row.line, "literal=yes", "'{}' may be a total or a move; delete it, or", row.shown());
    }
  }

  const CellTable& table_;
  const Reading& reading_;
  Records found_;
};

}  // namespace

std::optional<Records> records_under(const TableRow& row, bool any_words) {
  Records records{.from = nowhere, .to = nowhere};
  std::vector<std::size_t> spare;  // for an end that has no heading of its own
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Meaning meaning = meaning_of(records.headings.emplace_back(trimmed(row[column])));
    if (meaning == Meaning::from) records.from = std::min(records.from, column);
    if (meaning == Meaning::to) records.to = std::min(records.to, column);
    const bool is_unknown =
        (meaning == Meaning::unknown || meaning >= Meaning::layout) && !row[column].empty();
    if (meaning == Meaning::node || (any_words && is_unknown)) spare.push_back(column);
  }
  if (!any_words && records.from == records.to) return std::nullopt;
  for (auto next = spare.begin(); std::size_t* end : {&records.from, &records.to}) {
    if (*end == nowhere && next == spare.end()) return std::nullopt;
    if (*end == nowhere) *end = *next++;
  }
  return records;
}

Records tidy_records(const CellTable& table, const Reading& reading) {
  return RecordFinder(table, reading).find();
}

}  // namespace grundy::detail::readers
