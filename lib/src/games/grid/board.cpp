#include "games/grid/board.hpp"

#include <optional>
#include <ranges>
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
  if (rows == 0 || columns == 0) return Board(1, "#");
  if (rows > most_cells / columns)
    refuse("a board of {} is too large: the most is {} cells", text, with_commas(most_cells));
  return Board(static_cast<std::size_t>(columns),
               std::string(static_cast<std::size_t>(rows * columns), fill));
}

}  // namespace

Board Board::parse(std::string_view text, std::string_view letters, char fill) {
  text = trimmed(text);
  if (text.empty()) return {1, letters.find('#') == std::string_view::npos ? "." : "#"};
  if (fill != 0) {
    if (std::optional<Board> board = parse_size(text, fill)) return *std::move(board);
    if (is_digit(text.front()))
      refuse("a size is rows x columns, as in 3x4 or 1x5, not '{}'", shortened(text));
  }
  const std::string lower_letters = lower_case(letters);
  const std::vector<std::string_view> words = split_words(text, " \t");
  const auto is_row = [&](std::string_view word) {
    return word.size() > 1 && word.size() == words.front().size();
  };
  if (!has_any_of(text, "/|\n") && words.size() > 1 && std::ranges::all_of(words, is_row))
    refuse("'{}' may be one row or several; put a / between rows, and no space within one", shortened(text));
  Board board(0, "");
  for (std::size_t number = 0;
       const std::string_view row : split(text, has_any_of(text, "/|") ? "/|" : "\n")) {
    const std::size_t before = board.size();
    for (const char& cell : row) {
      if (is_space(cell)) continue;
      const std::size_t kind = lower_letters.find(lower_case({&cell, 1}));
      if (kind == std::string::npos)
        refuse_at(text, static_cast<std::size_t>(&cell - text.data()),
                  fmt::format("a cell must be one of {}", letters));
      board.letters_ += letters[kind];
    }
    const std::size_t length = board.size() - before;
    if (++number == 1) board.width_ = length;
    if (length == 0) refuse("row {} of '{}' is empty", number, shortened(text));
    if (length != board.width_)
      refuse("row {} of '{}' has {}, but row 1 has {}", number, shortened(text), counted(length, "cell"),
             board.width_);
  }
  return board;
}

std::string Board::text() const {
  std::string rows;
  for (std::size_t first = 0; first < size(); first += width_)
    rows.append(first == 0 ? "" : "/").append(letters_, first, width_);
  return rows;
}

Board Board::cropped_to(std::span<const std::size_t> cells, char dead) const {
  const auto [first, last] = std::ranges::minmax(cells);
  const auto [left, right] =
      std::ranges::minmax(cells | std::views::transform([&](std::size_t cell) { return column_of(cell); }));
  const std::size_t top = row_of(first);
  const std::size_t columns = right - left + 1;
  Board part(columns, std::string((row_of(last) - top + 1) * columns, dead));
  for (const std::size_t cell : cells)
    part.at((row_of(cell) - top) * columns + column_of(cell) - left) = at(cell);
  return part;
}

void Board::each_region(char dead, std::span<const Step> steps,
                        const std::function<void(Board)>& visit) const {
  Flood flood(*this, steps);
  for (std::size_t seed = 0; seed < size(); ++seed) {
    if (at(seed) != dead && !flood.has_reached(seed))
      visit(cropped_to(flood.from(seed, [&](char /*from*/, char to) { return to != dead; }), dead));
  }
}

Board Board::transposed() const {
  const std::size_t rows = height();
  Board result(rows, letters_);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < width_; ++column)
      result.at(column * rows + row) = at(row * width_ + column);
  }
  return result;
}

Board Board::with_swapped(char one, char other) const {
  Board result = *this;
  for (char& letter : result.letters_) letter = letter == one ? other : letter == other ? one : letter;
  return result;
}

Board Board::least_reflection() const {
  Board least = *this;
  std::string image = letters_;
  // Reversing all is a half turn, and reversing each row a mirror; in turn they reach the other three images.
  for (const std::size_t stretch : {size(), width_, size()}) {
    for (std::size_t first = 0; first < size(); first += stretch)
      std::reverse(&image[first], &image[first + stretch]);
    if (image < least.letters_) least.letters_ = image;
  }
  return least;
}

Board Board::least_image() const {
  if (width_ < height()) return least_reflection();
  if (width_ > height()) return transposed().least_reflection();
  return std::min(least_reflection(), transposed().least_reflection());
}

Key Codec<Board>::encode(const Board& board) {
  fields_.resize(1 + board.size());
  fields_.front() = static_cast<std::int64_t>(board.width());
  std::ranges::copy(board.letters(), fields_.begin() + 1);
  return packer_->pack(fields_);
}

Board Codec<Board>::decode(Key key) {
  packer_->unpack(key, fields_);
  return {static_cast<std::size_t>(fields_.front()), std::string(fields_.begin() + 1, fields_.end())};
}

}  // namespace grundy::detail
