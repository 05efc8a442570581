#include "input/graphs/cells.hpp"

#include <algorithm>

#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string/literal_string.hpp>

#include "core/text.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// The candidate that stands on the most lines; the earlier one on a tie.
char guess_separator(std::string_view text) {
  std::vector<std::string> lines = sample_lines(text);
  for (std::string& line : lines) {
    line = trimmed(std::string_view(line).substr(0, line.find("{'")));  // networkx's attributes
    const std::size_t comment = find_comment(line);
    if (comment != std::string::npos && has_any_of(trimmed(line.substr(0, comment)), "\t;,| "))
      line = trimmed(line.substr(0, comment));
  }
  const auto lines_with = [&](char separator) {
    return std::ranges::count_if(
        lines, [&](const std::string& line) { return line.find(separator) != std::string::npos; });
  };
  const auto only_ends_lines = [&](char separator) {
    return std::ranges::all_of(lines, [&](const std::string& line) {
      return line.find(separator) >= line.size() - 1 || line.empty();
    });
  };
  char best = 0;
  for (const char candidate : {'\t', ';', ',', '|'}) {
    if (!only_ends_lines(candidate) && lines_with(candidate) > lines_with(best)) best = candidate;
  }
  if (best != 0) return lines_with(' ') > 2 * lines_with(best) + 1 ? ' ' : best;
  // `a b;` ends a statement, and `a b,` is a name and an empty cell.
  if (lines_with(';') > 0 && lines_with(' ') == 0) return ';';
  return lines_with(',') > 0 && lines_with(' ') <= 2 * lines_with(',') + 1 ? ',' : ' ';
}

/// Reads one cell at a time, so as to know each cell's line and whether it stood in quotes.
class CellParser {
 public:
  CellParser(std::string_view text, const std::string& path) : rest_(text), path_(path) {
    const std::string_view first_line = text.substr(0, text.find('\n'));
    if (first_line.starts_with("sep=") && first_line.size() == 5) {  // Excel's own declaration
      separator_ = first_line.back();
      rest_.remove_prefix(first_line.size());
    } else {
      separator_ = guess_separator(text);
    }
  }

  CellTable read(Budget& budget) {
    std::vector<TableCell> cells;
    while (!rest_.empty()) {
      budget.tick();
      row_line_ = line_;
      skip_blanks();
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      // Before a tab, # is a board of one square or the heading of a column of row numbers.
      if (line.empty() || (is_comment(line) && !line.starts_with("#\t"))) {
        skip_line();
        continue;
      }
      cells.clear();
      for (bool more = true; more;) more = read_cell(cells);
      // A semicolon may end each row, as it ends a statement.
      if (separator_ != ';' && !cells.empty() && !cells.back().quoted && cells.back().text.ends_with(';') &&
          std::ranges::count(line, ';') == 1)
        cells.back().text = trimmed(cells.back().text.substr(0, cells.back().text.size() - 1));
      if (!is_markdown_rule(line)) table_.add_row(cells, row_line_);
    }
    return std::move(table_);
  }

 private:
  [[nodiscard]] bool is_markdown_rule(std::string_view line) const {
    return separator_ == '|' && table_.size() > 0 && table_[table_.size() - 1].line + 1 == row_line_ &&
           std::ranges::any_of(table_[table_.size() - 1].shown(), is_letter) && has_text(line, "--") &&
           line.find_first_not_of("|-: ") == std::string_view::npos;
  }

