#include <bitset>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"
#include "games/grid/bitboard.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

using detail::Bitboard;
using detail::Bits128;
using detail::Bits256;
using detail::Board;

template <class Bits>
void check_against_bitset(Dice& dice) {
  constexpr unsigned size = detail::capacity_of<Bits>;
  using Slow = std::bitset<size>;
  const auto slow = [](Bits bits) {
    Slow result;
    for (unsigned place = 0; place < size; place += 64) result |= Slow(low_word(bits >> place)) << place;
    return result;
  };
  Slow expected;
  Bits bits = 0;
  for (int count = 1 + dice.below(40); count > 0; --count) {
    const auto place = static_cast<unsigned>(dice.below(size));
    expected.set(place);
    bits |= Bits(1) << place;
  }
  const auto shift = static_cast<unsigned>(dice.below(size));
  const std::string digits = expected.to_string();
  CHECK(slow(bits) == expected);
  CHECK(slow(bits << shift) == expected << shift);
  CHECK(slow(bits >> shift) == expected >> shift);
  CHECK(slow(reversed(bits)).to_string() == std::string(digits.rbegin(), digits.rend()));
  CHECK(first_bit(bits) == size - 1 - digits.rfind('1'));
  CHECK(end_bit(bits) == size - digits.find('1'));
  CHECK(bit_count(bits) == expected.count());
  CHECK(slow(bits & (~bits + 1)) == slow(lowest_bit(bits)));
  CHECK((bits < bits << shift) == (digits < (expected << shift).to_string()));
}

Board random_board(Dice& dice, int height, int width, int percent_empty) {
  std::string letters;
  for (int cell = 0; cell < height * width; ++cell) letters += dice.below(100) < percent_empty ? '.' : '#';
  return {static_cast<std::size_t>(width), letters};
}

/// `board` at the given place in a larger one, which is otherwise covered.
Board embedded(const Board& board, std::size_t height, std::size_t width, std::size_t top, std::size_t left) {
  Board large(width, std::string(height * width, '#'));
  for (std::size_t cell = 0; cell < board.size(); ++cell)
    large.at((top + board.row_of(cell)) * width + left + board.column_of(cell)) = board.at(cell);
  return large;
}

/// The regions of several cells, in order, each as its least image.
std::vector<std::string> regions_by_letters(const Board& board) {
  std::vector<std::string> regions;
  board.each_region('#', detail::rook_steps, [&](const Board& region) {
    if (region.size() > 1) regions.push_back(region.least_reflection().text());
  });
  return regions;
}

template <class Cells>
void check_against_letters(const Bitboard<Cells>& grid, const Board& board) {
  const Cells empty = grid.cells_with(board, '.');
  CHECK(grid.board_of(empty, '.', '#') == board);
  const Cells least = grid.least_reflection_in_place(empty);
  CHECK(grid.board_of(least, '.', '#').least_reflection() == board.least_reflection());
  CHECK((grid.least_reflection_in_place(grid.cells_with(board.least_reflection(), '.')) == least));
  typename Bitboard<Cells>::Regions room{};
  std::vector<std::string> regions;
  for (const auto& [cells, transposed] : grid.regions_of(empty, room)) {
    const Board region = grid.board_of(cells, '.', '#');
    regions.push_back(regions_by_letters(transposed ? region.transposed() : region).at(0));
  }
  CHECK(regions == regions_by_letters(board));
}

std::vector<std::string> options_of(const Position& position, Player player) {
  detail::Rules& rules = *detail::Access::rules(position);
  detail::Budget budget{Limits{}};
  detail::Turn turn(budget);
  rules.expand(detail::Access::key(position), player, turn);
  std::vector<std::string> options;
  for (const detail::Key key : turn.targets()) options.push_back(rules.print(key));
  return options;
}

}  // namespace

TEST_CASE("wide sets of bits agree with std::bitset") {
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    check_against_bitset<Bits128>(dice);
    check_against_bitset<Bits256>(dice);
  }
}

TEST_CASE("bitboards of every width agree with boards of letters") {
  struct Size {
    int height;
    int width;
    std::size_t bits;
  };
  Dice dice(2);
  for (const Size size : std::vector<Size>{{8, 7, 64},
                                           {1, 62, 64},
                                           {1, 63, 128},
                                           {8, 8, 128},
                                           {2, 63, 128},
                                           {64, 1, 128},
                                           {1, 126, 128},
                                           {1, 127, 256},
                                           {2, 64, 256},
                                           {16, 15, 256},
                                           {128, 1, 256},
                                           {1, 254, 256}}) {
    for (int percent_empty = 0; percent_empty <= 100; percent_empty += 10) {
      const Board board = random_board(dice, size.height, size.width, percent_empty);
      CAPTURE(board.text());
      detail::with_bitboard(board.height(), board.width(), [&]<class Cells>(const Bitboard<Cells>& grid) {
        CHECK(detail::capacity_of<Cells> == size.bits);
        check_against_letters(grid, board);
      });
    }
  }
}

TEST_CASE("dominoes play alike on narrow bitboards, wide ones and boards of letters") {
  Dice dice(3);
  for (int trial = 0; trial < 12; ++trial) {
    const Board board = random_board(dice, 2 + trial % 3, 4, 85);
    for (const auto& [height, width] : {std::pair(9, 9), {4, 31}, {4, 63}, {15, 15}, {17, 17}}) {
      const auto top = static_cast<std::size_t>(dice.below(height - 3));
      const auto left = static_cast<std::size_t>(dice.below(width - 3));
      const auto widened = [&, rows = height, columns = width](const std::string& text) {
        return embedded(Board::parse(text, ".#"), rows, columns, top, left).text();
      };
      const std::string wide = widened(board.text());
      CAPTURE(wide);
      CHECK(ask("domineering", wide, "value") == ask("domineering", board.text(), "value"));
      CHECK(ask("cram", wide, "grundy") == ask("cram", board.text(), "grundy"));
      CHECK(ask("domineering", wide, "outcome", {.misere = true}) ==
            ask("domineering", board.text(), "outcome", {.misere = true}));
      std::vector<std::string> options = options_of(Game("cram").position(board.text()), Player::left);
      for (std::string& option : options) option = widened(option);
      CHECK(options_of(Game("cram").position(wide), Player::left) == options);
    }
  }
}

TEST_CASE("dominoes in the corner of a bitboard are their own key") {
  for (const std::size_t side : {4, 9, 15}) {
    const Position position =
        Game("domineering").position(embedded(Board(2, "...#"), side, side, 0, 0).text());
    CHECK(detail::Access::key(position) == (0b11U | detail::bit(side + 1)));
  }
}

}  // namespace grundy::testing
