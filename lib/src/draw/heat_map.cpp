#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/text.hpp"
#include "draw/grid.hpp"
#include "draw/svg.hpp"

namespace grundy::detail {
namespace {

constexpr int shades = 64;

/// Stops of the viridis colour scale by van der Walt and Smith, which also reads in grey.
std::string shade_colour(int shade) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  const double place = 4.0 * shade / (shades - 1);
  const auto below = std::min<std::size_t>(static_cast<std::size_t>(place), 3);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    colour += fmt::format("{:02X}", std::lround(std::lerp(stops[below][channel], stops[below + 1][channel],
                                                          place - static_cast<double>(below))));
  }
  return colour;
}

class HeatMap {
 public:
  explicit HeatMap(const Grid& grid) : grid_(grid) {
    const auto [leftmost, rightmost] = std::ranges::minmax_element(grid.cells, {}, &Grid::Cell::column);
    first_row_ = static_cast<double>(grid.cells.front().row);
    first_column_ = static_cast<double>(leftmost->column);
    rows_ = static_cast<double>(grid.cells.back().row) - first_row_ + 1;
    columns_ = static_cast<double>(rightmost->column) - first_column_ + 1;
    size_ = std::min(36.0, 640 / std::max(rows_, columns_));
    if (size_ > 1) size_ = std::floor(size_);
    for (const Grid::Cell& cell : grid.cells) {
      if (cell.answer.number) {
        low_ = std::min(low_, cell.answer.number->to_double()),
        high_ = std::max(high_, cell.answer.number->to_double());
      } else if (categories_.size() < palette.size() - 1) {
        categories_.emplace(cell.answer.text, categories_.size());
      }
    }
  }

  std::string draw() {
    Svg svg(std::max(380.0, left + columns_ * size_ + 150), top + std::max(rows_ * size_, 200.0) + 20);
    svg.title(fmt::format("{}: {}", grid_.title, grid_.quantity));
    draw_cells(svg);
    for (const double tick :
         ticks_between(first_column_, first_column_ + columns_ - 1, size_ >= 20 ? 40 : 10, true))
      svg.text(x(tick) + size_ / 2, top - 10, tick_text(tick));
    for (const double tick : ticks_between(first_row_, first_row_ + rows_ - 1, size_ >= 20 ? 40 : 10, true))
      svg.text(left - 6, y(tick) + size_ / 2, tick_text(tick), Svg::Anchor::end);
    svg.text(left + columns_ * size_ / 2, top - 28, grid_.column_name, Svg::Anchor::middle,
             R"(font-style="italic")");
    svg.text(14, top + rows_ * size_ / 2, grid_.row_name, Svg::Anchor::middle, R"(font-style="italic")");
    draw_legend(svg);
    return svg.finish();
  }

 private:
  static constexpr double left = 64;
  static constexpr double top = 70;

  [[nodiscard]] double x(double column) const { return left + (column - first_column_) * size_; }
  [[nodiscard]] double y(double row) const { return top + (row - first_row_) * size_; }

  /// The colour, and whether text on it must be white.
  [[nodiscard]] std::pair<std::string, bool> look_of(const Answer& answer) const {
    if (answer.number) {
      const double share = high_ > low_ && std::isfinite(high_ - low_)
                               ? (answer.number->to_double() - low_) / (high_ - low_)
                               : 0;
      // The lowest shade is kept for the lowest value, so that the zeros of a Grundy table stand out.
      const int shade = share == 0 ? 0 : 1 + static_cast<int>(share * (shades - 2));
      return {shade == 0 ? "#000000" : shade_colour(shade), shade < shades * 0.55};
    }
    const auto found = categories_.find(answer.text);
    const std::size_t index =
        found == categories_.end() ? palette.size() - 1 : category_colours[found->second];
    return {std::string(palette[index]), index == 0 || index == palette.size() - 1};
  }

  void draw_cells(Svg& svg) const {
    std::map<std::string, std::string> paths;
    const auto flush = [&](const std::string& colour, std::string& path) {
      svg.add(fmt::format(
          R"svg(<path transform="translate({} {}) scale({})" shape-rendering="crispEdges" fill="{}" d="{}"/>)svg",
          left, top, size_, colour, std::exchange(path, {})));
    };
    for (const auto& [row, column, answer] : grid_.cells) {
      const std::string colour = look_of(answer).first;
      std::string& path = paths[colour];
      path += fmt::format("M{} {}h1v1h-1z", static_cast<double>(column) - first_column_,
                          static_cast<double>(row) - first_row_);
      if (path.size() > 50'000) flush(colour, path);
    }
    for (auto& [colour, path] : paths) flush(colour, path);
    const auto fits = [&](const Grid::Cell& cell) {
      return static_cast<double>(cell.answer.text.size()) * 6.2 <= size_;
    };
    if (size_ < 18 || !std::ranges::all_of(grid_.cells, fits)) return;
    for (const auto& [row, column, answer] : grid_.cells) {
      svg.text(x(static_cast<double>(column)) + size_ / 2, y(static_cast<double>(row)) + size_ / 2,
               answer.text, Svg::Anchor::middle,
               fmt::format(R"(font-size="11" fill="{}")", look_of(answer).second ? "white" : "black"));
    }
  }

  void draw_legend(Svg& svg) const {
    const double at = left + columns_ * size_ + 20;
    double down = top;
    if (low_ <= high_) {
      for (int shade = 0; shade < shades; ++shade)
        svg.rectangle(at, top + 2 * (shades - 1 - shade), 14, 2.5,
                      shade == 0 ? "#000000" : shade_colour(shade));
      svg.text(at + 20, top + 4, fmt::format("{:.6g}", high_), Svg::Anchor::start);
      svg.text(at + 20, top + 2 * shades - 4, fmt::format("{:.6g}", low_), Svg::Anchor::start);
      down += 2 * shades + 12;
    }
    for (const auto& [text, index] : categories_) {
      svg.rectangle(at, down, 12, 12, palette[category_colours[index]]);
      svg.text(at + 20, down + 6, shortened(text, 16), Svg::Anchor::start);
      down += 16;
    }
  }

  static constexpr std::array<std::size_t, 7> category_colours{0, 4, 2, 3, 1, 5, 6};
  const Grid& grid_;
  double first_row_;
  double first_column_;
  double rows_;
  double columns_;
  double size_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
  std::map<std::string, std::size_t> categories_;
};

}  // namespace

std::string heat_map_svg(const Grid& grid) { return HeatMap(grid).draw(); }

}  // namespace grundy::detail