  void skip_blanks() {
    while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) rest_.remove_prefix(1);
  }

  void skip_line() {
    rest_.remove_prefix(rest_.find('\n') + 1);
    ++line_;
  }

  /// False at the end of the row.
  bool read_cell(std::vector<TableCell>& cells) {
    skip_blanks();
    // networkx's attributes, and a comment among spaces, take the rest of the line.
    const bool is_dictionary = cells.size() >= 2 && rest_.starts_with("{'");
    const bool is_remark =
        separator_ == ' ' && !cells.empty() && (rest_.starts_with("# ") || rest_.starts_with("// "));
    const std::string_view tail =
        is_dictionary || is_remark ? trimmed(rest_.substr(0, rest_.find('\n'))) : "";
    if (is_dictionary || tail.size() > 2) {
      if (is_dictionary) cells.push_back({tail});
      skip_line();
      return false;
    }
    if (rest_.starts_with("=\"")) rest_.remove_prefix(1);  // how spreadsheets keep digits as text
    const std::string ends = separator_ == ' ' ? " \t\n" : std::string{separator_, '\n'};
    // Elsewhere than at the start, a quote is a letter, as in 5".
    const std::string_view quoted = rest_.starts_with('"') && separator_ != '"' ? read_quoted() : "";
    const std::string_view bare = rest_.substr(0, rest_.find_first_of(ends));
    if (!quoted.empty() && bare.find_first_not_of(" \t") != std::string_view::npos)
      refuse("{}:{}: text follows a closing quote", path_, line_);
    cells.push_back(quoted.empty() ? TableCell{trimmed(bare)} : table_.cell_for(quoted));
    const bool ends_row = rest_[bare.size()] == '\n';
    rest_.remove_prefix(bare.size() + 1);
    if (ends_row) ++line_;
    return !ends_row;
  }

  /// The text up to the closing quote, with both quotes. It may span lines, and has "" for a quote.
  std::string_view read_quoted() {
    namespace x3 = boost::spirit::x3;
    std::string_view::iterator end = rest_.begin();
    if (!x3::parse(end, rest_.end(), '"' >> *(~x3::char_('"') | "\"\"") >> '"'))
      refuse("{}:{}: a quote is never closed", path_, row_line_);
    const std::string_view quoted(rest_.begin(), end);
    rest_.remove_prefix(quoted.size());
    line_ += std::ranges::count(quoted, '\n');
    return quoted;
  }

  std::string_view rest_;
  const std::string& path_;
  char separator_ = ',';
  CellTable table_;
  std::size_t line_ = 1;
  std::size_t row_line_ = 1;
};

std::span<const TableCell> without_empty_end(std::span<const TableCell> cells) {
  while (!cells.empty() && cells.back().text.empty()) cells = cells.first(cells.size() - 1);
  return cells;
}

}  // namespace

std::string CellTable::Row::shown() const {
  std::string text;
  for (const TableCell& cell : cells) text.append(cell.text).append(" ");
  return shortened(trimmed(text));
}

void CellTable::add_row(std::span<const TableCell> cells, std::size_t line) {
  cells = without_empty_end(cells);
  if (cells.empty()) return;
  rows_.push_back({cells_.size(), cells.size(), line});
  cells_.insert(cells_.end(), cells.begin(), cells.end());
}

void CellTable::replace_row(std::size_t row, std::span<const TableCell> cells) {
  cells = without_empty_end(cells);
  std::ranges::copy(cells, cells_.begin() + static_cast<std::ptrdiff_t>(rows_[row].first));
  rows_[row].count = cells.size();
}

TableCell CellTable::cell_for(std::string_view name) {
  if (name.starts_with("=\"")) name.remove_prefix(1);
  if (name.size() < 2 || name.front() != '"' || name.back() != '"') return {name};
  const std::string_view inner = trimmed(name.substr(1, name.size() - 2));
  return {has_text(inner, "\"") ? keep(replaced(inner, "\"\"", "\"")) : inner, true};
}

std::vector<std::string> sample_lines(std::string_view text) {
  constexpr std::size_t sample_bytes = 1U << 16U;
  std::vector<std::string> lines;
  std::size_t taken = 0;
  while (!text.empty() && taken < sample_bytes) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (trimmed(line).empty() || is_comment(line)) continue;
    taken += line.size();
    std::string& bare = lines.emplace_back();
    bool quoted = false;
    for (const char c : trimmed(line)) {
      if (c == '"' && (quoted || bare.empty() || !is_word_character(bare.back()))) quoted = !quoted;
      if (!quoted || c == '"') bare += c;
    }
  }
  return lines;
}

CellTable read_cells(std::string_view text, const std::string& path, Budget& budget) {
  return CellParser(text, path).read(budget);
}

}  // namespace grundy::detail
