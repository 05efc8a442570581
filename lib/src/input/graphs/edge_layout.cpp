#include "input/graphs/edge_layout.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "core/text.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// The column under the first of `words` that heads one.
std::optional<std::size_t> column_named(const CellTable::Row& row, std::string_view words) {
  for (const std::string_view word : split(words, " ")) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string_view heading = row[column].text.substr(0, find_comment(row[column].text));
      if (trimmed(replaced(replaced(lower_case(heading), "#", ""), ":", "")) == word) return column;
    }
  }
  return std::nullopt;
}

/// The attribute that a column of numbers or owners gives; empty for any other. A heading that has other uses
/// counts only if all the cells below it fit.
std::string_view numeric_meaning(const CellTable& table, const EdgeLayout& layout, std::size_t column,
                                 const GraphOptions& options) {
  const std::string heading = lower_case(layout.header[column]);
  const std::string_view word = trimmed(std::string_view(heading).substr(0, heading.find_first_of("([%#:")));
  const auto all_cells = [&](const auto& fits) {
    for (std::size_t row = layout.first_row; row < table.size(); ++row) {
      const std::string_view cell = table[row][column].text;
      if (!cell.empty() && cell != layout.header[column] && !fits(cell)) return false;
    }
    return true;
  };
  if (is_one_of(word, "chance reward rewards utility") && all_cells(std::not_fn(is_numeral))) return {};
  const bool is_weight = word == "weight" && (options.normalise || options.labels == Labels::chance);
  if ((is_one_of(word, probability_words) && (word != "p" || all_cells(is_numeral))) || is_weight)
    return has_text(heading, "%") ? "percentage" : "probability";
  if (is_one_of(word, gain_words)) return "gain";
  if (is_one_of(word, payoff_words)) return "payoff";
  if (is_one_of(word, "owner type kind turn") &&
      all_cells([](std::string_view cell) { return owner_named(cell) != Owner::none; }))
    return "owner";
  if (word == "ending" &&
      all_cells([](std::string_view cell) { return is_one_of(lower_case(cell), "win lose draw"); }))
    return "ending";
  return {};
}

void add_numeric_meanings(const CellTable& table, EdgeLayout& layout, const GraphOptions& options) {
  for (std::size_t column = 0; column < layout.header.size(); ++column) {
    if (layout.meanings[column].empty())
      layout.meanings[column] = numeric_meaning(table, layout, column, options);
  }
  const auto has = [&](std::string_view meaning) { return std::ranges::count(layout.meanings, meaning) > 0; };
  if (has("label") || !(has("probability") || has("percentage"))) return;
  for (std::size_t column = 0; column < layout.header.size(); ++column) {
    if (is_one_of(lower_case(layout.header[column]), "action event")) layout.meanings[column] = "label";
  }
}

std::optional<EdgeLayout> layout_under_header(const CellTable& table, Format format, GraphFile& graph) {
  bool has_title = false;
  for (std::size_t index = 0; index < std::min(table.size(), most_title_rows); ++index) {
    const CellTable::Row row = table[index];
    has_title |= row.size() == 1;
    // Rows above a header are a title, unless they look like moves: then the "header" is one too.
    if (!names_both_ends(row) || (index >= 2 && !has_title)) continue;
    EdgeLayout layout{.first_row = index + 1,
                      .from = *column_named(row, source_words),
                      .to = *column_named(row, target_words)};
    for (const TableCell& cell : row.cells) layout.header.push_back(cell.text);
    layout.meanings.resize(row.size());
    if (const auto column = column_named(row, "player side who")) layout.meanings[*column] = "player";
    if (const auto column = column_named(row, "name label move")) layout.meanings[*column] = "label";
    if (const auto column = column_named(row, "again"); column && format != Format::edges)
      layout.meanings[*column] = "again";
    // R leaves out the heading of its row names, and pandas leaves it empty.
    const auto is_wider = [&](std::size_t below) {
      return table[below].size() == row.size() + 1 && table[below][0].quoted &&
             table[below][0].text == std::to_string(below - index);
    };
    if (layout.first_row < table.size() && is_wider(layout.first_row) && is_wider(table.size() - 1)) {
      layout.header.insert(layout.header.begin(), "");
      layout.meanings.insert(layout.meanings.begin(), "");
      ++layout.from;
      ++layout.to;
    }
    if (graph.options().numbers) add_numeric_meanings(table, layout, graph.options());
    for (std::size_t above = 0; above < index; ++above) {
      const std::string_view first = table[above][layout.from].text;
      bool recurs = false;
      for (std::size_t below = layout.first_row;
           below < table.size() && table[above].size() > 1 && !first.empty(); ++below) {
        for (const TableCell& cell : {table[below][layout.from], table[below][layout.to]})
          recurs |= !cell.text.empty() && (cell.text == first || cell.text == table[above][layout.to].text);
      }
      if (!recurs) continue;
      graph.remark_once("title", table[above].line, [&] {
        return fmt::format("the row '{}' stands above the header, so it was read as a title",
                           table[above].shown());
      });
    }
    return layout;
  }
  return std::nullopt;
}

