// Tables with one move a row: from, to, and perhaps more.
#include <algorithm>
#include <array>
#include <unordered_set>

#include "core/text.hpp"
#include "input/graphs/edge_layout.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// How R, pandas, Python and databases write that a cell has no value.
bool is_missing_value(const TableCell& cell) {
  return !cell.quoted && is_one_of(cell.text, "NA N/A n/a #N/A <NA> NaN nan NULL null None");
}

bool is_dictionary(const TableCell& cell) {
  return !cell.quoted && (cell.text == "{}" || (cell.text.starts_with("{'") && cell.text.ends_with('}')));
}

std::string_view without_quotes(std::string_view text) {
  text = trimmed(text);
  const bool quoted = text.size() >= 2 && has_any_of(text.substr(0, 1), "'\"") && text.back() == text.front();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

/// The members of a Python dictionary, as networkx prints the attributes of an edge.
void read_dictionary(std::string_view text, std::vector<GraphAttribute>& attributes) {
  std::size_t start = 1;
  std::size_t colon = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      at += c == '\\' ? 1 : 0;
      quote = c == quote ? '\0' : quote;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (depth == 0 && c == ':') {
      colon = at;
    } else if (depth == 0 && (c == ',' || c == '}') && colon > start) {
      const std::string_view value = trimmed(text.substr(colon + 1, at - colon - 1));
      attributes.push_back(
          {without_quotes(text.substr(start, colon - start)), value == "None" ? "" : without_quotes(value)});
      start = at + 1;
    } else {
      depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
               static_cast<int>(c == ')' || c == ']' || c == '}');
    }
  }
}

class EdgeReader {
 public:
  EdgeReader(CellTable& table, Format format, GraphFile& graph)
      : table_(table), format_(format), graph_(graph), layout_(find_layout(table, format, graph)) {}

  void read() {
    survey_names();
    number_positions();
    for (std::size_t row = layout_.first_row; row < table_.size(); ++row) {
      if (!layout_.is_header(table_[row])) read_row(table_[row]);
    }
    for (const CellTable::Row& row : doubtful_lone_names_) check_lone_name(row);
    if (layout_.positions && graph_.names().size() > *layout_.positions) {
      refuse("{} should have {}, but '{}' is one more", graph_.path(),
             counted(*layout_.positions, "position"), shortened(graph_.names()[*layout_.positions]));
    }
  }

 private:
  [[nodiscard]] std::span<const TableCell> ends_of(const CellTable::Row& row) {
    ends_ = {row[layout_.from], row[layout_.to]};
    return ends_;
  }

  /// Finds out what can only be told from the whole file: whether NA is a name, and whether 1.0 is 1.
  void survey_names() {
    std::unordered_set<std::string> respelled;
    bool has_fractions = false;
    for (std::size_t index = layout_.first_row; index < table_.size(); ++index) {
      const CellTable::Row row = table_[index];
      const TableCell to = row[layout_.to];
      if (is_missing_value(row[layout_.from]) && !to.text.empty() && !is_missing_value(to))
        real_names_.insert(row[layout_.from].text);
      for (const TableCell& cell : ends_of(row)) {
        if (!has_any_of(cell.text, ".+") || !is_numeral(cell.text)) continue;
        const std::optional<std::string> number = whole_number(cell.text);
        if (number && !cell.quoted) respelled.insert(*number);
        has_fractions |= !number;  // beside 1.1, the name 1.0 may well be a child of 1
      }
    }
    if (respelled.empty() || has_fractions) return;
    for (std::size_t index = layout_.first_row; index < table_.size(); ++index) {
      for (const TableCell& cell : ends_of(table_[index]))
        merges_numbers_ |= respelled.contains(std::string(cell.text));
    }
    merges_numbers_ |= layout_.positions.has_value();
  }

  /// A counted list's positions are 1 to n, or 0 to n - 1, even those that no move touches.
  void number_positions() {
    if (!layout_.positions) return;
    std::size_t first = 1;
    for (std::size_t index = layout_.first_row; index < table_.size(); ++index) {
      for (const TableCell& cell : ends_of(table_[index])) {
        const std::optional<std::string> number = whole_number(cell.text);
        if (!number && !cell.text.empty()) return;
        if (number == "0") first = 0;
      }
    }
    graph_.budget().hold(*layout_.positions);
    for (std::size_t number = 0; number < *layout_.positions; ++number)
      graph_.add_node(std::to_string(first + number));
  }

  [[nodiscard]] bool is_absent(const TableCell& cell, std::size_t line) {
    if (cell.text.empty()) return true;
    if (!is_missing_value(cell) || real_names_.contains(cell.text)) return false;
    graph_.remark_once("missing value", line, [&] {
      return fmt::format("{} was read as an empty cell; if it is a position, put it in double quotes",
                         cell.text);
    });
    return true;
  }

