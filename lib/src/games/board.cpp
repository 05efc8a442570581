#include "games/board.hpp"

#include <algorithm>
#include <vector>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

constexpr std::int64_t most_cells = 1'000'000;

std::optional<Board> parse_size(std::string_view text, char fill) {
  const std::string plain = replaced(lower_case(text), "×", "x");
  const std::vector<std::string_view> sides = split(plain, "x");
  if (sides.size() != 2 || plain.find_first_of("0123456789") == std::string::npos) return std::nullopt;
  const std::int64_t rows = parse_integer(sides[0], "the number of rows");
  const std::int64_t columns = parse_integer(sides[1], "the number of columns");
  if (rows < 0 || columns < 0) refuse("the size {} is negative", text);
  if (rows == 0 || columns == 0) return Board{1, "#"};
  if (rows > most_cells / columns)
    refuse("a board of {} is too large: the most is {} cells", text, with_commas(most_cells));
  return Board{columns, std::string(static_cast<std::size_t>(rows * columns), fill)};
}

}  // namespace

Board parse_board(std::string_view text, std::string_view letters, char fill) {
  text = trimmed(text);
  if (text.empty()) return {1, letters.find('#') == std::string_view::npos ? "." : "#"};
  if (fill != 0) {
    if (std::optional<Board> board = parse_size(text, fill)) return *std::move(board);
  }
  const std::string lower_letters = lower_case(letters);
  Board board;
  for (std::size_t number = 0; const std::string_view row : split(text, "/|")) {
    const std::size_t before = board.second.size();
    for (const char& cell : row) {
      if (is_space(cell)) continue;
      const std::size_t kind = lower_letters.find(lower_case({&cell, 1}));
      if (kind == std::string::npos)
        refuse_at(text, static_cast<std::size_t>(&cell - text.data()),
                  fmt::format("a cell must be one of {}", letters));
      board.second += letters[kind];
    }
    const std::size_t length = board.second.size() - before;
    if (++number == 1) board.first = length;
    if (length == 0) refuse("row {} of '{}' is empty", number, shortened(text));
    if (length != board.first)
      refuse("row {} of '{}' has {}, but row 1 has {}", number, shortened(text), counted(length, "cell"),
             board.first);
  }
  return board;
}

std::string print_board(const Board& board) {
  std::string text;
  for (std::size_t first = 0; first < board.second.size(); first += board.first)
    text.append(first == 0 ? "" : "/").append(board.second, first, board.first);
  return text;
}

void each_region(const Board& board, char dead, std::span<const Step> steps,
                 const std::function<void(Board)>& visit) {
  const std::size_t width = board.first;
  std::string left = board.second;
  std::vector<std::size_t> cells;
  for (std::size_t seed = 0; (seed = left.find_first_not_of(dead, seed)) != std::string::npos;) {
    cells.assign(1, seed);
    left[seed] = dead;
    std::size_t bottom = 0;
    std::size_t first_column = width;
    std::size_t last_column = 0;
    for (std::size_t next = 0; next < cells.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      bottom = std::max(bottom, cells[next] / width);
      first_column = std::min(first_column, cells[next] % width);
      last_column = std::max(last_column, cells[next] % width);
      for (const Step step : steps) {
        const std::size_t cell = neighbour(board, cells[next], step);
        if (cell != off_board && std::exchange(left[cell], dead) != dead) cells.push_back(cell);
      }
    }
    const std::size_t top = seed / width;
    const std::size_t columns = last_column - first_column + 1;
    Board region{columns, std::string((bottom - top + 1) * columns, dead)};
    for (const std::size_t cell : cells)
      region.second[(cell / width - top) * columns + cell % width - first_column] = board.second[cell];
    visit(std::move(region));
  }
}

Board transposed(const Board& board) {
  Board result{height_of(board), board.second};
  for (std::size_t row = 0, cell = 0; row < result.first; ++row) {
    for (std::size_t column = 0; column < board.first; ++column)
      result.second[column * result.first + row] = board.second[cell++];
  }
  return result;
}

Board least_image(const Board& board, bool may_transpose) {
  const auto least_reflection = [](Board image) {
    Board least = image;
    for (int turn = 0; turn < 3; ++turn) {
      const auto stretch = static_cast<std::ptrdiff_t>(turn == 1 ? image.first : image.second.size());
      for (auto row = image.second.begin(); row != image.second.end(); row += stretch)
        std::reverse(row, row + stretch);
      if (image.second < least.second) least.second = image.second;
    }
    return least;
  };
  if (!may_transpose || board.first < height_of(board)) return least_reflection(board);
  return board.first > height_of(board)
             ? least_reflection(transposed(board))
             : std::min(least_reflection(board), least_reflection(transposed(board)));
}

}  // namespace grundy::detail
