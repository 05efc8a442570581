#include "games/board_game.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"

namespace grundy::detail {
namespace {

struct Amazons : BoardGame {
  [[nodiscard]] static Board parse(std::string_view text) { return Board::parse(text, "xo.#"); }

  /// Puts `letter` on each empty cell that a queen on `from` can reach, in turn.
  static void land(Board& board, std::size_t from, char letter, const auto& then) {
    for (const Step step : queen_steps) {
      for (std::size_t to = board.neighbour(from, step); to != off_board && board.at(to) == '.';
           to = board.neighbour(to, step)) {
        board.at(to) = letter;
        then(to);
        board.at(to) = '.';
      }
    }
  }

  static void moves(Board board, Player player, Moves<Board>& move) {
    const char amazon = player == Player::left ? 'x' : 'o';
    const auto shoot = [&](std::size_t from) { land(board, from, '#', [&](std::size_t) { move(board); }); };
    for (std::size_t from = 0; from < board.size(); ++from) {
      if (board.at(from) != amazon) continue;
      board.at(from) = '.';
      land(board, from, amazon, shoot);
      board.at(from) = amazon;
    }
  }

  static constexpr bool splits_exactly = true;
  static void split(const Board& board, const auto& part) {
    board.each_region('#', queen_steps, [&](const Board& room) {
      if ((room.contains('x') || room.contains('o')) && room.contains('.'))
        add_up_to_colours(room, 'x', 'o', part);
    });
  }
};

}  // namespace

Builtin amazons_game() {
  return {{.name = "amazons",
           .summary = "move like a queen, then shoot an arrow",
           .rules =
               "Left plays x and Right plays o. Move one of your amazons like a chess queen, then shoot from "
               "there, again like a queen, at an empty cell, which is burnt. Who cannot move loses.",
           .notation = "the rows, with # for a burnt cell: x../.#o",
           .example_position = "x../..o"},
          [](const Options& options) { return make_family(options, Amazons{}); }};
}

}  // namespace grundy::detail
