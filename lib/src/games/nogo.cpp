#include "games/board_game.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "rules/board_rules.hpp"

namespace grundy::detail {
namespace {

struct NoGo : BoardGame, NoGoRule {
  static constexpr bool splits_exactly = true;

  /// The cells that `start` reaches by steps between neighbours whose letters `joins` accepts.
  static std::vector<std::size_t> reach(const Board& board, std::size_t start, const auto& joins) {
    std::vector<std::size_t> cells{start};
    std::vector<bool> seen(board.size());
    seen[start] = true;
    for (std::size_t next = 0; next < cells.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      for (const Step step : rook_steps) {
        const std::size_t other = board.neighbour(cells[next], step);
        if (other == off_board || seen[other] || !joins(board.at(cells[next]), board.at(other))) continue;
        seen[other] = true;
        cells.push_back(other);
      }
    }
    return cells;
  }

  /// True also for a cell without a stone.
  static bool has_liberty(const Board& board, std::size_t cell) {
    if (cell == off_board || (board.at(cell) != 'x' && board.at(cell) != 'o')) return true;
    const auto group_or_liberty = [](char from, char to) { return from != '.' && (to == from || to == '.'); };
    return std::ranges::any_of(reach(board, cell, group_or_liberty),
                               [&](std::size_t other) { return board.at(other) == '.'; });
  }

  [[nodiscard]] static Board parse(std::string_view text) {
    Board board = Board::parse(text, "xo.#", '.');
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (!has_liberty(board, cell))
        refuse("the stone in row {}, column {} has no liberty, which NoGo never allows",
               board.row_of(cell) + 1, board.column_of(cell) + 1);
    }
    return board;
  }

  static void moves(Board board, Player player, Moves<Board>& move) {
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) != '.') continue;
      board.at(cell) = player == Player::left ? 'x' : 'o';
      const auto survives = [&](Step step) { return has_liberty(board, board.neighbour(cell, step)); };
      if (has_liberty(board, cell) && std::ranges::all_of(rook_steps, survives)) move(board);
      board.at(cell) = '.';
    }
  }

  /// On a strip, a group plays like one stone.
  static Board shortened_strip(const Board& board) {
    if (board.height() > 1 && board.width() > 1) return board;
    std::string cells = board.letters();
    const auto is_same_group = [](char one, char next) { return one == next && one != '.'; };
    cells.erase(std::unique(cells.begin(), cells.end(), is_same_group), cells.end());
    return {cells.size(), cells};
  }

  /// Where stones of the two colours touch, neither side matters to the other.
  static void split(Board board, const auto& part) {
    const auto interact = [](char from, char to) {
      return to != '#' && (from == to || from == '.' || to == '.');
    };
    for (std::size_t start = 0; start < board.size(); ++start) {
      if (board.at(start) != '.') continue;
      Board alone(board.width(), std::string(board.size(), '#'));
      for (const std::size_t cell : reach(board, start, interact)) std::swap(alone.at(cell), board.at(cell));
      alone.each_region('#', rook_steps, [&](const Board& region) {
        add_up_to_colours(shortened_strip(region), 'x', 'o', part);
      });
    }
  }
};

}  // namespace

Builtin nogo_game() {
  return {{.name = "nogo",
           .summary = "Go in which nothing may be captured",
           .rules = "Left plays x and Right plays o. Place a stone on an empty point so that every group of "
                    "stones, of either colour, still touches an empty point. Who cannot move loses.",
           .notation = "rows x columns, 3x3, or the rows with # for a missing point: x../..o",
           .example_position = "x../..o"},
          [](const Options& options) { return make_family(options, NoGo()); }};
}

}  // namespace grundy::detail
