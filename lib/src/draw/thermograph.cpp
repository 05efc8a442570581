// Thermographs are drawn as in the books: positive values to the left, temperature upwards.
#include <algorithm>
#include <set>

#include <grundy/value.hpp>

#include "core/files.hpp"
#include "core/text.hpp"
#include "draw/svg.hpp"
#include "values/short/printer.hpp"

namespace grundy {

using namespace detail;

namespace {

/// Maps a thermograph into a box whose origin is at the bottom left, with one scale for both axes.
struct ThermographFrame {
  static constexpr double width = 420;
  static constexpr double margin = 30;

  explicit ThermographFrame(const Thermograph& graph)
      : left(graph.left_wall.front().value), foot(graph.left_wall.back()) {
    const Rational spread = left - graph.right_wall.front().value;
    extent = spread == 0 && foot.temperature == 0 ? 1 : std::max(spread, foot.temperature);
    left += (extent - spread) / 2;
    top = y(foot.temperature) + 60;
    for (const auto* wall : {&graph.left_wall, &graph.right_wall}) {
      for (const auto& [temperature, value] : *wall) temperatures.insert(temperature), values.insert(value);
    }
  }

  [[nodiscard]] double x(const Rational& value) const {
    return margin + ((left - value) / extent).to_double() * (width - 2 * margin);
  }
  [[nodiscard]] double y(const Rational& temperature) const {
    return (temperature / extent).to_double() * (width - 2 * margin);
  }

  /// Labels that would collide move to a second or third row.
  template <class Place>
  [[nodiscard]] static std::vector<std::pair<Rational, int>> staggered(const std::set<Rational>& marks,
                                                                       const Place& place, double room) {
    std::vector<std::pair<Rational, int>> labels;
    std::vector<double> last_in_row;
    for (const Rational& mark : marks) {
      const auto row = std::ranges::find_if(
          last_in_row, [&](double last) { return std::abs(place(mark) - last) >= room; });
      labels.emplace_back(mark, row - last_in_row.begin());
      (row == last_in_row.end() ? last_in_row.emplace_back() : *row) = place(mark);
    }
    return labels;
  }
  [[nodiscard]] auto value_labels() const {
    return staggered(values, [&](const Rational& value) { return x(value); }, 7 * longest(values) + 4);
  }
  [[nodiscard]] auto temperature_labels() const {
    return staggered(temperatures, [&](const Rational& t) { return y(t); }, 16);
  }
  [[nodiscard]] static double longest(const std::set<Rational>& marks) {
    return static_cast<double>(
        std::ranges::max(marks, {}, [](const Rational& mark) { return mark.text().size(); }).text().size());
  }

  Rational left;
  Thermograph::Corner foot;
  Rational extent;
  double top;
  std::set<Rational> values;
  std::set<Rational> temperatures;
};

}  // namespace

std::string Thermograph::svg() const {
  const ThermographFrame at(*this);
  const double label_width = 7 * ThermographFrame::longest(at.temperatures) + 8;
  const auto rows = [](const auto& labels) {
    return 1 + std::ranges::max(labels, {}, &std::pair<Rational, int>::second).second;
  };
  const double left = 10 + label_width * rows(at.temperature_labels());
  const double base = 44 + at.top;
  Svg svg(left + ThermographFrame::width + 30, base + 16 + 16 * rows(at.value_labels()));
  svg.title(title);
  for (const auto* wall : {&left_wall, &right_wall}) {
    for (const auto& [temperature, value] : *wall) {
      svg.line(left, base - at.y(temperature), left + at.x(value), base - at.y(temperature), "#CCCCCC",
               R"(stroke-dasharray="3 3")");
      svg.line(left + at.x(value), base + 4, left + at.x(value), base - at.y(temperature), "#CCCCCC",
               R"(stroke-dasharray="3 3")");
    }
  }
  svg.line(left, base, left + ThermographFrame::width, base);
  svg.line(left, base, left, base - at.top);
  svg.text(left + 8, base - at.top + 4, "t", Svg::Anchor::start, R"(font-style="italic")");
  for (const auto& [value, row] : at.value_labels())
    svg.text(left + at.x(value), base + 14 + 16 * row, value.text());
  for (const auto& [temperature, row] : at.temperature_labels())
    svg.text(left - 6 - label_width * row, base - at.y(temperature), temperature.text(), Svg::Anchor::end);
  for (const auto* wall : {&left_wall, &right_wall}) {
    std::string points;
    for (const auto& [temperature, value] : *wall)
      points += fmt::format("{:.1f},{:.1f} ", left + at.x(value), base - at.y(temperature));
    svg.add(fmt::format(
        R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2.5" stroke-linecap="round"/>)",
        points, palette[wall == &left_wall ? 0 : 1]));
  }
  const double mast = left + at.x(at.foot.value);
  svg.line(mast, base - at.y(at.foot.temperature), mast, base - at.top + 8, "black", R"(stroke-width="2.5")");
  svg.add(fmt::format(R"(<path d="M{:.1f} {:.1f}l-5 11h10z"/>)", mast, base - at.top));
  return svg.finish();
}

std::string Thermograph::tikz() const {
  const ThermographFrame at(*this);
  const auto point = [&](const Corner& corner) {
    return fmt::format("({:.1f},{:.1f})", at.x(corner.value), at.y(corner.temperature));
  };
  std::string text =
      "% Needs \\usepackage{tikz}.\n\\begin{tikzpicture}[x=0.5pt, y=0.5pt, font=\\footnotesize]\n";
  for (const auto* wall : {&left_wall, &right_wall}) {
    for (const Corner& corner : *wall)
      text += fmt::format("  \\draw[gray!50, dashed] (0,{:.1f}) -| ({:.1f},-4);\n", at.y(corner.temperature),
                          at.x(corner.value));
  }
  text += fmt::format("  \\draw ({:.0f},0) -| (0,{:.1f}) node[right] {{$t$}};\n", ThermographFrame::width,
                      at.top);
  for (const auto& [value, row] : at.value_labels())
    text += fmt::format("  \\node[below] at ({:.1f},{}) {{${}$}};\n", at.x(value), -4 - 28 * row,
                        latex_number(value));
  for (const auto& [t, row] : at.temperature_labels())
    text += fmt::format("  \\node[left] at ({},{:.1f}) {{${}$}};\n", -30 * row, at.y(t), latex_number(t));
  for (const auto* wall : {&left_wall, &right_wall}) {
    std::vector<std::string> points;
    std::ranges::transform(*wall, std::back_inserter(points), point);
    text += fmt::format("  \\draw[very thick, {}] {};\n", wall == &left_wall ? "blue" : "red",
                        joined(points, " -- "));
  }
  return text + fmt::format("  \\draw[very thick, ->] {} -- ({:.1f},{:.1f});\n\\end{{tikzpicture}}\n",
                            point(at.foot), at.x(at.foot.value), at.top);
}

void Thermograph::save(const std::string& path) const {
  const std::string ending = extension_of(path);
  if (ending != "svg" && ending != "tex")
    refuse("a thermograph is written as SVG or TikZ, so the name '{}' must end in .svg or .tex", path);
  write_file(path, ending == "svg" ? svg() : tikz());
}

}  // namespace grundy
