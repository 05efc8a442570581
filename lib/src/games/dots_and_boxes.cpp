#include <algorithm>
#include <bit>
#include <vector>

#include "core/bits.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t most_lines = 63;

/// The lines as they are typed: rows of horizontal ones, with a row of vertical ones between each two.
std::vector<std::string> rows_of_lines(std::string_view text) {
  std::vector<std::string> rows;
  if (text.find_first_of("0123456789") != std::string_view::npos) {
    const Board boxes = Board::parse(text, ".", '.');
    if (boxes.text() == "#") refuse("a board of dots and boxes needs at least one box, as in 1x1");
    for (std::size_t row = 0; row <= 2 * boxes.height(); ++row)
      rows.emplace_back(boxes.width() + row % 2, '.');
  } else {
    if (const std::size_t stray = text.find_first_not_of(".#/ "); stray != std::string_view::npos)
      refuse_at(text, stray, "a line is # if it is drawn, and a dot if not");
    for (const std::string_view row : split(text, "/")) rows.push_back(replaced(row, " ", ""));
  }
  std::size_t lines = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows.size() < 3 || rows.size() % 2 == 0 || rows[0].empty() ||
        rows[row].size() != rows[0].size() + row % 2)
      refuse(
          "rows of horizontal and of vertical lines take turns, as in ../.../.. for 1x2 boxes; '{}' is not "
          "like that",
          shortened(text));
    lines += rows[row].size();
  }
  if (lines > most_lines)
    refuse("a board has at most {} lines, as 5x5 boxes have 60; this has {}", most_lines, lines);
  return rows;
}

class DotsAndBoxes {
 public:
  using State = Packed;  // a bit for each line that is drawn

  DotsAndBoxes(int rows, int columns) : rows_(rows), columns_(columns) {
    for (int y = 1; y < 2 * rows; y += 2) {
      for (int x = 1; x < 2 * columns; x += 2) {
        const std::uint64_t top_or_bottom = line_at(y == 1 ? 0 : y + 1, x);
        const std::uint64_t side = line_at(y, x == 1 ? 0 : x + 1);
        boxes_.push_back(line_at(y - 1, x) | line_at(y + 1, x) | line_at(y, x - 1) | line_at(y, x + 1));
        const bool is_corner = (y == 1 || y == 2 * rows - 1) && (x == 1 || x == 2 * columns - 1);
        if (is_corner) corners_.push_back(top_or_bottom | side);
      }
    }
    for (int symmetry = 0; symmetry < (rows == columns ? 8 : 4); ++symmetry) {
      std::vector<std::uint64_t>& images = images_.emplace_back();
      each_line([&](int y, int x) {
        if ((symmetry & 1) != 0) y = 2 * rows - y;
        if ((symmetry & 2) != 0) x = 2 * columns - x;
        images.push_back((symmetry & 4) != 0 ? line_at(x, y) : line_at(y, x));
      });
    }
  }

  [[nodiscard]] static Features features() { return {.scores = true, .extra_turns = true}; }

  void moves(State state, Moves<State>& move) const {
    const auto drawn = std::uint64_t(state);
    for (const std::uint64_t line : images_.front()) {
      if ((drawn & line) != 0) continue;
      const auto closed =
          std::ranges::count_if(boxes_, [&](std::uint64_t box) { return (box & ~drawn) == line; });
      move(State{drawn | line});
      if (closed > 0) move.gain(closed).again();
    }
  }

  [[nodiscard]] std::pair<int, int> score_bounds(State state) const {
    const int open = rows_ * columns_ - boxes_lacking(0, state);
    return {-open, open};
  }
  /// The boxes that the mover can close at once.
  [[nodiscard]] int promise(State state) const { return boxes_lacking(1, state); }

  /// Besides the symmetries of the board, the two outer sides of a corner box play alike.
  [[nodiscard]] State canonical(State state) const {
    std::uint64_t least = UINT64_MAX;
    for (const std::vector<std::uint64_t>& images : images_) {
      std::uint64_t image = 0;
      for (auto rest = std::uint64_t(state); rest != 0; rest &= rest - 1)
        image |= images[std::size_t(std::countr_zero(rest))];
      for (const std::uint64_t sides : corners_) {
        if (std::has_single_bit(image & sides)) image = (image & ~sides) | lowest_bit(sides);
      }
      least = std::min(least, image);
    }
    return State{least};
  }

  [[nodiscard]] static State parse(std::string_view text) {
    const std::string lines = joined(rows_of_lines(text), "");
    std::uint64_t drawn = 0;
    for (std::size_t line = 0; line < lines.size(); ++line)
      drawn |= lines[line] == '#' ? std::uint64_t{1} << line : 0;
    return State{drawn};
  }

  [[nodiscard]] std::string print(State state) const {
    std::string text;
    each_line([&](int y, int x) {
      if (y > 0 && x < 2) text += '/';
      text += (std::uint64_t(state) & line_at(y, x)) != 0 ? '#' : '.';
    });
    return text;
  }

  void draw(State state, Picture& picture) const {
    each_line([&](int y, int x) {
      if ((std::uint64_t(state) & line_at(y, x)) != 0)
        picture.join({x / 2, y / 2}, {(x + 1) / 2, (y + 1) / 2});
    });
    for (int row = 0; row <= rows_; ++row) {
      for (int column = 0; column <= columns_; ++column) picture.put({column, row}, Shape::dot);
    }
  }

 private:
  [[nodiscard]] int boxes_lacking(int lines, State state) const {
    return int(std::ranges::count(
        boxes_, lines, [&](std::uint64_t box) { return std::popcount(box & ~std::uint64_t(state)); }));
  }

  // Dots have two even coordinates, boxes two odd ones, and lines one of each.
  [[nodiscard]] std::uint64_t line_at(int y, int x) const {
    return std::uint64_t{1} << unsigned((y * (2 * columns_ + 1) + x) / 2);
  }
  template <class Visit>
  void each_line(const Visit& visit) const {
    for (int y = 0; y <= 2 * rows_; ++y) {
      for (int x = 1 - y % 2; x <= 2 * columns_; x += 2) visit(y, x);
    }
  }

  int rows_;
  int columns_;
  std::vector<std::uint64_t> boxes_;
  std::vector<std::uint64_t> corners_;
  std::vector<std::vector<std::uint64_t>> images_;  // of each line, under each symmetry; the identity first
};

}  // namespace

Builtin dots_and_boxes_game() {
  return {{.name = "dots-and-boxes",
           .summary = "draw lines; who closes a box scores it, and moves again",
           .rules = "Draw a line between two neighbouring dots. For each box that it closes you score 1, and "
                    "you must then move again. The score counts only the boxes that are still open.",
           .notation = "the boxes, 3x3, or the rows of horizontal and of vertical lines in turn, with # for "
                       "one that is drawn: #./#../..",
           .example_position = "1x2"},
          [](const Options& options) {
            const auto shape_of = [](std::string_view text) {
              const std::vector<std::string> rows = rows_of_lines(text);
              return Fields{std::ssize(rows) / 2, std::ssize(rows.front())};
            };
            return make_shaped_family({1, 1}, shape_of, [name = options.full_name()](const Fields& shape) {
              return make_rules(name, DotsAndBoxes(int(shape[0]), int(shape[1])));
            });
          }};
}

}  // namespace grundy::detail
