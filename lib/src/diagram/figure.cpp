#include "diagram/figure.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/escape.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "diagram/boards.hpp"
#include "diagram/legend.hpp"
#include "diagram/typeset.hpp"
#include "draw/layout.hpp"

namespace grundy::detail {
namespace {

using Kind = Element::Kind;

constexpr double padding = 4;
constexpr double sign_room = 10;  // beside the label, for the mover's sign or the outcome's letter
constexpr double branch_size = 7;

/// A position's box: the board, and under a rule the label.
struct Card {
  Art board;
  Art label;
};

Art edge_label(const Diagram::Edge& edge) {
  std::vector<Words> lines = edge.name.empty() ? std::vector<Words>() : as_lines(edge.name);
  if (edge.chance) {
    Words chance = number_words(*edge.chance);
    if (!edge.chance->is_integer() && !chance.plain.starts_with("≈")) chance.latex = "$" + chance.plain + "$";
    lines.push_back(std::move(chance));
  }
  if (edge.gain != 0) {
    const std::string gain = fmt::format("{:+}", edge.gain);
    lines.push_back({replaced(gain, "-", "−"), "$" + gain + "$"});
  }
  if (edge.again) lines.push_back(as_words("again"));
  return text_art(lines, styles::small_words);
}

/// Shortens the curve, and returns the arrowhead that completes it.
Element arrowhead(Element& curve, std::optional<Player> side) {
  const double length = curve.best ? 6.5 : 5;
  const Point tip = curve.points.back();
  const auto distance = [&](Point point) { return std::hypot(tip.x - point.x, tip.y - point.y); };
  auto behind = curve.points.rbegin();
  while (behind + 1 != curve.points.rend() && distance(*behind) < length) ++behind;
  const Point back = length / std::max(distance(*behind), 0.01) * (*behind - tip);
  std::fill(curve.points.rbegin(), behind, tip + back);
  const Point aside = 0.36 * Point{back.y, -back.x};
  const Style& style = !side ? styles::tip : side == Player::left ? styles::left_tip : styles::right_tip;
  return {Kind::polygon, &style, {tip, tip + back + aside, tip + back - aside}};
}

class Composer {
 public:
  Composer(const Diagram& diagram, const DrawOptions& options) : diagram_(diagram), options_(options) {}

  Scene compose(Budget& budget) {
    make_cards(budget);
    for (const Diagram::Edge& edge : diagram_.edges) {
      labels_.push_back(edge_label(edge));
      layout_.edges.push_back({edge.from, edge.to, labels_.back().size,
                               edge.player ? -sign_of(*edge.player) : 0, !diagram_.nodes[edge.to].position});
    }
    tree_ = is_tree(layout_);
    if (tree_) level_rows();
    tree_ ? lay_out_tree(layout_, budget) : lay_out_graph(layout_, budget);

    constexpr double margin = 6;
    constexpr double least_legend_width = 280;
    const double width = std::max(layout_.size.x, options_.legend ? least_legend_width : 0);
    origin_ = {margin + (width - layout_.size.x) / 2, margin};
    Scene scene{printable(diagram_.title), options_.monochrome,
                Point{width + 2 * margin, layout_.size.y + 2 * margin}};
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) scene.groups.push_back(group_of(node));
    for (std::size_t edge = 0; edge < diagram_.edges.size(); ++edge) scene.links.push_back(link_of(edge));
    if (options_.legend) {
      Art legend = legend_art(diagram_, options_.blank, width);
      scene.groups.push_back({"legend", {margin, scene.size.y + margin}, std::move(legend.elements)});
      scene.size.y += legend.size.y + 2 * margin;
    }
    return scene;
  }

 private:
  [[nodiscard]] bool has_letter(const Diagram::Node& node) const {
    return node.outcome && diagram_.quantity != "outcome";
  }
  [[nodiscard]] double signs_width(const Diagram::Node& node) const {
    return (has_letter(node) ? sign_room : 0) + (node.mover ? sign_room : 0);
  }
  static double strip_height(const Card& card) { return card.label.size.y + 3; }

  void make_cards(Budget& budget) {
    const std::vector<std::vector<Panel>> panels = panels_alike(diagram_.positions());
    double cell = 0;
    for (const std::vector<Panel>& own : panels) cell = std::max(cell, cell_size_for(own));
    // Short labels all get the same room, so that a blank does not hint at its answer.
    constexpr double widest_shared = 34;
    double room = 12;
    for (auto next = panels.begin(); const Diagram::Node& node : diagram_.nodes) {
      budget.check();
      Card& card = cards_.emplace_back();
      if (!node.position) continue;
      if (!diagram_.is_its_own_label(node)) card.board = board_art(*next, cell);
      ++next;
      card.label = text_art(answer_words(node.label), styles::words);
      room = std::max(room, std::min(card.label.size.x, widest_shared));
    }
    for (std::size_t i = 0; i < cards_.size(); ++i) {
      const Diagram::Node& node = diagram_.nodes[i];
      const Card& card = cards_[i];
      Point size{
          std::max(card.board.size.x, std::max(card.label.size.x, room) + signs_width(node)) + 2 * padding,
          strip_height(card) + (card.board.elements.empty() ? 2 : card.board.size.y + 2 * padding)};
      if (!node.position)
        size = node.kind == Diagram::Kind::end ? Point{22, 12} : Point{branch_size, branch_size};
      layout_.nodes.push_back({size, 3 * node.depth + step_of(node.kind)});
    }
  }

