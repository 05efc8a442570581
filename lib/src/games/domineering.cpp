// Domineering, and Cram, in which both players may place a domino either way.
#include "core/vectorise.hpp"
#include "games/board_game.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/grid/bitboard.hpp"
#include "rules/board_rules.hpp"

namespace grundy::detail {
namespace {

Board parse_cells(std::string_view text) { return Board::parse(text, ".#", '.'); }

/// A board of any size. Transposing it swaps the players' roles.
struct Dominoes : BoardGame {
  [[nodiscard]] static Board parse(std::string_view text) { return parse_cells(text); }
  [[nodiscard]] static Board canonical(const Board& board) { return board.least_reflection(); }

  [[nodiscard]] static std::int64_t size_of(const Board& board) {
    return std::ranges::count(board.letters(), '.');
  }

  static void place(Board board, Player player, Moves<Board>& move) {
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      const std::size_t other = board.neighbour(cell, player == Player::left ? Step{1, 0} : Step{0, 1});
      if (other == off_board || board.at(cell) != '.' || board.at(other) != '.') continue;
      board.at(cell) = board.at(other) = '#';
      move(board);
      board.at(cell) = board.at(other) = '.';
    }
  }

  static void split(const Board& board, const auto& part) {
    board.each_region('#', rook_steps, [&](const Board& region) {
      const Board own = region.least_reflection();
      const Board turned = region.transposed().least_reflection();
      if (region.size() > 1) part(std::min(own, turned), turned < own);
    });
  }
};

/// Cells count most, and those with four empty neighbours nearly twice.
template <class Cells>
[[gnu::always_inline]] inline std::int64_t weighted_size(Cells empty, unsigned stride) {
  const Cells lying = empty & empty >> 1U;
  const Cells standing = empty & empty >> stride;
  const Cells inner = lying & lying << 1U & standing & standing << stride;
  return 8 * bit_count(empty) + 2 * (bit_count(lying) + bit_count(standing)) + 7 * bit_count(inner) -
         4 * bit_count(lying & lying >> stride);
}
// Newer processors count bits in one step.
GRUNDY_VECTORISED std::int64_t weighted_size(Bits64 empty, unsigned stride) {
  return weighted_size<Bits64>(empty, stride);
}

/// A board that fits a bitboard, as its empty cells.
template <class Cells>
struct BitDominoes {
  using State = typename Bitboard<Cells>::State;
  Bitboard<Cells> grid;

  [[nodiscard]] Board board_of(State empty) const { return grid.board_of(Cells(empty), '.', '#'); }
  [[nodiscard]] State parse(std::string_view text) const {
    return State(grid.cells_with(parse_cells(text), '.'));
  }
  [[nodiscard]] std::string print(State empty) const { return board_of(empty).text(); }
  void draw(State empty, Picture& picture) const { draw_board(board_of(empty), picture); }

  /// Diagrams show which positions this merges: in one word, those with the same usable cells anywhere, and
  /// on all larger boards only reflections.
  [[nodiscard]] State canonical(State state) const {
    const auto empty = Cells(state);
    if constexpr (std::same_as<Cells, Bits64>) {
      const Cells usable = empty & grid.beside(empty);
      return State(usable == 0 ? 0 : grid.least_reflection(usable).cells);
    } else {
      return grid.least_reflection_in_place(empty);
    }
  }

  [[nodiscard]] std::int64_t size_of(State empty) const { return weighted_size(Cells(empty), grid.stride()); }

  void place(State state, Player player, Moves<State>& move) const {
    const auto empty = Cells(state);
    const unsigned step = player == Player::left ? grid.stride() : 1;
    for (Cells starts = empty & empty >> step; starts != 0; starts = without_lowest_bit(starts))
      move(State(empty ^ lowest_bit(starts) ^ lowest_bit(starts) << step));
  }

  void split(State empty, const auto& part) const {
    typename Bitboard<Cells>::Regions room;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled below
    for (const auto& [cells, transposed] : grid.regions_of(Cells(empty), room))
      part(State(cells), transposed);
  }
};

template <class Base>
struct Domineering : Base, DomineeringRule {
  static constexpr bool lays_pieces = true;
  using State = typename Base::State;
  static constexpr bool splits_exactly = true;

  explicit Domineering(Base base) : Base(std::move(base)) {}
  void moves(const State& board, Player player, Moves<State>& move) const {
    Base::place(board, player, move);
  }
};

template <class Base>
struct Cram : Base {
  static constexpr bool lays_pieces = true;
  using State = typename Base::State;
  static constexpr bool splits_exactly = true;
  void moves(const State& board, Moves<State>& move) const {
    for (const Player direction : {Player::left, Player::right}) Base::place(board, direction, move);
  }
  /// Small regions are the quickest to solve.
  [[nodiscard]] std::int64_t promise(const State& board) const { return Base::size_of(board); }
};

template <template <class> class Game>
std::shared_ptr<Family> make_dominoes(const Options& options) {
  const auto shape_of = [](std::string_view text) {
    const Board board = parse_cells(text);
    return fits_bitboard(board) ? Fields{std::int64_t(board.height()), std::int64_t(board.width())}
                                : Fields{};
  };
  return make_shaped_family({}, shape_of, [name = options.full_name()](const Fields& size) {
    if (size.empty()) return make_rules(name, Game<Dominoes>{Dominoes{}});
    return with_bitboard(std::size_t(size[0]), std::size_t(size[1]),
                         [&]<class Cells>(const Bitboard<Cells>& grid) {
                           return make_rules(name, Game<BitDominoes<Cells>>{BitDominoes<Cells>{grid}});
                         });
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
