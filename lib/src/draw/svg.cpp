#include "draw/svg.hpp"

#include <cmath>

#include "core/escape.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace grundy::detail {

Svg::Svg(double width, double height) : width_(width) {
  add(fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12">)",
      width, height));
  add(R"(<rect width="100%" height="100%" fill="white"/>)");
}

void Svg::text(double x, double y, std::string_view words, Anchor anchor, std::string_view extra) {
  constexpr std::array anchors{"start", "middle", "end"};
  add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dy="0.35em" text-anchor="{}" {}>{}</text>)", x, y,
                  anchors[static_cast<std::size_t>(anchor)], extra, xml_escaped(words)));
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view colour, std::string_view extra) {
  add(fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}" {}/>)", x1, y1, x2, y2,
                  colour, extra));
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view fill) {
  add(fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}"/>)", x, y, width,
                  height, fill));
}

void Svg::title(std::string_view words) {
  constexpr double letter_width = 7.5;
  text(width_ / 2, 18, shortened(words, static_cast<std::size_t>(width_ / letter_width)), Anchor::middle,
       R"(font-size="14" font-weight="bold")");
}

std::vector<double> ticks_between(double low, double high, int count, bool whole) {
  const double rough = (high - low) / count;
  if (rough <= 0 || low + rough / 4 == low) return {low};
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
  if (whole) step = std::max(step, 1.0);
  std::vector<double> ticks;
  const double first = std::ceil(low / step);
  for (int i = 0; i <= count && (first + i) * step <= high + step / 1000; ++i)
    ticks.push_back((first + i) * step);
  return ticks;
}

std::string tick_text(double tick) { return fmt::format("{:.10g}", tick + 0.0); }

void require_svg_name(const std::string& path) {
  if (extension_of(path) != "svg")
    refuse("a plot is written as SVG, so the name '{}' must end in .svg", path);
}

}  // namespace grundy::detail