  /// Within one move, a choice comes after the position and a gamble after that.
  static unsigned step_of(Diagram::Kind kind) {
    return kind == Diagram::Kind::position ? 0 : kind == Diagram::Kind::gamble ? 2 : 1;
  }

  /// Cards in one row are equally tall, so that no line to or from one passes behind its neighbour.
  void level_rows() {
    std::map<unsigned, double> heights;
    for (const Layout::Node& node : layout_.nodes)
      heights[node.level] = std::max(heights[node.level], node.size.y);
    for (std::size_t i = 0; i < cards_.size(); ++i) {
      if (diagram_.nodes[i].position) layout_.nodes[i].size.y = heights[layout_.nodes[i].level];
    }
  }

  Scene::Group group_of(std::size_t index) {
    const Diagram::Node& node = diagram_.nodes[index];
    const Point at = origin_ + layout_.nodes[index].centre;
    if (node.kind == Diagram::Kind::end)
      return {"end", at, {{Kind::text, &styles::small_words, {{}}, 0, as_words("end")}}};
    if (!node.position) {
      const bool gamble = node.kind == Diagram::Kind::gamble;
      return {gamble ? "gamble" : "choice", at, {branch_sign(gamble, {})}};
    }
    const bool is_secret = options_.blank && diagram_.is_its_own_label(node);
    return {is_secret ? "position" : printable(node.position->text()), at, card_elements(index)};
  }

  std::vector<Element> card_elements(std::size_t index) {
    const Diagram::Node& node = diagram_.nodes[index];
    Card& card = cards_[index];
    const Point low = -0.5 * layout_.nodes[index].size;
    const Point high = Point{} - low;
    Art art;
    art.elements.push_back(
        {Kind::box, &card_style(options_.blank ? std::nullopt : node.outcome), {low, high}, 3});
    double top = low.y;
    if (!card.board.elements.empty()) {
      top = high.y - strip_height(card);
      art.elements.push_back({Kind::path, &styles::rule, {{low.x, top}, {high.x, top}}});
      const Point corner{-card.board.size.x / 2, top - padding - card.board.size.y};
      art.place(std::move(card.board), corner);
    }
    const double middle = (top + high.y) / 2;
    if (node.mover) art.elements.push_back(mover_sign(*node.mover, {low.x + padding + 3, middle}));
    if (node.cut) art.place({.elements = cut_sign({})}, {0, high.y + padding});
    if (options_.blank) return std::move(art.elements);
    const double shift = ((node.mover ? sign_room : 0) - (has_letter(node) ? sign_room : 0)) / 2;
    const bool is_roomy = card.label.size.x + 2 * (sign_room + padding) <= high.x - low.x;
    const Point corner = Point{is_roomy ? 0 : shift, middle} - 0.5 * card.label.size;
    art.place(std::move(card.label), corner);
    if (has_letter(node)) {
      art.elements.push_back({Kind::text,
                              &styles::outcome_letter,
                              {{high.x - padding - 2.5, middle + 0.6}},
                              0,
                              outcome_words(*node.outcome)});
    }
    return std::move(art.elements);
  }

  Scene::Link link_of(std::size_t index) {
    const Diagram::Edge& edge = diagram_.edges[index];
    const Layout::Edge& laid = layout_.edges[index];
    const std::optional<Player> side = diagram_.side_of(edge);
    Scene::Link link{edge.from,
                     edge.to,
                     {.kind = tree_ ? Kind::path : Kind::curve,
                      .style = edge.chance ? &styles::chance : &line_style(side),
                      .points = laid.route,
                      .best = edge.best && !options_.blank}};
    for (Point& point : link.line.points) point = point + origin_;
    Art trimmings;
    if (!tree_ && diagram_.nodes[edge.to].position) trimmings.elements.push_back(arrowhead(link.line, side));
    const Point corner = origin_ + laid.label_centre - 0.5 * laid.label_size;
    if (laid.label_size.x > 0)
      trimmings.elements.push_back({Kind::box, &styles::paper, {corner, corner + laid.label_size}});
    trimmings.place(std::move(labels_[index]), corner);
    link.trimmings = std::move(trimmings.elements);
    return link;
  }

  const Diagram& diagram_;
  const DrawOptions& options_;
  std::vector<Card> cards_;
  std::vector<Art> labels_;
  Layout layout_;
  bool tree_ = false;
  Point origin_;
};

}  // namespace

Scene compose_figure(const Diagram& diagram, const DrawOptions& options, Budget& budget) {
  return Composer(diagram, options).compose(budget);
}

}  // namespace grundy::detail
