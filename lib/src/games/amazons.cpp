#include "games/board.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

struct Amazons {
  using State = Board;

  [[nodiscard]] static State parse(std::string_view text) { return parse_board(text, "xo.#"); }
  [[nodiscard]] static std::string print(const State& board) { return print_board(board); }
  static void draw(const State& board, Picture& picture) { draw_board(board, picture); }
  [[nodiscard]] static State canonical(const State& board) { return least_image(board, true); }

  /// Puts `letter` on each empty cell that a queen on `from` can reach, in turn.
  static void land(State& board, std::size_t from, char letter, const auto& then) {
    for (const Step step : queen_steps) {
      for (std::size_t to = neighbour(board, from, step); to != off_board && board.second[to] == '.';
           to = neighbour(board, to, step)) {
        board.second[to] = letter;
        then(to);
        board.second[to] = '.';
      }
    }
  }

  static void moves(State board, Player player, Moves<State>& move) {
    const char own = player == Player::left ? 'x' : 'o';
    for (std::size_t from = 0; from < board.second.size(); ++from) {
      if (board.second[from] != own) continue;
      board.second[from] = '.';
      land(board, from, own,
           [&](std::size_t to) { land(board, to, '#', [&](std::size_t) { move(board); }); });
      board.second[from] = own;
    }
  }

  static void split(const State& board, const auto& part) {
    each_region(board, '#', queen_steps, [&](const Board& room) {
      if (room.second.find_first_of("xo") != std::string::npos && room.second.find('.') != std::string::npos)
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
