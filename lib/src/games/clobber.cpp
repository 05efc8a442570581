#include "games/board.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

struct Clobber {
  using State = Board;

  /// A size stands for the usual start, a chequerboard.
  [[nodiscard]] static State parse(std::string_view text) {
    Board board = parse_board(text, "xo.", '?');
    for (std::size_t cell = 0; cell < board.second.size(); ++cell) {
      if (board.second[cell] == '?')
        board.second[cell] = (cell / board.first + cell % board.first) % 2 == 0 ? 'x' : 'o';
      if (board.second[cell] == '#') board.second[cell] = '.';
    }
    return board;
  }
  [[nodiscard]] static std::string print(const State& board) { return print_board(board); }
  static void draw(const State& board, Picture& picture) { draw_board(board, picture); }
  [[nodiscard]] static State canonical(const State& board) { return least_image(board, true); }

  static void moves(State board, Player player, Moves<State>& move) {
    const char own = player == Player::left ? 'x' : 'o';
    const char other = player == Player::left ? 'o' : 'x';
    for (std::size_t from = 0; from < board.second.size(); ++from) {
      for (const Step step : rook_steps) {
        const std::size_t to = board.second[from] == own ? neighbour(board, from, step) : off_board;
        if (to == off_board || board.second[to] != other) continue;
        board.second[from] = '.', board.second[to] = own;
        move(board);
        board.second[from] = own, board.second[to] = other;
      }
    }
  }

  static void split(const State& board, const auto& part) {
    each_region(board, '.', rook_steps, [&](const Board& group) {
      if (group.second.find('x') != std::string::npos && group.second.find('o') != std::string::npos)
        add_up_to_colours(group, 'x', 'o', part);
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
          [](const Options& options) { return make_family(options, Clobber{}); }};
}

}  // namespace grundy::detail
