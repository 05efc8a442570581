#include <set>

#include "core/escape.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"

namespace grundy::detail::readers {
namespace {

using Texts = std::vector<std::string_view>;

/// 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(const Texts& texts) {
  for (std::int64_t next = !texts.empty() && texts.front() == "0" ? 0 : 1;
       const std::string_view text : texts) {
    if (to_integer(text) != next++) return false;
  }
  return texts.size() > 1;
}

Rational amount_in(std::string_view text) { return exact_numeral(text).value_or(-1); }

/// As stakes or prices do: from 0 or more, each above the last.
bool rises(const Texts& texts) {
  return texts.size() > 1 && amount_in(texts[0]) >= 0 &&
         std::ranges::adjacent_find(texts, std::greater_equal(), amount_in) == texts.end();
}

bool rises_evenly(const Texts& texts) {
  const auto step = [&](std::size_t at) { return amount_in(texts[at]) - amount_in(texts[at - 1]); };
  for (std::size_t at = 2; at < texts.size(); ++at) {
    if (step(at) != step(1)) return false;
  }
  return counts_up(texts) || (texts.size() > 2 && rises(texts));
}

/// Payoffs often rise by chance, so that counts only under a word, and for two only if they are like 10
/// and 20.
bool may_name_rows(const Texts& texts, std::string_view heading) {
  return rises_evenly(texts) || (heading.size() > 2 && rises(texts) &&
                                 (texts.size() > 2 || amount_in(texts[1]) == 2 * amount_in(texts[0])));
}

bool are_distinct(const Texts& texts) { return std::set(texts.begin(), texts.end()).size() == texts.size(); }

Texts texts_of(const TableRow& row, std::size_t first) {
  Texts texts;
  for (std::size_t column = first; column < row.size(); ++column) texts.push_back(row[column]);
  return texts;
}

/// R's `[,1]` and `[1,]` are both called 1.
std::string name_in(std::string_view cell) {
  const bool is_index = cell.starts_with("[,") || cell.ends_with(",]");
  return printable(is_index ? replaced(unbracketed(cell), ",", "") : std::string(trimmed(cell)));
}

/// One word or sign for all columns.
bool is_units_row(const TableRow& row) {
  const auto is_same = [&](const TableCell& cell) {
    return cell.text.empty() || cell.text == row.cells.back().text;
  };
  return row.filled() > 1 && !row.has_entries() && std::ranges::all_of(row.cells, is_same);
}

class GridFinder {
 public:
  GridFinder(Grid& grid, std::size_t first, std::size_t end)
      : grid_(grid), table_(grid.table), reading_(grid.reading), first_(first), body_(first), end_(end) {}

  void find() {
    while (body_ < end_ && !table_[body_].has_entries()) ++body_;
    if (body_ < end_ && reading_.has_header != false) find_header();
    if (body_ == end_) refuse_without_numbers();
    if (table_[first_].filled() == 1 && first_ < body_ && !table_[first_].shown().ends_with('='))
      grid_.title = name_in(table_[first_].cells.back().text);
    const std::optional<std::size_t> names = find_columns();
    if (names) grid_.corner = heading(*names);
    for (std::size_t row = body_; row < end_; ++row) {
      if (names && reading_.ignores(table_[row][*names])) continue;
      grid_.lines[0].push_back(row);
      if (names) grid_.names[0].push_back(name_in(table_[row][*names]));
    }
    for (const std::size_t column : grid_.lines[1]) {
      if (header_) grid_.names[1].push_back(name_in(heading(column)));
    }
    if (grid_.height() == 0 || grid_.width() == 0) refuse_without_numbers();
  }

 private:
  [[noreturn]] void refuse_without_numbers() const {
    if (first_ < end_ && !table_[end_ - 1].has_entries()) {
      const TableRow last = table_[end_ - 1];
      if (const std::string_view cell = last.cells.back().text; has_any_of(cell, "0123456789"))
        reading_.fault(table_.lines_are_rows ? 0 : last.line,
                       "'{}' is no plain number; write one such as -3, 0.25 or 1/4, without a unit",
                       shortened(cell));
    }
    refuse("{} has no numbers", reading_.path);
  }

  [[nodiscard]] Texts column_from(std::size_t first, std::size_t column) const {
    reading_.budget.tick(end_ - first);
    Texts texts;
    for (std::size_t row = first; row < end_; ++row) texts.push_back(trimmed(table_[row][column]));
    return texts;
  }
  [[nodiscard]] std::string_view heading(std::size_t column) const {
    return header_ && column >= shift_ ? trimmed(table_[*header_][column - shift_]) : "";
  }

