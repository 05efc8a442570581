#include <algorithm>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "draw/scene.hpp"

namespace grundy::detail {
namespace {

std::string pair_text(Point point) { return length_text(point.x) + "," + length_text(point.y); }

std::string paint_attributes(const Element& element, const Paint& paint) {
  std::string text = paint.fill.empty() ? R"(fill="none")" : fmt::format(R"(fill="#{}")", paint.fill);
  if (!paint.stroke.empty())
    text += fmt::format(R"( stroke="#{}" stroke-width="{}")", paint.stroke, length_text(line_width(element)));
  if (paint.dash != Dash::solid)
    text += fmt::format(R"( stroke-dasharray="{}")", paint.dash == Dash::dashed ? "4 2.5" : "1.2 1.6");
  return text;
}

}  // namespace

std::string to_svg(const Element& element, bool monochrome) {
  using enum Element::Kind;
  const std::string paint = paint_attributes(element, paint_of(*element.style, monochrome));
  const Point first = element.points.front();
  const std::string x = length_text(first.x);
  if (element.kind == text || element.kind == caption) {
    constexpr double middle_to_baseline = 0.35;
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{} {}>{}</text>)", x,
                       length_text(first.y + middle_to_baseline * element.style->size), element.style->size,
                       element.kind == text ? R"( text-anchor="middle")" : "", paint,
                       xml_escaped(element.words.plain));
  }
  if (element.kind == circle) {
    return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" {}/>)", x, length_text(first.y),
                       length_text(element.radius), paint);
  }
  if (element.kind == box) {
    const Point size = element.points.back() - first;
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" {}/>)", x, length_text(first.y),
                       length_text(size.x), length_text(size.y), length_text(element.radius), paint);
  }
  std::string route = "M" + pair_text(first) + (element.kind == curve ? " C" : " L");
  for (const Point point : std::span(element.points).subspan(1)) route.append(" ").append(pair_text(point));
  return fmt::format(R"(<path d="{}{}" {}/>)", route, element.kind == polygon ? " Z" : "", paint);
}

std::string to_svg(const Scene& scene) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}pt" height="{1}pt" viewBox="0 0 {0} {1}" )"
      R"(font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="100%" height="100%" fill="white"/>)"
      "\n",
      length_text(scene.size.x), length_text(scene.size.y), xml_escaped(scene.title));
  const auto add = [&](const Element& element) {
    svg.append(to_svg(element, scene.monochrome)).append("\n");
  };
  for (const Scene::Link& link : scene.links) add(link.line);
  for (const Scene::Link& link : scene.links) std::ranges::for_each(link.trimmings, add);
  for (const Scene::Group& group : scene.groups) {
    svg += fmt::format("<g transform=\"translate({})\"><title>{}</title>\n", pair_text(group.at),
                       xml_escaped(group.remark));
    std::ranges::for_each(group.elements, add);
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace grundy::detail
