#include <algorithm>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "strategic/payoff_text.hpp"
#include "strategic/table_game.hpp"

namespace grundy::detail {
namespace {

using TypedTable = std::vector<std::vector<Payoffs>>;

bool is_any_of(char c, std::string_view signs) { return signs.find(c) != std::string_view::npos; }

/// As `split`, but not inside brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t first = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(is_any_of(text[at], "([{")) - static_cast<int>(is_any_of(text[at], ")]}"));
    if (depth != 0 || separators.find(text[at]) == std::string_view::npos) continue;
    pieces.push_back(text.substr(first, at - first));
    first = at + 1;
  }
  pieces.push_back(text.substr(first));
  return pieces;
}

bool opens_list(std::string_view text) { return !text.empty() && is_any_of(text.front(), "[{"); }

/// The rows, which are lists in brackets, or end with a semicolon, or else with a slash.
std::vector<std::string_view> rows_of_table(std::string_view typed) {
  std::string_view text = trimmed(typed);
  if (opens_list(text)) text = unbracketed(text);
  if (!opens_list(text))
    return split_outside_brackets(text, text.find(';') == std::string_view::npos ? "/\n" : ";");
  std::vector<std::string_view> rows = split_outside_brackets(text, ",;/ \t\r\n");
  std::erase(rows, "");
  for (std::string_view& row : rows) row = unbracketed(row);
  return rows;
}

bool is_pair(std::string_view cell) {
  return trimmed(cell).starts_with('(') && split_outside_brackets(unbracketed(cell), ",").size() == 2;
}

std::optional<Payoffs> read_cell(std::string_view cell) {
  return is_pair(cell) ? read_payoffs(replaced(unbracketed(cell), ",", ":")) : read_payoffs(cell);
}

TypedTable read_typed_table(std::string_view text) {
  TypedTable table;
  const std::vector<std::string_view> lines = rows_of_table(text);
  for (const std::string_view line : lines) {
    std::vector<std::string_view> cells = split_outside_brackets(line, ",");
    if (cells.size() == 1 && !read_payoffs(line)) {
      cells = split_outside_brackets(trimmed(line), " \t");
      std::erase(cells, "");
    }
    std::vector<Payoffs>& row = table.emplace_back();
    for (const std::string_view cell : cells) {
      if (is_pair(cell) && (lines.size() == 1 || cells.size() == 1))
        refuse("'{}' may be a row or a cell; write a row as [3,2], and a cell with a payoff for each as 3:2",
               shortened(trimmed(cell)));
      std::optional<Payoffs> payoffs = read_cell(cell);
      if (!payoffs || payoffs->size() > 2)
        refuse("row {} of the matrix has '{}', which is no payoff such as -2, 0.5, (1/3) or 3:2",
               table.size(), shortened(trimmed(cell)));
      row.push_back(*std::move(payoffs));
      if (row.back().size() != table.front().front().size())
        refuse("row {} of the matrix has '{}', but every cell needs one payoff, or every cell two",
               table.size(), shortened(trimmed(cell)));
    }
    if (row.empty()) refuse("row {} of the matrix is empty", table.size());
    if (row.size() != table.front().size())
      refuse("row {} of the matrix has {}, but row 1 has {}{}", table.size(), counted(row.size(), "cell"),
             table.front().size(),
             text.find_first_of(";[{") == std::string_view::npos
                 ? "; a / ends a row, so write a fraction as (1/3)"
                 : "");
  }
  return table;
}

class MatrixRules : public SpelledRules {
 public:
  explicit MatrixRules(bool own_payoffs)
      : SpelledRules("matrix", {.simultaneous = true, .own_payoffs = own_payoffs}) {}

  [[nodiscard]] Key parse(std::string_view typed) override {
    std::string text;
    for (const std::vector<Payoffs>& row : read_typed_table(typed)) {
      for (const Payoffs& cell : row) {
        for (const Rational& payoff : cell)
          text += (payoff.is_integer() ? payoff.text() : "(" + payoff.text() + ")") + ":";
        text.back() = ',';
      }
      text.back() = '/';
    }
    text.pop_back();
    return key_of(text);
  }

  [[nodiscard]] std::unique_ptr<StrategicGame> strategic_game(Key key,
                                                              const StrategicContext& context) override {
    return table_game(std::make_shared<NormalForm>(form_of_table(read_typed_table(print(key)))), context);
  }
};

class MatrixFamily : public Family {
 public:
  MatrixFamily() : Family(std::make_shared<MatrixRules>(false)) {}

  [[nodiscard]] std::shared_ptr<Rules> fitting(std::string_view position) override {
    return read_typed_table(position).front().front().size() == 1 ? usual() : with_own_payoffs_;
  }

 private:
  std::shared_ptr<Rules> with_own_payoffs_ = std::make_shared<MatrixRules>(true);
};

}  // namespace

Builtin matrix_game() {
  return {
      {.name = "matrix",
       .summary = "one picks a row and the other a column, at once",
       .rules =
           "Row picks a row and Column a column, neither seeing the other's choice. A cell with one number "
           "is what Column pays Row. A cell with two, such as 3:2, is what each gets.",
       .notation = "the rows: -2,3/3,-4 or 3:3,0:5/5:0,1:1; a fraction is a decimal or (1/3). "
                   "[[-2,3],[3,-4]], [-2 3; 3 -4] and cells such as (3,2) are read too",
       .example_position = "3:2,1:1/0:0,2:3"},
      [](const Options& /*options*/) { return std::make_shared<MatrixFamily>(); }};
}

}  // namespace grundy::detail
