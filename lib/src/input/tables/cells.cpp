// Delimited text and Markdown.
#include "core/transformed.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"
#include "input/tables/words.hpp"

namespace grundy::detail::readers {
namespace {

/// As in `3,1 0,2`, where the comma is within a cell.
bool spaces_part_numbers(std::string_view line) {
  for (std::size_t at = line.find(' ', 1); at != nowhere; at = line.find(' ', at + 1)) {
    if (is_digit(line[at - 1]) && starts_with_any(trimmed(line.substr(at)), "0123456789-") &&
        !trimmed(line.substr(at)).starts_with("- "))
      return has_text(line, ",");
  }
  return false;
}

/// The candidate that stands on the most lines; the earlier one on a tie.
char likeliest_separator(std::string_view text, Content content) {
  const std::vector<std::string> lines = sample_lines(text);
  const auto lines_with = [&](char separator) {
    return std::ranges::count_if(lines,
                                 [&](const std::string& line) { return line.find(separator) != nowhere; });
  };
  const auto is_boxed = [](const std::string& line) { return line.starts_with('|') && line.ends_with('|'); };
  if (std::ranges::any_of(lines, is_boxed) &&
      lines_with('|') >= std::max(lines_with('\t'), lines_with(',') - 1))
    return '|';
  // `a b;` ends a statement.
  const auto is_statement = [](const std::string& line) { return line.find(';') >= line.size() - 1; };
  char best = 0;
  for (const char candidate : {'\t', ';', ',', '|'}) {
    if (candidate == ';' && lines_with(' ') > 0 && std::ranges::all_of(lines, is_statement)) continue;
    if (lines_with(candidate) > lines_with(best)) best = candidate;
  }
  const bool is_in_cells = best == ',' && content == Content::numbers &&
                           2 * lines_with(' ') > lines_with(',') &&
                           std::ranges::any_of(lines, spaces_part_numbers);
  return best == 0 || is_in_cells || lines_with(' ') > 2 * lines_with(best) + 1 ? ' ' : best;
}

class CellParser {
 public:
  CellParser(CellTable& table, Content content, const Reading& reading)
      : table_(table), separator_(table.separator), content_(content), reading_(reading) {}

  void read(std::string_view text) {
    for (rest_ = text; !rest_.empty(); ++line_) {
      reading_.budget.tick();
      skip_blanks();
      const std::string_view line = this_line();
      if (is_rule(line)) {
        if (table_.size() > 0 && !table_.header_row && table_[table_.size() - 1].line + 1 == line_ &&
            line[0] != '+')
          table_.header_row = table_.size() - 1;
      } else if (is_remark(line)) {
        table_.has_comments = true;
      } else if (content_ == Content::numbers && trimmed(line).ends_with('=')) {
        table_.add_row(std::array{TableCell{trimmed(line)}}, line_);  // MATLAB's title
      } else {
        read_row();
      }
      rest_.remove_prefix(std::min(this_line().size() + 1, rest_.size()));
    }
  }

 private:
  [[nodiscard]] std::string_view this_line() const { return rest_.substr(0, rest_.find('\n')); }
  [[nodiscard]] bool ends_cell(char c) const {
    return c == separator_ || c == '\n' || (c == '\t' && separator_ == ' ');
  }
  void skip_blanks() {
    while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) rest_.remove_prefix(1);
  }

  /// Without a bar at its start or words above it, such a line may be a move between two boards.
  [[nodiscard]] bool is_rule(std::string_view line) const {
    return separator_ == '|' && has_text(line, "-") && line.find_first_not_of("|+-: ") == nowhere &&
           (line.starts_with('|') || line.starts_with("+--") ||
            (table_.size() == 1 && std::ranges::any_of(table_[0].shown(), is_letter)));
  }

  /// `# .,end` is a row that begins with a board.
  [[nodiscard]] bool is_remark(std::string_view line) const {
    if (!is_comment(line)) return false;
    const std::size_t end = separator_ == ' ' ? nowhere : line.find(separator_);
    return end == nowhere ||
           (!reading_.literal && std::ranges::any_of(line.substr(0, end), is_word_character));
  }

  /// Stops at the end of the row's last line.
  void read_row() {
    const std::size_t first_line = line_;
    cells_.clear();
    has_groups_ = true;
    if (separator_ == '|' && rest_.starts_with('|')) rest_.remove_prefix(1);
    while (read_cell() && !rest_.empty() && !rest_.starts_with('\n')) rest_.remove_prefix(1);
    // A semicolon may end each row, as it ends a statement.
    if (separator_ != ';' && !cells_.empty() && !cells_.back().quoted && cells_.back().text.ends_with(';'))
      cells_.back().text.remove_suffix(1);

    table_.add_row(cells_, first_line);
  }