  GraphFile::Id add_position(const TableCell& cell, std::size_t line) {
    const std::optional<std::string> number =
        merges_numbers_ && !cell.quoted ? whole_number(cell.text) : std::nullopt;
    if (number && *number != cell.text) {
      graph_.remark_once("numbers", line, [&] {
        return fmt::format("{} was read as {}; if the two differ, put it in double quotes",
                           shortened(cell.text), shortened(*number));
      });
    }
    return graph_.add_node(number ? *number : cell.text);
  }

  void check_width(const CellTable::Row& row) const {
    const bool has_header = !layout_.header.empty();
    if (has_header && row.size() > layout_.header.size()) {
      refuse(
          "{}: the row has {} cells, but the header has {}; put quotes around a name that has a separator in "
          "it",
          graph_.place(row.line), row.size(), layout_.header.size());
    }
    if (has_header || row.size() < 3) return;
    if (row.size() == 3 && graph_.options().labels == Labels::chance) return;
    if (row.size() == 3 && !is_numeral(row[2].text)) {
      const TableCell third = row[2];
      if (player_named(third.text) || names_both_players(third.text) || is_dictionary(third) ||
          is_missing_value(third))
        return;
      refuse(
          "{}: '{}' is not from,to or from,to,player, where the player is left, right or both; for a "
          "position and all its options on each row, write {}:format=lists",
          graph_.place(row.line), row.shown(), graph_.path());
    }
    refuse(
        "{0}: the row has {1} cells; write from,to or from,to,player, with quotes around a name that has a "
        "separator in it. For a position and all its options on each row, write {2}:format=lists; for "
        "further "
        "columns, name them in a header row such as from,to,probability; for a minimax tree in JSON, write "
        "{2}:format=tree",
        graph_.place(row.line), row.size(), graph_.path());
  }

  /// Punctuation in a name without quotes may be that of another way to write moves.
  void check_punctuation(const CellTable::Row& row) {
    const TableCell from = row[layout_.from];
    const TableCell to = row[layout_.to];
    for (const TableCell& cell : {from, to}) {
      const bool is_error =
          cell.text.starts_with('#') && is_one_of(cell.text, "#DIV/0! #REF! #VALUE! #NAME? #NUM!");
      // NA and None are fair names, once a move starts there.
      if (!is_error && !(real_names_.contains(cell.text) && !is_one_of(cell.text, "NA None"))) continue;
      graph_.remark_once("error cell", row.line,
                         [&] { return fmt::format("'{}' was read as a position", cell.text); });
    }
    if (from.quoted) return;
    if (from.text.ends_with(':') || has_text(from.text, ": ")) {
      refuse(
          "{}: '{}' is not a position; write every row in the same way, with quotes around a name that has a "
          "colon",
          graph_.place(row.line), shortened(from.text));
    }
    if (has_any_of(from.text.substr(0, 1), "([{") && !has_any_of(from.text, ")]}") &&
        has_any_of(to.text, ")]}") && from.text.find_first_not_of("([{") != std::string_view::npos) {
      refuse(
          "{}: the brackets in '{}' do not make a list of pairs; write each move as (from,to) or as from,to",
          graph_.place(row.line), row.shown());
    }
    if (!to.quoted && is_one_of(to.text, "- -- – — ∅ none nil") &&
        from.text.find_first_not_of("+-") != std::string_view::npos) {
      graph_.remark_once("dash", row.line, [&] {
        return fmt::format("'{}' was read as a position to move to; for no move, leave it out", to.text);
      });
    }
    const std::size_t mark = from.text.starts_with("//") ? 2 : 1;
    if ((mark == 2 || has_any_of(from.text.substr(0, 1), "#%")) && from.text.size() > mark &&
        is_word_character(from.text[mark]) && !has_any_of(from.text.substr(mark), "#./")) {
      graph_.remark_once("comment", row.line, [&] {
        return fmt::format("'{}' was read as a position; a comment needs a space after {}",
                           shortened(from.text), from.text.substr(0, mark));
      });
    }
    if (format_ == Format::unstated && has_text(from.text, ":") && !to.text.empty() &&
        !has_text(to.text, ":")) {
      graph_.remark_once("colon", row.line, [&] {
        return fmt::format(
            "'{}' was read as one position; if its options follow the colon, write {}:format=lists",
            shortened(from.text), graph_.path());
      });
    }
  }

