#include "diagram/dot.hpp"

#include <algorithm>

#include "core/escape.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "diagram/boards.hpp"
#include "diagram/legend.hpp"
#include "diagram/typeset.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t widest_label = 100;

class DotWriter {
 public:
  DotWriter(const Diagram& diagram, const DrawOptions& options) : diagram_(diagram), options_(options) {}

  [[nodiscard]] std::string write() const {
    std::string dot = fmt::format(
        "digraph game {{\n"
        "  graph [fontname=Helvetica, fontsize=10, nodesep=0.25, ranksep=0.4, pad=0.15{}, game={}{}];\n"
        "  node [fontname=Courier, fontsize=10, shape=box, style=\"filled,rounded\", fillcolor=white];\n"
        "  edge [fontname=Helvetica, fontsize=10, color=\"#{}\", arrowsize=0.6];\n",
        options_.tree ? ", ordering=out" : "",
        !diagram_.nodes.front().outcome ? "numeric"
        : diagram_.partizan             ? "partizan"
                                        : "impartial",
        options_.legend ? ", label=" + legend() : "", styles::dark);
    const std::vector<std::vector<Panel>> panels = panels_alike(diagram_.positions());
    for (std::size_t index = 0, next = 0; const Diagram::Node& node : diagram_.nodes) {
      dot += fmt::format("  n{} [{}];\n", index++,
                         node.position ? position_attributes(node, panels[next++]) : branch_attributes(node));
    }
    for (const Diagram::Edge& edge : diagram_.edges)
      dot += fmt::format("  n{} -> n{}{};\n", edge.from, edge.to, edge_attributes(edge));
    return dot + "}\n";
  }

 private:
  static std::string branch_attributes(const Diagram::Node& node) {
    if (node.kind == Diagram::Kind::end) return "shape=plaintext, label=end";
    const bool gamble = node.kind == Diagram::Kind::gamble;
    return fmt::format(R"(shape={}, style=filled, label="", width=0.12, height=0.12, fillcolor="#{}")",
                       gamble ? "diamond" : "circle", gamble ? styles::white : styles::dark);
  }

  /// The size is fixed, so that a blank diagram is laid out like its solution.
  [[nodiscard]] std::string look_of(const Diagram::Node& node, const std::vector<Panel>& panels) const {
    std::vector<std::string> lines = board_text(panels);
    if (lines.empty() && !diagram_.is_its_own_label(node)) lines = {node.position->text()};
    if (node.mover) lines.insert(lines.begin(), node.mover == Player::left ? "▲" : "▼");
    const std::size_t answer = lines.size();
    lines.push_back(node.label.text());
    if (node.outcome && diagram_.quantity != "outcome")
      lines.back() += fmt::format(" ({})", static_cast<char>(*node.outcome));
    if (node.cut) lines.emplace_back("…");
    const std::string whole = joined(lines, "\n");
    const std::vector<std::string_view> shown = split(whole, "\n");
    const std::size_t columns = std::min(width_of(std::ranges::max(shown, {}, width_of)), widest_label);
    if (options_.blank) lines[answer] = " ";
    return fmt::format(
        R"(fillcolor="#{}", fixedsize=shape, width={:.2f}, height={:.2f}, label={})",
        paint_of(card_style(options_.blank ? std::nullopt : node.outcome), options_.monochrome).fill,
        0.2 + 0.087 * static_cast<double>(columns),
        0.15 + 0.165 * static_cast<double>(std::min(shown.size(), most_label_lines)),
        dot_label(joined(lines, "\n")));
  }

  [[nodiscard]] std::string position_attributes(const Diagram::Node& node,
                                                const std::vector<Panel>& panels) const {
    std::string text = "position=" + dot_data(node.position->text());
    if (node.outcome) text += fmt::format(R"(, outcome="{}")", static_cast<char>(*node.outcome));
    for (const Player player : both_players) {
      if (const auto ending = node.endings[side_of(player)]) {
        text += fmt::format(", ending{}={}", diagram_.partizan ? "_" + lower_case(name_of(player)) : "",
                            ending == Result::win ? "win" : "draw");
      }
    }
    return fmt::format("{}{}, {}", text, node.cut ? ", cut=true" : "", look_of(node, panels));
  }

  [[nodiscard]] std::string edge_attributes(const Diagram::Edge& edge) const {
    std::vector<std::string> attributes;
    const std::optional<Player> side = diagram_.side_of(edge);
    const Paint& paint = paint_of(edge.chance ? styles::chance : line_style(side), options_.monochrome);
    if (edge.player) attributes.push_back("player=" + lower_case(name_of(*edge.player)));
    if (edge.again) attributes.emplace_back("again=true");
    if (side) attributes.push_back(fmt::format(R"(color="#{}")", paint.stroke));
    if (side == Player::right) attributes.emplace_back("arrowhead=empty");
    if (paint.dash != Dash::solid)
      attributes.emplace_back(paint.dash == Dash::dashed ? "style=dashed" : "style=dotted");
    if (edge.best && !options_.blank) attributes.emplace_back("penwidth=2.4");
    std::vector<std::string> lines{edge.name, edge.chance ? edge.chance->text() : "",
                                   edge.gain == 0 ? "" : fmt::format("{:+}", edge.gain),
                                   edge.again ? "again" : ""};
    std::erase(lines, "");
    if (!lines.empty())
      attributes.push_back("label=" + dot_label(" " + replaced(joined(lines, "\n"), "\n", " \n ") + " "));
    return attributes.empty() ? "" : " [" + joined(attributes, ", ") + "]";
  }

  /// The legend is the graph's label, not nodes, so that programs that read the DOT find only the game in it.
  [[nodiscard]] std::string legend() const {
    std::vector<std::string> signs;
    if (diagram_.partizan) signs.emplace_back("solid head: Left moves; hollow head: Right moves");
    if (diagram_.nodes.front().mover) signs.emplace_back("▲ first player to move; ▼ second");
    if (!options_.blank && std::ranges::any_of(diagram_.edges, &Diagram::Edge::best))
      signs.push_back("bold: " + diagram_.best_meaning);
    if (std::ranges::any_of(diagram_.nodes, &Diagram::Node::cut)) signs.emplace_back("… more moves");
    return dot_label(
        trimmed(fmt::format("{}\n{}\n{}", diagram_.title, diagram_.meaning, joined(signs, "; "))), 130);
  }

  const Diagram& diagram_;
  const DrawOptions& options_;
};

}  // namespace

std::string to_dot(const Diagram& diagram, const DrawOptions& options) {
  return DotWriter(diagram, options).write();
}

}  // namespace grundy::detail
