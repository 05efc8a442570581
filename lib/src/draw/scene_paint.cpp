// PNG and PDF. Graphviz paints the shapes as a graph's background, in its xdot language. Text in a background
// crashes some versions, so each text is a node with a fixed place.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "draw/graphviz.hpp"
#include "draw/scene.hpp"

namespace grundy::detail {
namespace {

std::string counted_string(std::string_view text) { return fmt::format("{} -{}", text.size(), text); }

std::vector<Point> outline_of_box(const Element& box) {
  const Point low = box.points.front() + Point{box.radius, box.radius};
  const Point high = box.points.back() - Point{box.radius, box.radius};
  const int steps = box.radius > 0 ? 4 : 0;
  std::vector<Point> points;
  for (double angle = 0; const Point centre : {high, Point{low.x, high.y}, low, Point{high.x, low.y}}) {
    for (int step = 0; step <= steps; ++step) {
      const double turn = angle + step * std::numbers::pi / 8;
      points.push_back(centre + box.radius * Point{std::cos(turn), std::sin(turn)});
    }
    angle += std::numbers::pi / 2;
  }
  return points;
}

/// A line as short straight pieces.
std::vector<Point> flattened(const Element& line) {
  if (line.kind != Element::Kind::curve) return line.points;
  constexpr int steps = 16;
  std::vector<Point> points{line.points.front()};
  for (std::size_t at = 0; at + 3 < line.points.size(); at += 3) {
    for (int step = 1; step <= steps; ++step) {
      const double t = static_cast<double>(step) / steps;
      const double s = 1 - t;
      points.push_back(s * s * s * line.points[at] + 3 * s * s * t * line.points[at + 1] +
                       3 * s * t * t * line.points[at + 2] + t * t * t * line.points[at + 3]);
    }
  }
  return points;
}

/// Graphviz's own dashes are too coarse for small boards.
std::vector<std::vector<Point>> dashes_of(const Element& line, Dash dash) {
  const std::array lengths = dash == Dash::dashed ? std::array{4.0, 2.5} : std::array{1.2, 1.6};
  const std::vector<Point> points = flattened(line);
  std::vector<std::vector<Point>> dashes{{points.front()}};
  std::size_t phase = 0;
  double remaining = lengths[0];
  for (Point at = points.front(); const Point end : points) {
    for (double distance = std::hypot(end.x - at.x, end.y - at.y); distance > 0;) {
      const double step = std::min(distance, remaining);
      at = at + step / distance * (end - at);
      distance -= step;
      remaining -= step;
      if (phase == 0) dashes.back().push_back(at);
      if (remaining > 0) continue;
      phase = 1 - phase;
      remaining = lengths[phase];
      if (phase == 0) dashes.push_back({at});
    }
  }
  std::erase_if(dashes, [](const std::vector<Point>& piece) { return piece.size() < 2; });
  return dashes;
}

class Painter {
 public:
  explicit Painter(const Scene& scene) : scene_(scene) {}

  std::string source() {
    for (const Scene::Link& link : scene_.links) add(link.line);
    for (const Scene::Link& link : scene_.links) {
      for (const Element& element : link.trimmings) add(element);
    }
    for (const Scene::Group& group : scene_.groups) {
      origin_ = group.at;
      for (const Element& element : group.elements) add(element);
    }
    return fmt::format(
        "graph {{\ngraph [layout=nop2, pad=0, margin=0, _background={}];\n"
        "node [shape=none, fixedsize=shape, margin=0, width=0.01, height=0.01, fontname=Helvetica];\n"
        "page [pos=\"{},{}\", width={}, height={}, label=\"\"];\n{}}}\n",
        dot_data(background_), scene_.size.x / 2, scene_.size.y / 2, scene_.size.x / 72, scene_.size.y / 72,
        texts_);
  }

 private:
  [[nodiscard]] std::string place(Point point, char between) const {
    return length_text(origin_.x + point.x) + between + length_text(scene_.size.y - origin_.y - point.y);
  }

  void add_points(char operation, const std::vector<Point>& points) {
    background_ += fmt::format("{} {} ", operation, points.size());
    for (const Point point : points) background_.append(place(point, ' ')).append(" ");
  }

  void add_text(const Element& text, const Paint& paint) {
    constexpr std::array faces{"", ", fontname=\"Helvetica-Oblique\"", ", fontname=\"Helvetica-Bold\""};
    const bool centred = text.kind == Element::Kind::text;
    const bool flush_left = text.kind == Element::Kind::caption;
    const double width = centred ? 1 : text_width(text.words.plain, *text.style);
    const double to_centre = centred ? 0 : flush_left ? width / 2 : -width / 2;
    std::string label = dot_label(text.words.plain, SIZE_MAX);
    if (!centred) label.insert(label.size() - 1, flush_left ? "\\l" : "\\r");
    texts_ +=
        fmt::format("t{} [pos=\"{}\", width={:.3f}, fontsize={}, fontcolor=\"#{}\", label={}{}];\n",
                    ++text_count_, place(text.points.front() + Point{to_centre, 0.5}, ','), width / 72,
                    text.style->size, paint.fill, label, faces[static_cast<std::size_t>(text.style->face)]);
  }

  void add(const Element& element) {
    using enum Element::Kind;
    const Paint& paint = paint_of(*element.style, scene_.monochrome);
    if (element.is_text()) return add_text(element, paint);
    if (element.is_batch()) {
      for (const Element& shape : one_by_one(element)) add(shape);
      return;
    }
    const bool filled = !paint.fill.empty();
    background_ +=
        fmt::format("S {} c 7 -#{} ", counted_string(fmt::format("setlinewidth({})", line_width(element))),
                    paint.stroke.empty() ? paint.fill : paint.stroke);
    if (filled) background_ += fmt::format("C 7 -#{} ", paint.fill);
    if (element.kind == circle) {
      background_ += fmt::format("{0} {1} {2} {2} ", filled ? 'E' : 'e', place(element.points.front(), ' '),
                                 length_text(element.radius));
    } else if (element.kind == box || element.kind == polygon) {
      add_points(filled ? 'P' : 'p', element.kind == box ? outline_of_box(element) : element.points);
    } else if (paint.dash == Dash::solid) {
      add_points(element.kind == curve ? 'B' : 'L', element.points);
    } else {
      for (const std::vector<Point>& dash : dashes_of(element, paint.dash)) add_points('L', dash);
    }
  }

  const Scene& scene_;
  Point origin_;
  std::string background_;
  std::string texts_;
  std::size_t text_count_ = 0;
};

}  // namespace

std::string painted(const Scene& scene, const std::string& format, Budget& budget) {
  return run_graphviz(Painter(scene).source(), format, budget);
}

}  // namespace grundy::detail
