// Tables with one move a row: from, to, and perhaps more.
#include <set>

#include "input/formats/nested.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"

namespace grundy::detail::readers {
namespace {

class MoveReader {
 public:
  MoveReader(const CellTable& table, const Records& records, PlainGraph& graph)
      : table_(table), records_(records), graph_(graph), reading_(graph.reading) {}

  void read() {
    graph_.is_table = !records_.headings.empty();
    for (std::size_t column = 0; column < records_.headings.size(); ++column)
      keys_.push_back(graph_.key(heading_of(column)));
    for (std::size_t row = records_.first; row < records_.end; ++row) read_row(table_[row]);
    if (!doubts_.empty()) settle_doubts();
  }

 private:
  using Id = PlainGraph::Id;

  /// Without a heading, rising numbers count the rows.
  [[nodiscard]] std::string heading_of(std::size_t column) const {
    if (!heading_word(records_.headings[column]).empty()) return records_.headings[column];
    std::int64_t last = -1;
    for (std::size_t row = records_.first; row < records_.end; ++row) {
      const std::int64_t number = to_integer(table_[row][column]).value_or(-1);
      if (number <= std::exchange(last, number)) return fmt::format("column {}", column + 1);
    }
    return "row";
  }

  [[nodiscard]] bool lacks(std::string_view end) const {
    return end.empty() || (is_placeholder(end) && reading_.ignores(end));
  }

  Id add_position(const TableRow& row, std::size_t column) {
    const std::size_t known = graph_.names.size();
    const Id node = graph_.node(row[column]);
    if (node == known && !row.cells[column].quoted && !reading_.literal &&
        (is_placeholder(row[column]) || has_any_of(row[column], "#%/:") || row.size() == 1))
      doubts_.emplace_back(node, row.line);
    return node;
  }

  void read_row(const TableRow& row) {
    const std::size_t from = records_.from;
    const std::size_t to = records_.to;
    if (graph_.is_table && row[from] == records_.headings[from] && row[to] == records_.headings[to] &&
        !reading_.has_header)
      return;  // files that were joined repeat their header
    check_width(row);
    const bool is_root = graph_.is_table && lacks(row[from]) && graph_.keys[keys_[from]].word == "parent";
    if (lacks(row[is_root ? to : from])) reading_.fault(row.line, "the position to move from is missing");
    const Id source = add_position(row, is_root ? to : from);
    const Subject subject = is_root || lacks(row[to]) ? Subject::node : Subject::edge;
    const Id owner = subject == Subject::edge ? graph_.edge(source, add_position(row, to), row.line) : source;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column != from && column != to) read_cell(row, column, subject, owner);
    }
  }

  void read_cell(const TableRow& row, std::size_t column, Subject subject, Id owner) {
    const std::string_view cell = trimmed(row[column]);
    if (!graph_.is_table && cell.starts_with('{')) {  // as networkx prints the attributes of an edge
      const Nested::Whole dictionary = read_brackets(cell, &reading_, row.line);
      if (!dictionary.front().is_object() && dictionary.front().count > 0)
        reading_.fault(row.line, "'{}' is no dictionary", shortened(cell));
      for (const auto& [name, value] : dictionary.front().members())
        graph_.describe(subject, owner, name, value->text());
      return;
    }
    const PlainGraph::KeyId key =
        graph_.is_table ? keys_[column] : graph_.key(has_chances() ? "probability" : "player");
    const Meaning meaning = graph_.keys[key].meaning;
    const bool is_number = meaning >= Meaning::again && meaning <= Meaning::gain;
    if (is_placeholder(cell) && meaning > Meaning::action &&
        (subject == Subject::node || meaning != Meaning::gain))
      return;
    if (subject == Subject::edge && lists_nodes() && meaning == Meaning::owner &&
        owner_named(cell) != Owner::none) {
      if (!root_has_owner(column))
        reading_.fault(row.line,
                       "'{}' may own the node or its parent; give the root a row with its owner, or head the "
                       "columns from,to",
                       cell);
      return graph_.describe(Subject::node, graph_.edges[owner].to, key, cell);
    }
    if (subject == Subject::edge || !(is_number || player_named(cell)))
      return graph_.describe(subject, owner, key, cell);
    if (!cell.empty() && truth_named(cell) != false && !graph_.keys[key].is_idle)
      reading_.fault(row.line, "'{}' describes a move, but has no position to move to", row.shown());
  }

  /// As under the header node,parent.
  [[nodiscard]] bool lists_nodes() const {
    return graph_.is_table && graph_.keys[keys_[records_.from]].word == "parent" &&
           graph_.keys[keys_[records_.to]].meaning == Meaning::node;
  }
  [[nodiscard]] bool root_has_owner(std::size_t column) {
    while (root_ < records_.end && !lacks(table_[root_][records_.from])) ++root_;
    return root_ < records_.end && owner_named(table_[root_][column]) != Owner::none;
  }

  [[nodiscard]] bool has_chances() const { return reading_.labels_are_chances || reading_.normalise; }

