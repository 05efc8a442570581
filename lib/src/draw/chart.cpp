#include <algorithm>
#include <cmath>
#include <set>

#include <grundy/chart.hpp>

#include "core/files.hpp"
#include "core/text.hpp"
#include "draw/svg.hpp"

namespace grundy {

using namespace detail;

namespace {

constexpr double width = 760;
constexpr double height = 460;

/// Maps data onto one side of the plot.
struct Axis {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  bool whole = true;
  double from = 0;
  double to = 0;

  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value), high = std::max(high, value);
    whole &= value == std::floor(value);
  }
  void pad(double least) {
    if (low > high) low = high = 0;
    const double margin = std::max({(high - low) * 0.03, least, high == low ? 0.5 + std::abs(low) / 10 : 0});
    low -= margin, high += margin;
  }
  double operator()(double value) const { return from + (value - low) / (high - low) * (to - from); }
};

void draw_axes(Svg& svg, const Chart& chart, const Axis& x, const Axis& y,
               const std::vector<std::pair<double, std::string>>& y_ticks) {
  for (const auto& [tick, label] : y_ticks) {
    svg.line(x.from, y(tick), x.to, y(tick), "#E6E6E6");
    svg.text(x.from - 6, y(tick), label, Svg::Anchor::end);
  }
  for (const double tick : ticks_between(x.low, x.high, 10, x.whole)) {
    svg.line(x(tick), y.from, x(tick), y.from + 4);
    svg.text(x(tick), y.from + 14, tick_text(tick));
  }
  svg.line(x.from, y.from, x.to, y.from);
  svg.line(x.from, y.from, x.from, y.to);
  svg.text((x.from + x.to) / 2, height - 14, chart.x_label);
  svg.text(0, 0, chart.y_label, Svg::Anchor::middle,
           fmt::format(R"svg(transform="translate(14 {:.0f}) rotate(-90)")svg", (y.from + y.to) / 2));
}

/// Points that fall on the same spot are drawn once, which keeps a million of them a small file.
/// Later series have smaller dots, so that they do not hide the earlier ones.
void draw_dots(Svg& svg, const Chart::Series& series, std::size_t index, const Axis& x, const Axis& y) {
  const std::size_t count = series.points.size();
  const double size = (count <= 150      ? 6
                       : count <= 2000   ? 3.5
                       : count <= 50'000 ? 1.8
                                         : 1.1) *
                      std::max(0.5, 1 - 0.18 * static_cast<double>(index));
  std::set<std::pair<std::int64_t, std::int64_t>> spots;
  std::string path;
  for (const auto& [across, up] : series.points) {
    if (!std::isfinite(across) || !std::isfinite(up) ||
        !spots.emplace(std::llround(x(across)), std::llround(y(up))).second)
      continue;
    path += fmt::format("M{:.1f} {:.1f}h0{}", x(across), y(up), spots.size() % 64 == 0 ? "\n" : "");
    if (spots.size() % 4096 == 0) path += '|';
  }
  for (const std::string_view piece : split(path, "|")) {
    svg.add(fmt::format(R"(<path d="{}" stroke="{}" stroke-width="{}" stroke-linecap="round"/>)", piece,
                        palette[index % palette.size()], size));
  }
}

}  // namespace

std::string Chart::svg() const {
  Axis x;
  Axis y;
  for (const Series& one : series) {
    for (const auto& [across, up] : one.points) x.include(across), y.include(up);
  }
  if (style == Style::bars) y.include(0);
  const bool rests_on_zero = style == Style::bars && y.low == 0;
  x.pad(style == Style::bars ? 0.7 : 0);
  y.pad(y_names.empty() ? 0 : 0.5);
  if (rests_on_zero) y.low = 0;
  std::vector<std::pair<double, std::string>> y_ticks;
  std::size_t longest = 1;
  for (const double tick : ticks_between(y.low, y.high, y_names.empty() ? 8 : 25, y.whole)) {
    const auto name = static_cast<std::size_t>(std::clamp(tick, 0.0, 1e9));
    y_ticks.emplace_back(tick, name < y_names.size() ? shortened(y_names[name], 24) : tick_text(tick));
    longest = std::max(longest, y_ticks.back().second.size());
  }
  x.from = 36 + 7 * static_cast<double>(longest), x.to = width - 30;
  y.from = height - 48, y.to = series.size() > 1 ? 58 : 38;

  Svg svg(width, height);
  svg.title(title);
  draw_axes(svg, *this, x, y, y_ticks);
  double legend_at = x.from;
  for (std::size_t index = 0; index < series.size(); ++index) {
    const std::string_view colour = palette[index % palette.size()];
    const double bar = 0.85 * (x(1) - x(0)) / static_cast<double>(series.size());
    if (style == Style::dots) draw_dots(svg, series[index], index, x, y);
    for (const auto& [across, up] :
         style == Style::bars ? series[index].points : decltype(Series::points)()) {
      svg.rectangle(x(across - 0.425) + bar * static_cast<double>(index), std::min(y(up), y(0)), bar,
                    std::abs(y(up) - y(0)), colour);
    }
    if (series.size() == 1) break;
    svg.rectangle(legend_at, 36, 10, 10, colour);
    svg.text(legend_at + 14, 41, series[index].name, Svg::Anchor::start);
    legend_at += 34 + 6.5 * static_cast<double>(width_of(series[index].name));
  }
  return svg.finish();
}

void Chart::save(const std::string& path) const {
  require_svg_name(path);
  write_file(path, svg());
}

}  // namespace grundy
