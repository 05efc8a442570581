// Graph files with one move a row: from, to, and perhaps the player.
#include <algorithm>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "input/graphs/cells.hpp"
#include "input/graphs/graph_file.hpp"

namespace grundy::detail {
namespace {

using Cells = std::vector<std::string>;
constexpr std::size_t no_column = SIZE_MAX;

struct Layout {
  std::size_t rows_to_skip = 0;
  Cells header;
  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t player = 2;
  std::size_t name = no_column;
  std::size_t width = 3;
};

std::size_t column_named(const Cells& row, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const auto found = std::ranges::find(row, word, [](const std::string& cell) {
      return std::string(trimmed(replaced(replaced(lower_case(cell), "#", ""), ":", "")));
    });
    if (found != row.end()) return static_cast<std::size_t>(found - row.begin());
  }
  return no_column;
}

std::optional<Layout> layout_from_header(const Cells& row) {
  Layout layout{
      .header = row,
      .from = column_named(row, {"from", "source", "src", "parent", "position"}),
      .to = column_named(row, {"to", "target", "dst", "dest", "destination", "child", "next", "option"}),
      .player = column_named(row, {"player", "side", "who"}),
      .name = column_named(row, {"name", "label", "move"}),
      .width = row.size()};
  return layout.from == no_column || layout.to == no_column ? std::nullopt : std::optional(layout);
}

/// Looks at the first rows for a header, a title, or both.
Layout find_layout(std::string_view text, GraphFile& graph) {
  constexpr std::size_t rows_searched = 10;
  CellReader reader(text, graph.path());
  std::vector<Cells> head;
  while (head.size() < rows_searched && reader.next()) {
    head.push_back(reader.cells());
    if (std::optional<Layout> layout = layout_from_header(head.back())) {
      // Rows above a header are a title, unless they look like moves: then the "header" is one too.
      const bool follows_moves =
          head.size() > 2 && std::ranges::all_of(head, [](const Cells& row) { return row.size() > 1; });
      layout->rows_to_skip = head.size();
      if (!follows_moves) return *layout;
    }
  }
  Layout layout;
  for (; layout.rows_to_skip < head.size(); ++layout.rows_to_skip) {
    const Cells& row = head[layout.rows_to_skip];
    bool recurs = false;
    bool others_are_numbers = true;
    std::size_t later_moves = 0;
    CellReader others(text, graph.path());
    for (std::size_t index = 0; !recurs && others.next(); ++index) {
      if (index <= layout.rows_to_skip || others.cells().size() < 2) continue;
      ++later_moves;
      for (const std::string& cell : std::span(others.cells()).first(2)) {
        recurs |= std::ranges::count(row, cell) > 0;
        others_are_numbers &= !cell.empty() && (is_digit(cell.front()) || cell.front() == '-');
      }
    }
    if (recurs || later_moves == 0 || is_digit(row.front()[0])) break;
    const bool is_heading = row.size() == 1 || others_are_numbers;
    graph.budget().remark(
        fmt::format("{}: the row '{}' was read as a {}; a header row from,to leaves no doubt", graph.path(),
                    shortened(joined(row, " ")), is_heading ? "heading" : "move"));
    if (!is_heading) break;
  }
  return layout;
}

}  // namespace

void read_edge_list(const std::string& text, GraphFile& graph) {
  const std::string plain = plain_typography(text);
  const Layout layout = find_layout(plain, graph);
  CellReader reader(plain, graph.path());
  for (std::size_t row = 0; reader.next(); ++row) {
    const Cells& cells = reader.cells();
    if (row < layout.rows_to_skip || cells == layout.header) continue;
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? std::string_view(cells[column]) : "";
    };
    if (cells.size() > layout.width ||
        (layout.header.empty() && cells.size() == 3 && is_digit(cells[2].front()))) {
      refuse(
          "{}: the row has {} cells; write from,to or from,to,player, with quotes around a name that has a "
          "separator in it",
          reader.place(), cells.size());
    }
    if (cell(layout.from).empty()) refuse("{}: the position to move from is missing", reader.place());
    if (!reader.was_quoted() &&
        (cell(layout.from).ends_with(':') || cell(layout.from).find(": ") != std::string_view::npos)) {
      refuse(
          "{}: '{}' is not a position; write one move a row as from,to, with quotes around a name that has a "
          "colon",
          reader.place(), shortened(cell(layout.from)));
    }
    const GraphFile::Id from = graph.add_node(cell(layout.from));
    if (cell(layout.to).empty()) {
      // Alone, a name is a position without moves; but it may as well be a move with the wrong separator.
      if (cells.size() == 1 &&
          (cells[0].find_first_of(",;\t") != std::string::npos || cells[0].find("->") != std::string::npos) &&
          !reader.was_quoted()) {
        refuse("{}: '{}' is not split the way the other rows are", reader.place(), shortened(cells[0]));
      }
      if (cells.size() == 1 && cells[0].find(' ') != std::string::npos) {
        graph.budget().remark(
            fmt::format("{}: '{}' was read as a position", reader.place(), shortened(cells[0])));
      }
      continue;
    }
    const std::string_view player = cell(layout.player);
    graph.add_edge({from, graph.add_node(cell(layout.to)),
                    player.empty() ? std::nullopt : parse_player(player, reader.place())},
                   cell(layout.name));
  }
}

}  // namespace grundy::detail