  /// False if the rest of the line holds no more cells.
  bool read_cell() {
    skip_blanks();
    if (separator_ == ' ' && !cells_.empty() && (rest_.starts_with("# ") || rest_.starts_with("// ")) &&
        trimmed(this_line()).size() > 2) {
      table_.has_comments = true;
      return false;
    }

    if (rest_.starts_with('"')) return read_quoted();
    std::size_t end = 0;
    if (has_groups_ && starts_with_any(rest_, "([{")) {
      end = group_length(this_line());
      has_groups_ = end > 0;
    }
    const auto goes_on = [&] {  // as `3, 1` does among spaces
      return content_ == Content::numbers && rest_[end] == ' ' && end > 0 && rest_[end - 1] == ',';
    };
    while (end < rest_.size() && (!ends_cell(rest_[end]) || goes_on())) ++end;
    const std::string_view text = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(end);
    if (text.empty() && separator_ == ' ') return false;
    cells_.push_back({without_markup(text)});
    return true;
  }

  /// It may span lines, and has "" for a quote.
  bool read_quoted() {
    const std::string_view quoted = rest_.substr(0, group_length(rest_));
    if (quoted.empty()) reading_.fault(line_, "a quote is never closed");
    line_ += static_cast<std::size_t>(std::ranges::count(quoted, '\n'));
    rest_.remove_prefix(quoted.size());
    if (separator_ != ' ') skip_blanks();
    if (!rest_.empty() && !ends_cell(rest_.front())) reading_.fault(line_, "text follows a closing quote");
    cells_.push_back(table_.cell_for(quoted));
    return true;
  }

  std::string_view without_markup(std::string_view text) {
    if (separator_ != '|' || reading_.literal) return text;
    for (const std::string_view mark : {"**", "`", "$"}) {
      if (text.size() <= 2 * mark.size() || !text.starts_with(mark) || !text.ends_with(mark) ||
          std::ranges::none_of(text, is_word_character))
        continue;
      text = mark == "$" ? table_.keep(latex_as_text(text))
                         : text.substr(mark.size(), text.size() - 2 * mark.size());
    }
    return text;
  }

  CellTable& table_;
  char separator_;
  Content content_;
  const Reading& reading_;
  std::string_view rest_;
  std::vector<TableCell> cells_;
  std::size_t line_ = 1;
  bool has_groups_ = true;
};

}  // namespace

std::size_t TableRow::filled() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(cells, [](const TableCell& cell) { return !cell.text.empty(); }));
}

bool TableRow::has_entries() const { return std::ranges::any_of(cells, is_entry, &TableCell::text); }

std::string TableRow::shown() const {
  return shortened(
      trimmed(joined(transformed(cells, [](const TableCell& cell) { return std::string(cell.text); }), " ")));
}

void CellTable::add_row(std::span<const TableCell> cells, std::size_t line) {
  const std::size_t written = cells.size();
  while (!cells.empty() && cells.back().text.empty()) cells = cells.first(cells.size() - 1);
  if (cells.empty()) return;
  rows_.push_back({cells_.size(), cells.size(), written, line});
  cells_.insert(cells_.end(), cells.begin(), cells.end());
}

std::string_view CellTable::keep(std::string_view text) {
  return *kept_.emplace_back(std::make_unique<std::string>(text));
}

TableCell CellTable::cell_for(std::string_view name) {
  if (name.size() < 2 || name.front() != '"' || name.back() != '"') return {name};
  const std::string_view inner = name.substr(1, name.size() - 2);
  return {has_text(inner, "\"") ? keep(replaced(inner, "\"\"", "\"")) : inner, true};
}

std::vector<std::string> sample_lines(std::string_view text) {
  constexpr std::size_t sample_bytes = 1U << 16U;
  std::vector<std::string> lines;
  for (std::size_t taken = 0; !text.empty() && taken < sample_bytes;) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (trimmed(line).empty() || is_comment(line)) continue;
    taken += line.size();
    line = trimmed(before_comment(trimmed(line)));
    std::string& outline = lines.emplace_back();
    std::size_t next = 0;
    each_outside_groups(line, [&](std::size_t at) {
      if (std::exchange(next, at + 1) != at) outline += '0';
      outline += line[at];
    });
    if (next != line.size()) outline += '0';
  }
  return lines;
}

CellTable read_cells(std::string_view text, Content content, const Reading& reading) {
  CellTable table;
  std::optional<std::string> lines = lines_of_latex(text, reading);
  const bool is_latex = lines.has_value();
  if (!lines && content == Content::numbers) lines = lines_of_array(text, reading);
  table.lines_are_rows = lines || reading.is_typed;
  if (lines) text = table.keep(*lines);
  if (text.starts_with("sep=") && text.find('\n') == 5) {  // Excel's own declaration
    table.separator = text[4];
    text.remove_prefix(5);
  } else {
    table.separator = is_latex ? '\t' : likeliest_separator(text, content);
  }
  CellParser(table, content, reading).read(text);
  return table;
}

}  // namespace grundy::detail::readers