  /// It is the first full row of words, or else the last that is more than a title.
  void find_header() {
    const auto is_full = [&](const TableRow& row) {
      return row.size() == table_[body_].size() && row.filled() + 1 >= row.size() &&
             are_distinct(texts_of(row, 1));
    };
    for (std::size_t row = first_; row < body_ && !(header_ && is_full(table_[*header_])); ++row) {
      if (table_[row].filled() > 1 && !(header_ && is_units_row(table_[row]))) header_ = row;
    }
    const bool is_ruled = table_.header_row == body_ && !is_entry(table_[body_][0]);
    if (!header_ && (reading_.has_header || is_ruled || has_numbers_for_headings())) header_ = body_;
    if (header_) body_ = *header_ + 1;
    if (header_ && body_ + 1 < end_ && is_units_row(table_[body_])) ++body_;
  }

  /// Numbers are headings if the corner is empty or left out, or if the rows are named alike.
  [[nodiscard]] bool has_numbers_for_headings() const {
    if (body_ + 1 == end_) return false;
    const TableRow top = table_[body_];
    if (top[0].empty() || has_text(top[0], "\\"))
      return top[0] != table_[body_ + 1][0] || top.filled() < table_[body_ + 1].filled();
    const Texts side = column_from(body_ + 1, 0);
    const bool lacks_corner = top.written + 1 == table_[body_ + 1].written;
    const Texts headings = texts_of(top, lacks_corner || is_entry(top[0]) ? 0 : 1);
    if (lacks_corner || (!is_entry(top[0]) && is_entry(side.front())))
      return headings == side || (counts_up(headings) && (counts_up(side) || !is_entry(side.front())));
    if (reading_.literal) return false;
    if (reading_.format == "matrix")
      return counts_up(headings) && headings.size() == side.size() && headings.back() != "1";
    const bool is_from_pandas = table_.separator == ',' && top[0] == "0" &&
                                (top.size() > 2 || side.size() > 1) && counts_up(headings);
    if (is_from_pandas ||
        (!is_entry(top[0]) && (top[0].size() > 2 ? rises(headings) : rises_evenly(headings))))
      reading_.doubt(top.line, "header=yes header=no", "'{}' may number the columns, or be payoffs;",
                     top.shown());
    return false;
  }

  [[nodiscard]] bool is_note(std::size_t column) const {
    return meaning_of(heading(column)) == Meaning::note && heading_word(heading(column)) != "no";
  }

  [[nodiscard]] bool holds_names(std::size_t column, bool has_names) const {
    const Texts cells = column_from(body_, column);
    const std::string word = heading_word(heading(column));
    if (has_text(heading(column), "\\") ||
        is_one_of(word, "strategy strategies action from fromto state name player1 playera"))
      return true;
    if (std::ranges::none_of(cells, is_entry))
      return word.empty() ? header_ || !reading_.is_typed : !has_names;
    const std::size_t last = table_[body_].size() - 1;
    if (!header_ || has_names || (column < last && heading(last).empty() && !is_entry(table_[body_][last])))
      return false;
    if (heading(column).empty() || heading(column) == "#") return true;
    // Beside numbers that name the columns, a word heads those that name the rows.
    const bool is_corner = column == 0 && !is_entry(heading(0)) && is_entry(heading(1));
    if (is_corner && (rises(cells) || cells == texts_of(table_[*header_], 1))) return true;
    if (!(is_corner || may_name_rows(cells, word)) || reading_.literal || table_[body_].size() < 3)
      return false;
    if (reading_.format == "matrix") return counts_up(cells) && table_[body_].size() > cells.size();
    if (is_note(column) ? counts_up(cells) : column > 0) return is_note(column);
    reading_.doubt(0, "ignore=" + word + " literal=yes",
                   "the column '{}' may number the rows, or be payoffs;", word);
  }

  /// Returns that of the rows' names. It stands first, or after a player's name or an index; or else last.
  std::optional<std::size_t> find_columns() {
    const TableRow top = table_[body_];
    const bool ends_with_name = is_entry(top[0]) && !is_entry(top.cells.back().text);
    if (header_ && table_[*header_].written + 1 == top.written && !ends_with_name &&
        !table_[*header_][0].empty())
      shift_ = 1;
    std::size_t width = header_ ? table_[*header_].size() + shift_ : 0;
    for (std::size_t row = body_; row < end_; ++row) width = std::max(width, table_[row].size());
    std::vector<std::size_t>& columns = grid_.lines[1];
    for (std::size_t column = 0; column < width; ++column) {
      const bool has_notes =
          is_note(column) && column > 0 && !std::ranges::all_of(column_from(body_, column), is_entry);
      if (!has_notes && !reading_.ignores(heading(column))) columns.push_back(column);
    }
    std::optional<std::size_t> names;
    const auto gaps_in = [&](std::size_t column) {
      return std::ranges::count(column_from(body_, column), "");
    };
    while (columns.size() > 1 && holds_names(columns.front(), names && gaps_in(*names) == 0)) {
      if (std::cmp_less(gaps_in(columns.front()), end_ - body_)) names = columns.front();
      columns.erase(columns.begin());
    }
    if (names || columns.size() < 2 || gaps_in(columns.back()) > 0 || !holds_names(columns.back(), false))
      return names;
    names = columns.back();
    columns.pop_back();
    return names;
  }