  /// Alone, a name is a position without moves; but it may as well be a move with the wrong separator.
  void check_lone_name(const CellTable::Row& row) {
    if (in_moves_.empty()) {
      in_moves_.resize(graph_.names().size());
      for (const GraphFile::Edge& edge : graph_.edges()) in_moves_[edge.from] = in_moves_[edge.to] = true;
    }
    const std::string_view name = row[0].text;
    const GraphFile::Id node = graph_.find_node(name);
    if (node != IdTable::absent && in_moves_[node]) return;
    if (has_text(name, "--") && !has_any_of(name, "<>") && (has_text(name, " -- ") || is_digit(name[0])))
      refuse("{}: '{}' has no direction, but a move has; write ->", graph_.place(row.line), shortened(name));
    if (has_any_of(name, ",;\t") || has_text(name, "->") || has_text(name, "→"))
      refuse("{}: '{}' is not split the way the other rows are", graph_.place(row.line), shortened(name));
    graph_.remark_once("lone name", row.line,
                       [&] { return fmt::format("'{}' was read as a position", shortened(name)); });
  }

  void read_attributes(const CellTable::Row& row) {
    attributes_.clear();
    for (std::size_t column = 0; column < row.size(); ++column) {
      const TableCell cell = row[column];
      if (column == layout_.from || column == layout_.to) continue;
      if (layout_.header.empty() && is_dictionary(cell)) {
        read_dictionary(cell.text, attributes_);
      } else if (layout_.header.empty() && graph_.options().labels == Labels::chance) {
        attributes_.push_back({"probability", cell.text});
      } else if (const std::string_view meaning = layout_.meaning_of(column); meaning.empty()) {
        graph_.unused().add(UnusedAttributes::Subject::column, {layout_.header[column], cell.text});
      } else if (meaning == "label" || !is_missing_value(cell)) {
        attributes_.push_back({meaning, cell.text});
      }
    }
  }

  void read_row(const CellTable::Row& row) {
    if (row.size() == 0) return;
    if (layout_.header.empty() && row.size() == 3 && !row[1].quoted && is_one_of(row[1].text, "-- - – —"))
      refuse("{}: '{}' has no direction, but a move has; write ->", graph_.place(row.line), row.shown());
    check_width(row);
    const bool has_no_move = is_absent(row[layout_.to], row.line);
    if (row[layout_.from].text.empty())
      refuse("{}: the position to move from is missing", graph_.place(row.line));
    if (has_no_move && is_absent(row[layout_.from], row.line)) return;
    check_punctuation(row);
    read_attributes(row);
    const GraphFile::Id from = add_position(row[layout_.from], row.line);
    const GraphFile::Id last = has_no_move ? from : add_position(row[layout_.to], row.line);
    // A row's ending is that of the last position on it.
    const auto describes_node = [&](const GraphAttribute& attribute) {
      const bool is_of_leaf = attribute.name == "payoff" || owner_named(attribute.value) != Owner::none;
      return !layout_.header.empty() && (attribute.name == "ending" || (has_no_move && is_of_leaf));
    };
    for (const GraphAttribute& attribute : attributes_) {
      if (describes_node(attribute)) graph_.describe_node(last, {&attribute, 1});
    }
    std::erase_if(attributes_, describes_node);
    if (!has_no_move) return graph_.add_move(from, last, attributes_, row.line);
    for (const GraphAttribute& attribute : attributes_) {
      if (is_one_of(attribute.name, "probability percentage gain") &&
          exact_numeral(attribute.value).value_or(0) != 0)
        refuse("{}: '{}' has a {}, but no position to move to", graph_.place(row.line), row.shown(),
               attribute.name);
    }
    if (row.size() == 1 && !row[0].quoted &&
        (has_any_of(row[0].text, ",;\t |>") || has_text(row[0].text, "→") || has_text(row[0].text, "--")))
      doubtful_lone_names_.push_back(row);
    if (!attributes_.empty() && layout_.header.empty()) {
      graph_.remark_once("no target", row.line, [&] {
        return fmt::format("'{}' has no position to move to, so it is no move", row.shown());
      });
    }
  }

  const CellTable& table_;
  Format format_;
  GraphFile& graph_;
  EdgeLayout layout_;
  std::unordered_set<std::string_view> real_names_;  // those that look like missing values, but have moves
  bool merges_numbers_ = false;
  std::vector<CellTable::Row> doubtful_lone_names_;
  std::vector<bool> in_moves_;
  std::vector<GraphAttribute> attributes_;
  std::array<TableCell, 2> ends_;
};

}  // namespace

void read_edges(CellTable& table, Format format, GraphFile& graph) {
  EdgeReader(table, format, graph).read();
}

}  // namespace grundy::detail