  void check_width(const TableRow& row) const {
    if (row.size() <= (graph_.is_table ? records_.headings.size() : records_.to + 1)) return;
    if (graph_.is_table)
      reading_.fault(row.line, "the row has more cells than the header; does a name need quotes?");
    const std::string_view third = row[records_.to + 1];
    if (row.size() == records_.to + 2 && (has_chances() || names_players(third) || third.starts_with('{')))
      return;
    reading_.doubt(row.line, "format=lists labels=chance",
                   "'{}' is not from,to and left, right or both; add a header, or for options or chances,",
                   row.shown());
  }

  /// A name without quotes may be a mark for "none", a comment, or moves in another syntax.
  void settle_doubts() const {
    const Degrees degrees(graph_);
    bool colons_are_in_names = graph_.is_table || !reading_.format.empty();
    for (const PlainGraph::Edge& edge : graph_.edges)
      colons_are_in_names |= has_text(graph_.names[edge.to], ":");
    for (const auto& [node, line] : doubts_) {
      const std::string name = graph_.names.shown(node);
      if (is_placeholder(name) && degrees.is_loose(node) && !(degrees.has_moves[node] && name == "NA"))
        reading_.doubt(line,
                       "ignore=" + (has_any_of(name, "([< ") ? heading_word(name) : name) + " literal=yes",
                       "'{}' may stand for no move, or be a position;", name);
      if (!colons_are_in_names && has_text(name, ":"))
        reading_.doubt(line, "format=lists format=edges",
                       "'{}' may be a position and an option, or one name;", name);
      const std::size_t mark = name.starts_with("//") ? 2 : starts_with_any(name, "#%") ? 1 : 0;
      const bool has_words =
          mark > 0 &&
          (is_letter(name[mark]) ||
           (is_digit(name[mark]) && graph_.names.find(name.substr(mark)) != IdTable::absent)) &&
          name.find_first_of("#.", mark) == nowhere;
      if ((has_words && degrees.is_loose(node)) || (is_comment(name) && table_.has_comments) ||
          name == "#DIV/0!")
        reading_.fault(line, "'{}' may be a comment or a position; add a space, or double quotes", name);
      if (!degrees.has_moves[node] && !degrees.is_entered[node] && has_any_of(name.substr(1), ",;|>-\t "))
        reading_.doubt(line, "literal=yes",
                       "'{}' is no move; write it as from,to or as a comment, or for a position,", name);
    }
  }

  const CellTable& table_;
  const Records& records_;
  PlainGraph& graph_;
  const Reading& reading_;
  std::size_t root_ = records_.first;               // how far the search for its row has come
  std::vector<PlainGraph::KeyId> keys_;             // of each column
  std::vector<std::pair<Id, std::size_t>> doubts_;  // names, and where they first stand
};

/// Rows of numbers, perhaps after a name. Two columns are moves, unless they are a square that makes no path.
bool may_be_grid(const CellTable& table, const Reading& reading) {
  if (table.size() < 2) return false;
  const TableRow last = table[table.size() - 1];
  const bool has_chances = reading.labels_are_chances || reading.normalise;
  const bool is_chain = last.filled() == 3 && table.size() > 3 && is_proper_chance(table[0][2]);
  if (last.filled() > (has_chances || is_chain ? 3U : 2U))
    return is_entry(last[last.size() - 1]) && is_entry(last[last.size() - 2]);
  const std::array square{table[0][0], table[0][1], last[0], last[1]};
  const auto is_count = [](std::string_view cell) {
    return !has_any_of(cell, "-/:%") && !is_proper_chance(cell);
  };
  return table.size() == 2 && last.size() == 2 && std::ranges::all_of(square, is_entry) &&
         (!std::ranges::all_of(square, is_count) || std::ranges::max(square) <= "1" ||
          std::set(square.begin(), square.end()).size() == 4);
}

}  // namespace

void read_moves(const CellTable& table, const Records& records, PlainGraph& graph) {
  MoveReader(table, records, graph).read();
}

void read_moves(const CellTable& table, PlainGraph& graph) {
  const Reading& reading = graph.reading;
  bool is_open = reading.format.empty() && !reading.literal && reading.has_header != true;
  for (std::size_t row = 0; row < std::min<std::size_t>(table.size(), 10); ++row)
    is_open &= !records_under(table[row]);
  if (is_open && may_be_grid(table, reading)) {
    reading.doubt(0, "format=payoffs format=matrix format=lists format=edges",
                  "this may be payoffs, a matrix of moves or chances, lists of options, or moves;");
  }
  const Records records = tidy_records(table, reading);
  if (is_open && may_be_counted(table, records.first))
    reading.doubt(0, "format=counted format=edges", "'{}' may count what follows, or be a move;",
                  table[records.first].shown());
  read_moves(table, records, graph);
}

void read_option_rows(const CellTable& table, PlainGraph& graph) {
  CellTable moves;
  moves.has_comments = table.has_comments;
  const bool has_header = graph.reading.has_header.value_or(table.size() > 0 && records_under(table[0]));
  for (std::size_t index = has_header ? 1 : 0; index < table.size(); ++index) {
    const TableRow row = table[index];
    if (row.size() == 1) moves.add_row(row.cells, row.line);
    for (const TableCell& option : row.cells.subspan(1))
      moves.add_row(std::array{row.cells[0], option}, row.line);
  }
  read_moves(moves, {.end = moves.size()}, graph);
}

}  // namespace grundy::detail::readers