  Grid& grid_;
  const CellTable& table_;
  const Reading& reading_;
  std::size_t first_;
  std::size_t body_;
  std::size_t end_;
  std::optional<std::size_t> header_;
  std::size_t shift_ = 0;  // 1 if the header leaves out the corner
};

/// Those of "sum", "mean", "min" and "max" that a row or column is of two or more others, and is no copy of
/// one.
std::set<std::string_view> arithmetic_of(const Grid& grid, std::size_t axis, std::size_t line) {
  std::set<std::string_view> found{"sum", "mean", "min", "max"};
  std::set<std::size_t> differing;
  std::vector<Rational> others;
  for (std::size_t place = 0; place < grid.lines[1 - axis].size(); ++place) {
    if (!grid.names[1 - axis].empty() && names_margin(grid.names[1 - axis][place])) continue;
    const auto number_in = [&](std::size_t at) {
      return exact_numeral(axis == 0 ? grid.at(at, place) : grid.at(place, at));
    };
    const std::optional<Rational> own = number_in(line);
    Rational sum;
    others.clear();
    for (std::size_t other = 0; other < grid.lines[axis].size(); ++other) {
      grid.reading.budget.tick(8);
      if (other == line || names_margin(grid.names[axis][other])) continue;
      sum += others.emplace_back(number_in(other).value_or(0));
      if (others.back() != own) differing.insert(other);
    }
    if (others.size() < 2) return {};
    if (own != sum) found.erase("sum");
    if (own != sum / others.size()) found.erase("mean");
    if (own != std::ranges::min(others)) found.erase("min");
    if (own != std::ranges::max(others)) found.erase("max");
    if (found.empty()) break;
  }
  return !others.empty() && (differing.size() == others.size() || names_margin(grid.names[axis][line]))
             ? found
             : std::set<std::string_view>();
}

/// Beside a solved game, a row or column often holds a player's mix.
bool holds_a_mix(const Grid& grid, std::size_t axis, std::size_t line) {
  const std::string word = heading_word(grid.names[axis][line]);
  if (!has_text(word, "mix") && !is_one_of(word, "q freq frequency weight weights")) return false;
  for (std::size_t place = 0; place < grid.lines[1 - axis].size(); ++place) {
    if (is_proper_chance(axis == 0 ? grid.at(line, place) : grid.at(place, line))) return true;
  }
  return false;
}

/// A margin is dropped if its heading and its arithmetic both say that it is one. If one says so, it is in
/// doubt.
void drop_margins(Grid& grid, std::size_t axis) {
  std::vector<std::string>& names = grid.names[axis];
  for (std::size_t line = names.size(); line-- > 0;) {
    const Meaning meaning = meaning_of(names[line]);
    const bool is_headed = names_margin(names[line]) || holds_a_mix(grid, axis, line) ||
                           (meaning >= Meaning::probability && meaning <= Meaning::payoff &&
                            names[line] != "P" && (names[line] != "p" || line + 1 == names.size()));
    if (!is_headed && line + 1 < names.size()) continue;
    const std::set<std::string_view> found = arithmetic_of(grid, axis, line);
    const std::string word = heading_word(names[line]);
    const auto fits = [&](std::string_view kind) {
      return kind.size() == 3 && kind != "sum" ? has_text(word, kind)
                                               : !has_text(word, "min") && !has_text(word, "max");
    };
    const bool is_state = grid.reading.format == "matrix" && !has_text(word, "total") && word != "sum";
    if (names_margin(word) && !is_state && std::ranges::any_of(found, fits)) {
      grid.lines[axis].erase(grid.lines[axis].begin() + static_cast<std::ptrdiff_t>(line));
      names.erase(names.begin() + static_cast<std::ptrdiff_t>(line));
    } else if ((grid.reading.format != "matrix" || (grid.reading.normalise && found.contains("sum"))) &&
               !word.empty() &&
               (is_headed || found.contains("sum") || found.contains(axis == 0 ? "max" : "min"))) {
      grid.reading.doubt(0, "ignore=" + word + " literal=yes", "'{}' may be a total or a remark, or be a {};",
                         shortened(names[line]), grid.reading.format == "matrix" ? "state" : "strategy");
    }
  }
}

}  // namespace

std::string Grid::place(std::size_t row, std::size_t column) const {
  const std::string where = table.lines_are_rows ? fmt::format("{}, row {}", reading.path, row + 1)
                                                 : reading.place(table[lines[0][row]].line);
  return fmt::format("{}, column {}", where, lines[1][column] + 1);
}

Grid tidy_grid(const CellTable& table, std::size_t first, std::size_t end, const Reading& reading) {
  Grid grid{table, reading};
  GridFinder(grid, first, end).find();
  for (std::size_t axis = 0; axis < 2 && !reading.literal; ++axis) drop_margins(grid, axis);
  return grid;
}

}  // namespace grundy::detail::readers
