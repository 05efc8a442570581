#include "games/board_game.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "rules/board_rules.hpp"

namespace grundy::detail {
namespace {

struct Clobber : BoardGame, ClobberRule {
  static constexpr bool splits_exactly = true;

  /// A size stands for the usual start, a chequerboard.
  [[nodiscard]] static Board parse(std::string_view text) {
    Board board = Board::parse(text, "xo.", '?');
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) == '?')
        board.at(cell) = (board.row_of(cell) + board.column_of(cell)) % 2 == 0 ? 'x' : 'o';
      if (board.at(cell) == '#') board.at(cell) = '.';
    }
    return board;
  }

  static void moves(Board board, Player player, Moves<Board>& move) {
    const char own = player == Player::left ? 'x' : 'o';
    const char enemy = player == Player::left ? 'o' : 'x';
    for (std::size_t from = 0; from < board.size(); ++from) {
      if (board.at(from) != own) continue;
      board.at(from) = '.';
      for (const Step step : rook_steps) {
        const std::size_t to = board.neighbour(from, step);
        if (to == off_board || board.at(to) != enemy) continue;
        board.at(to) = own;
        move(board);
        board.at(to) = enemy;
      }
      board.at(from) = own;
    }
  }

  static void split(const Board& board, const auto& part) {
    board.each_region('.', rook_steps, [&](const Board& group) {
      if (group.contains('x') && group.contains('o')) add_up_to_colours(group, 'x', 'o', part);
    });
  }
};

}  // namespace

Builtin clobber_game() {
  return {{.name = "clobber",
           .summary = "move a stone onto a neighbouring enemy stone",
           .rules =
               "Left plays x and Right plays o. Move one of your stones onto an enemy stone beside, above or "
               "below it, which is removed. Who cannot move loses.",
           .notation = "the rows, xox/ox., or rows x columns for a full chequerboard: 3x4",
           .example_position = "xox/ox."},
          [](const Options& options) { return make_family(options, Clobber()); }};
}

}  // namespace grundy::detail