/// Cuts `# ...` off the rows, unless the mark also stands where no comment can: before the end of a move.
void cut_comments(CellTable& table, const EdgeLayout& layout, GraphFile& graph) {
  const std::size_t last_name = std::max(layout.from, layout.to);
  const auto comment_in = [](const TableCell& cell) {
    return cell.quoted ? std::string_view::npos : find_comment(cell.text);
  };
  for (std::size_t index = layout.first_row; index < table.size(); ++index) {
    const CellTable::Row row = table[index];
    if (row.size() > last_name && comment_in(row[std::min(layout.from, layout.to)]) != std::string_view::npos)
      return;
  }
  std::vector<TableCell> cells;
  for (std::size_t index = layout.first_row; index < table.size(); ++index) {
    const CellTable::Row row = table[index];
    for (std::size_t column = std::min(last_name, row.size() - 1); column < row.size(); ++column) {
      const bool is_free_text = column < layout.header.size() && column != last_name &&
                                (layout.meanings[column].empty() || layout.meanings[column] == "label");
      const bool is_whole = column > last_name && !row[column].quoted && row[column].text.starts_with("# ");
      const std::size_t at = is_whole ? 0 : comment_in(row[column]);
      if (is_free_text || at == std::string_view::npos) continue;
      if (column <= last_name) {
        graph.remark_once("comment cut", row.line, [&] {
          return fmt::format(
              "'{}' was read as a comment; if it is part of a name, put the name in double quotes",
              shortened(row[column].text.substr(at)));
        });
      }
      cells.assign(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(column));
      cells.push_back({trimmed(row[column].text.substr(0, at))});
      table.replace_row(index, cells);
      break;
    }
  }
}

