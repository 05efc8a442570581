// Domineering, and Cram, in which both players may place a domino either way.
#include "games/bitboard.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

Board parse_cells(std::string_view text) { return parse_board(text, ".#", '.'); }

/// A board of any size. Transposing it swaps the players' roles.
struct Dominoes {
  using State = Board;

  [[nodiscard]] static State parse(std::string_view text) { return parse_cells(text); }
  [[nodiscard]] static std::string print(const State& board) { return print_board(board); }
  static void draw(const State& board, Picture& picture) { draw_board(board, picture); }
  [[nodiscard]] static State canonical(const State& board) { return least_image(board, false); }

  static void place(State board, Player player, Moves<State>& move) {
    for (std::size_t cell = 0; cell < board.second.size(); ++cell) {
      const std::size_t other = neighbour(board, cell, player == Player::left ? Step{1, 0} : Step{0, 1});
      if (other == off_board || board.second[cell] != '.' || board.second[other] != '.') continue;
      board.second[cell] = board.second[other] = '#';
      move(board);
      board.second[cell] = board.second[other] = '.';
    }
  }

  static void split(const State& board, const auto& part) {
    each_region(board, '#', rook_steps, [&](const Board& region) {
      const Board own = least_image(region, false);
      const Board turned = least_image(transposed(region), false);
      if (region.second.size() > 1) part(std::min(own, turned), turned < own);
    });
  }
};

/// A board that fits one word, as its empty cells.
struct SmallDominoes {
  using State = Packed;
  using Cells = Bitboard::Cells;
  Bitboard grid;

  [[nodiscard]] State parse(std::string_view text) const {
    return Packed{grid.cells_with(parse_cells(text), '.')};
  }
  [[nodiscard]] std::string print(State empty) const {
    return print_board(grid.board_of(Cells(empty), '.', '#'));
  }
  void draw(State empty, Picture& picture) const {
    draw_board(grid.board_of(Cells(empty), '.', '#'), picture);
  }

  [[nodiscard]] State canonical(State state) const {
    const Cells usable = Cells(state) & grid.beside(Cells(state));
    return Packed{usable == 0 ? 0 : grid.least_reflection(usable).cells};
  }

  void place(State state, Player player, Moves<State>& move) const {
    const auto empty = Cells(state);
    const unsigned step = player == Player::left ? grid.stride() : 1;
    for (Cells starts = empty & empty >> step; starts != 0; starts &= starts - 1) {
      move(Packed{empty ^ lowest_bit(starts) ^ lowest_bit(starts) << step});
    }
  }

  void split(State state, const auto& part) const {
    Bitboard::Regions regions;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled on the next line
    for (const auto [cells, transposed] : grid.regions_of(Cells(state), regions))
      part(Packed{cells}, transposed);
  }
};

template <class Base>
struct Domineering : Base {
  using State = typename Base::State;
  void moves(const State& board, Player player, Moves<State>& move) const {
    Base::place(board, player, move);
  }
};

template <class Base>
struct Cram : Base {
  void moves(const typename Base::State& board, Moves<typename Base::State>& move) const {
    for (const Player way : {Player::left, Player::right}) Base::place(board, way, move);
  }
};

template <template <class> class Game>
std::shared_ptr<Family> make_dominoes(const Options& options) {
  const auto shape_of = [](std::string_view text) {
    const Board board = parse_cells(text);
    return Bitboard::fits(height_of(board), board.first)
               ? Fields{std::int64_t(height_of(board)), std::int64_t(board.first)}
               : Fields{};
  };
  return make_shaped_family({}, shape_of, [name = options.full_name()](const Fields& shape) {
    if (shape.empty()) return make_rules(name, Game<Dominoes>{});
    return make_rules(name, Game<SmallDominoes>{{Bitboard(std::size_t(shape[0]), std::size_t(shape[1]))}});
  });
}

constexpr const char* grid_notation =
    "rows x columns, 4x5, or the rows with # for a covered cell: ..#/..#/...";

}  // namespace

Builtin domineering_game() {
  return {
      {.name = "domineering",
       .summary = "Left places dominoes vertically, Right horizontally",
       .rules =
           "Place a domino on two empty cells: Left vertically, Right horizontally. Who cannot move loses.",
       .notation = grid_notation,
       .example_position = "2x3"},
      make_dominoes<Domineering>};
}

Builtin cram_game() {
  return {{.name = "cram",
           .summary = "both players place dominoes either way",
           .rules = "Place a domino on two empty cells, vertically or horizontally. Who cannot move loses.",
           .notation = grid_notation,
           .example_position = "3x3"},
          make_dominoes<Cram>};
}

}  // namespace grundy::detail
