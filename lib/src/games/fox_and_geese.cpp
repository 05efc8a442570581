#include <algorithm>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

struct FoxAndGeese {
  using State = Board;

  static constexpr char goose = 'x';
  static constexpr char fox = 'o';
  static constexpr auto diagonals = std::to_array<Step>({{1, -1}, {1, 1}, {-1, -1}, {-1, 1}});  // down first

  [[nodiscard]] static Board parse(std::string_view text) {
    Board board = Board::parse(text, "xo.");
    if (const auto foxes = std::ranges::count(board.letters(), fox); foxes != 1)
      refuse("there must be one fox (o), and '{}' has {}", shortened(text), foxes);
    return board;
  }
  [[nodiscard]] static Board start() {
    return parse(".x.x.x.x/......../......../......../......../......../......../....o...");
  }
  [[nodiscard]] static std::string print(const Board& board) { return board.text(); }
  static void draw(const Board& board, Picture& picture) { draw_board(board, picture); }

  static void moves(Board board, Player player, Moves<Board>& move) {
    const std::size_t hindmost = board.letters().find(goose);
    const std::size_t fox_cell = board.letters().find(fox);
    if (hindmost == std::string::npos || board.row_of(fox_cell) <= board.row_of(hindmost)) {
      // The fox has escaped, and can move for ever: the position is {|pass}, which is off.
      if (player == Player::right) move(board);
      return;
    }
    const char own = player == Player::left ? goose : fox;
    for (std::size_t from = 0; (from = board.letters().find(own, from)) != std::string::npos; ++from) {
      for (const Step step : std::span(diagonals).first(own == goose ? 2 : 4)) {
        const std::size_t to = board.neighbour(from, step);
        if (to == off_board || board.at(to) != '.') continue;
        std::swap(board.at(from), board.at(to));
        move(board);
        std::swap(board.at(from), board.at(to));
      }
    }
  }
};

}  // namespace

Builtin fox_and_geese_game() {
  return {{.name = "fox-and-geese",
           .summary = "geese step down the board, and try to trap a fox",
           .rules =
               "Left moves a goose (x) one step diagonally down, and Right moves the fox (o) one step in any "
               "diagonal direction, each onto an empty square. Who cannot move loses. The board has no top "
               "edge, so a fox that is level with the hindmost goose has escaped: Right can then pass for "
               "ever, and the value is off.",
           .notation = "the rows: x.x.x.x./......../o.......",
           .example_position = "x.x./..../o..."},
          [](const Options& options) { return make_family(options, FoxAndGeese{}, Cycles::possible); }};
}

}  // namespace grundy::detail
