#include "render/dot.hpp"

#include <algorithm>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "query/choices.hpp"

namespace grundy::detail {
namespace {

/// Shapes carry the meaning; the fills are tints of Okabe and Ito's colour-blind-safe palette.
struct Look {
  Outcome outcome;
  std::string_view shape;
  std::string_view fill;
  std::string_view legend;
};

constexpr auto looks = std::to_array<Look>({
    {Outcome::next, "box", "#FBE3B3", "box: the mover wins (N)"},
    {Outcome::previous, "ellipse", "#BFE6D9", "oval: the mover loses (P)"},
    {Outcome::draw, "hexagon", "#E4E4E4", "hexagon: draw (D)"},
    {Outcome::left, "trapezium", "#C7E3F5", "wide foot: Left wins (L)"},
    {Outcome::right, "invtrapezium", "#F6CDBB", "wide top: Right wins (R)"},
});
constexpr std::string_view left_colour = "#0072B2";
constexpr std::string_view right_colour = "#C8341E";

/// A label as Graphviz will show it.
std::string label_string(std::string_view text) {
  constexpr std::size_t longest_line = 60;
  constexpr std::size_t most_lines = 40;
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (lines.size() == most_lines) break;
    std::string shown =
        replaced(replaced(replaced(shortened(line, longest_line), "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    lines.push_back(std::move(shown));
  }
  return '"' + joined(lines, "\\n") + '"';
}

/// Text for programs to read back. DOT cannot end a string with a lone backslash, so all are doubled, and it
/// cannot scan a very long one, so those come in pieces.
std::string data_string(std::string_view text) {
  constexpr std::size_t longest_piece = 4000;
  std::string quoted = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && i % longest_piece == 0) quoted += "\" + \"";
    if (text[i] == '"' || text[i] == '\\') quoted += '\\';
    quoted += text[i];
  }
  return quoted + '"';
}

std::string attributes_of(const Diagram& diagram, const Diagram::Node& node) {
  if (!node.position) {
    if (!node.label.empty()) return "shape=plaintext, style=solid, label=" + label_string(node.label);
    return fmt::format(R"(shape={}, label="", width=0.14, height=0.14, fillcolor="{}")",
                       node.gamble ? "diamond" : "circle", node.gamble ? "white" : "#555555");
  }
  const std::string position = node.position->text();
  const bool is_its_own_label = diagram.quantity == "value" && node.position->game() == "value";
  std::string text = "position=" + data_string(position);
  if (node.outcome) {
    const Look& look = *std::ranges::find(looks, *node.outcome, &Look::outcome);
    text += fmt::format(R"(, outcome="{}", shape={}, fillcolor="{}")", static_cast<char>(look.outcome),
                        look.shape, look.fill);
  }
  for (const Player player : {Player::left, Player::right}) {
    if (const auto ending = node.endings[static_cast<std::size_t>(player)]) {
      text += fmt::format(", ending{}={}", diagram.partizan ? "_" + lower_case(name_of(player)) : "",
                          ending == Result::win ? "win" : "draw");
    }
  }
  if (node.cut) text += R"(, cut=true, style="filled,dashed")";
  return text + ", label=" +
         label_string(position + (is_its_own_label ? "" : "\n" + node.label) + (node.cut ? "\n…" : ""));
}

std::string attributes_of(const Diagram::Edge& edge) {
  std::vector<std::string> attributes;
  if (edge.player) {
    attributes.push_back(fmt::format(R"(player={0}, color="{1}", fontcolor="{1}")",
                                     lower_case(name_of(*edge.player)),
                                     edge.player == Player::left ? left_colour : right_colour));
    if (edge.player == Player::right) attributes.emplace_back("arrowhead=empty, arrowsize=0.9");
  }
  if (edge.best)
    attributes.emplace_back(edge.player ? "style=bold, penwidth=2.4"
                                        : "style=bold, penwidth=2.4, color=black");
  if (edge.chance) attributes.emplace_back("style=dashed");
  if (edge.again) attributes.emplace_back("again=true");
  if (!edge.label.empty())
    attributes.push_back("label=" + label_string(" " + replaced(edge.label, "\n", " \n ") + " "));
  return attributes.empty() ? "" : " [" + joined(attributes, ", ") + "]";
}

/// The legend is the graph's label, not nodes, so that programs that read the DOT find only the game in it.
std::string legend_of(const Diagram& diagram) {
  std::string shapes;
  for (const Look& look : looks) {
    if (std::ranges::count(diagram.nodes, look.outcome, &Diagram::Node::outcome) == 0) continue;
    shapes += fmt::format(R"(<td bgcolor="{}">{}</td>)", look.fill, look.legend);
  }
  std::vector<std::string> remarks{"under each position: " + diagram.quantity};
  if (std::ranges::any_of(diagram.edges, &Diagram::Edge::best)) remarks.emplace_back("bold: a best move");
  if (std::ranges::any_of(diagram.edges, &Diagram::Edge::chance)) remarks.emplace_back("dashed: chance");
  if (std::ranges::any_of(diagram.nodes, &Diagram::Node::cut))
    remarks.emplace_back("… more moves, not drawn");
  std::string rows = fmt::format("<tr><td><b>{}</b></td></tr>", xml_escaped(shortened(diagram.title, 120)));
  if (!shapes.empty())
    rows += fmt::format(R"(<tr><td><table border="0" cellpadding="3"><tr>{}</tr></table></td></tr>)", shapes);
  if (diagram.partizan) {
    rows += fmt::format(
        R"(<tr><td><font color="{}">solid head: Left moves;</font> <font color="{}">hollow head: Right moves</font></td></tr>)",
        left_colour, right_colour);
  }
  return fmt::format(R"(<<table border="0" cellspacing="0">{}<tr><td>{}</td></tr></table>>)", rows,
                     joined(remarks, "; "));
}

}  // namespace

std::string to_dot(const Diagram& diagram) {
  std::string dot = fmt::format(
      "digraph game {{\n"
      "  graph [fontname=Helvetica, fontsize=10, nodesep=0.25, ranksep=0.4, pad=0.15{}, game={}, label={}];\n"
      "  node [fontname=Helvetica, fontsize=12, shape=box, style=filled, fillcolor=\"#F3F3F3\", "
      "margin=\"0.08,0.04\", width=0.5, height=0.4];\n"
      "  edge [fontname=Helvetica, fontsize=10, color=\"#777777\", arrowsize=0.6];\n",
      diagram.tree ? ", ordering=out" : "",
      !diagram.nodes.front().outcome ? "numeric"
      : diagram.partizan             ? "partizan"
                                     : "impartial",
      legend_of(diagram));
  for (std::size_t i = 0; i < diagram.nodes.size(); ++i)
    dot += fmt::format("  n{} [{}];\n", i, attributes_of(diagram, diagram.nodes[i]));
  for (const Diagram::Edge& edge : diagram.edges)
    dot += fmt::format("  n{} -> n{}{};\n", edge.from, edge.to, attributes_of(edge));
  return dot + "}\n";
}

}  // namespace grundy::detail