std::optional<std::size_t> count_in(const TableCell& cell) {
  const std::optional<std::int64_t> number = to_integer(cell.text);
  return number && *number >= 0 ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

/// The counts at the top: `n m`, or `n` and `m` on a row each, or `n` alone.
struct Counts {
  std::size_t rows;
  std::size_t positions;
  std::optional<std::size_t> moves;
};

std::optional<Counts> counts_at(const CellTable& table, std::size_t first) {
  if (first >= table.size() || table[first].size() > 2 || !count_in(table[first][0])) return std::nullopt;
  const std::size_t positions = *count_in(table[first][0]);
  if (table[first].size() == 2) {
    const std::optional<std::size_t> moves = count_in(table[first][1]);
    return moves ? std::optional(Counts{first + 1, positions, moves}) : std::nullopt;
  }
  const bool has_second =
      first + 1 < table.size() && table[first + 1].size() == 1 && count_in(table[first + 1][0]);
  return has_second ? Counts{first + 2, positions, count_in(table[first + 1][0])}
                    : Counts{first + 1, positions, std::nullopt};
}

EdgeLayout counted_layout(const CellTable& table, const GraphFile& graph) {
  std::size_t first = 0;
  while (first + 1 < table.size() && std::ranges::any_of(table[first][0].text, is_letter))
    ++first;  // a title
  const std::optional<Counts> counts = counts_at(table, first);
  if (!counts || first > 1)
    refuse("{}: a counted list begins with the number of positions and the number of moves",
           graph.place(table[0].line));
  if (counts->moves && *counts->moves != table.size() - counts->rows) {
    refuse("{}: this announces {}, but below it there are {}", graph.place(table[first].line),
           counted(*counts->moves, "move"), table.size() - counts->rows);
  }
  if (first == 1)
    graph.budget().remark(
        fmt::format("{}: the row '{}' was read as a heading", graph.path(), table[0].shown()));
  return {.first_row = counts->rows, .positions = counts->positions};
}

void remark_if_counted(const CellTable& table, std::size_t first, GraphFile& graph) {
  const std::optional<Counts> counts = counts_at(table, first);
  if (!counts || counts->rows == table.size()) return;
  if (counts->moves && *counts->moves != table.size() - counts->rows) return;
  std::unordered_set<std::string_view> names;
  for (std::size_t index = counts->rows; index < table.size(); ++index) {
    if (table[index].size() < 2) return;
    for (const TableCell& cell : table[index].cells.first(2)) {
      if (count_in(cell).value_or(0) > counts->positions) return;
      names.insert(cell.text);
    }
  }
  if (names.size() > counts->positions) return;
  graph.remark_once("counted", table[first].line, [&] {
    return fmt::format(
        "'{0}' was read as a {1}; if it counts what follows, write {2}:format=counted, and if not, "
        "{2}:format=edges",
        table[first].shown(), table[first].size() == 1 ? "position" : "move", graph.path());
  });
}

/// Without a header, first rows whose names occur nowhere else may be headings.
std::size_t count_headings(const CellTable& table, GraphFile& graph) {
  std::size_t index = 0;
  for (; index < std::min(table.size(), most_title_rows); ++index) {
    const CellTable::Row row = table[index];
    std::unordered_set<std::string_view> words;
    for (const TableCell& cell : row.cells) words.insert(cell.text);
    bool recurs = false;
    bool has_later_moves = false;
    bool others_are_numbers = true;
    for (std::size_t later = index + 1; later < table.size() && !recurs; ++later) {
      if (table[later].size() < 2) continue;
      has_later_moves = true;
      for (const TableCell& cell : table[later].cells.first(2)) {
        recurs |= words.contains(cell.text);
        others_are_numbers &= !cell.text.empty() && (is_digit(cell.text.front()) || cell.text.front() == '-');
      }
    }
    if (recurs || !has_later_moves || (!row[0].text.empty() && is_digit(row[0].text.front()))) break;
    const bool is_heading = row.size() == 1 || others_are_numbers;
    graph.budget().remark(
        fmt::format("{}: the row '{}' was read as a {}; a header row from,to leaves no doubt", graph.path(),
                    row.shown(), is_heading ? "heading" : "move"));
    if (!is_heading) break;
  }
  return index;
}

/// A sheet's table need not begin in its first column.
void drop_empty_margin(CellTable& table) {
  std::size_t margin = SIZE_MAX;
  for (std::size_t index = 0; index < table.size() && margin > 0; ++index) {
    const auto cells = table[index].cells;
    margin = std::min(
        margin, static_cast<std::size_t>(
                    std::ranges::find_if(cells, [](const TableCell& cell) { return !cell.text.empty(); }) -
                    cells.begin()));
  }
  for (std::size_t index = 0; index < table.size() && margin > 0; ++index)
    table.replace_row(index, table[index].cells.subspan(margin));
}

}  // namespace

bool EdgeLayout::is_header(const CellTable::Row& row) const {
  return !header.empty() && std::ranges::equal(row.cells, header, {}, &TableCell::text);
}

bool names_both_ends(const CellTable::Row& row) {
  return column_named(row, source_words) && column_named(row, target_words);
}

EdgeLayout find_layout(CellTable& table, Format format, GraphFile& graph) {
  if (table.size() == 0) return {};
  drop_empty_margin(table);
  const std::optional<EdgeLayout> headed =
      format == Format::counted ? std::nullopt : layout_under_header(table, format, graph);
  cut_comments(table, headed.value_or(EdgeLayout()), graph);
  if (headed) return *headed;
  if (format == Format::counted) return counted_layout(table, graph);
  if (format == Format::unstated && looks_like_matrix(table)) {
    for (std::size_t index = 0; index < table.size(); ++index) {
      if (table[index].size() > 2)
        refuse(
            "{0} looks like a matrix; to read it as one, with a move or a chance from each row to each "
            "column, write {0}:format=matrix",
            graph.path());
    }
    graph.remark_once("matrix", 0, [&] {
      return fmt::format(
          "each row was read as a move; if this is a matrix, write {0}:format=matrix, and if not, "
          "{0}:format=edges",
          graph.path());
    });
  }
  const std::size_t headings = count_headings(table, graph);
  if (format == Format::unstated) remark_if_counted(table, headings, graph);
  return {.first_row = headings};
}

}  // namespace grundy::detail
