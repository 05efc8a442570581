#include <algorithm>
#include <map>
#include <numeric>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"
#include "rules/hackenbush_rule.hpp"

namespace grundy::detail {
namespace {

/// A cell for each vertex but the ground. The shortest paths from the ground make a forest, whose leaves
/// stand side by side, with every other vertex under the middle of its branches.
std::map<std::int64_t, Picture::Cell> places_of(const HackenbushRule::State& edges) {
  constexpr std::size_t most_edges = 200;
  if (edges.size() > most_edges) throw Picture::TooLarge{};
  struct Vertex {
    std::int64_t name;
    std::size_t parent = 0;
    std::int64_t height = 0;
    std::int64_t leaves = 0;
    std::int64_t next_leaf = 0;
  };
  std::vector<Vertex> found{{0}};
  for (std::size_t at = 0; at < found.size(); ++at) {
    for (const auto& [from, to, colour] : edges) {
      const std::int64_t other = from == found[at].name ? to : to == found[at].name ? from : 0;
      if (std::ranges::count(found, other, &Vertex::name) == 0)
        found.push_back({other, at, found[at].height + 1});
    }
  }
  for (std::size_t at = found.size() - 1; at > 0; --at) {
    found[at].leaves = std::max<std::int64_t>(found[at].leaves, 1);
    found[found[at].parent].leaves += found[at].leaves;
  }
  std::map<std::int64_t, Picture::Cell> places;
  for (Vertex& vertex : std::span(found).subspan(1)) {
    vertex.next_leaf = found[vertex.parent].next_leaf;
    found[vertex.parent].next_leaf += vertex.leaves;
    places[vertex.name] = {2 * vertex.next_leaf + vertex.leaves, -2 * vertex.height};
  }
  return places;
}

struct Hackenbush : HackenbushRule {
  static constexpr std::string_view letters = "LRE";

  /// For each edge, the first edge of its piece. Pieces are joined at any vertex but the ground.
  [[nodiscard]] static std::vector<std::size_t> pieces_of(const State& edges) {
    std::vector<std::size_t> leader(edges.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](std::size_t edge) {
      while (leader[edge] != edge) edge = leader[edge] = leader[leader[edge]];
      return edge;
    };
    std::vector<std::pair<std::int64_t, std::size_t>> ends;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const auto [from, to, colour] = edges[edge];
      ends.insert(ends.end(), {{from, edge}, {to, edge}});
    }
    std::ranges::sort(ends);
    for (std::size_t i = 1; i < ends.size(); ++i) {
      if (ends[i].first == 0 || ends[i].first != ends[i - 1].first) continue;
      const std::size_t one = find(ends[i].second);
      const std::size_t other = find(ends[i - 1].second);
      leader[std::max(one, other)] = std::min(one, other);
    }
    for (std::size_t edge = 0; edge < edges.size(); ++edge) leader[edge] = find(edge);
    return leader;
  }

  [[nodiscard]] static State grounded(const State& edges) {
    const std::vector<std::size_t> piece = pieces_of(edges);
    std::vector<bool> stands(edges.size());
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const auto [from, to, colour] = edges[edge];
      if (from == 0 || to == 0) stands[piece[edge]] = true;
    }
    State kept;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      if (stands[piece[edge]]) kept.push_back(edges[edge]);
    }
    return kept;
  }

  static void moves(const State& edges, Player player, Moves<State>& move) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const auto [from, to, colour] = edges[edge];
      if (colour == (player == Player::left ? red : blue)) continue;
      State after = edges;
      after.erase(after.begin() + static_cast<std::ptrdiff_t>(edge));
      move(grounded(after));
    }
  }

  static constexpr bool splits_exactly = true;
  static void split(const State& edges, const auto& part) {
    const std::vector<std::size_t> piece = pieces_of(edges);
    std::vector<State> pieces(edges.size());
    for (std::size_t edge = 0; edge < edges.size(); ++edge) pieces[piece[edge]].push_back(edges[edge]);
    for (const State& one : pieces) {
      if (!one.empty()) part(one);
    }
  }

  [[nodiscard]] static std::int64_t colour_at(std::string_view text, std::size_t at) {
    const std::size_t colour = std::string_view("LRElreBRGbrg").find(text[at]);
    if (colour == std::string_view::npos)
      refuse_at(text, at, "an edge is L (blue, for Left), R (red, for Right) or E (green, for either)");
    return static_cast<std::int64_t>(colour % 3);
  }

  [[nodiscard]] static State parse(std::string_view text) {
    text = unbracketed(text);
    State edges;
    if (text == "0") return edges;
    if (text.find_first_of("0123456789") == std::string_view::npos) {
      for (std::size_t at = 0; at < text.size(); ++at)
        edges.push_back({std::ssize(edges), std::ssize(edges) + 1, colour_at(text, at)});
      return edges;
    }
    for (const std::string_view item : detail::split(text, ",")) {
      const std::vector<std::string_view> fields = detail::split(item, "-:");
      if (fields.size() != 3 || trimmed(fields[2]).size() != 1)
        refuse("write an edge like 0-1:L, not '{}'", shortened(item));
      edges.push_back({parse_integer(fields[0], "a vertex"), parse_integer(fields[1], "a vertex"),
                       colour_at(text, static_cast<std::size_t>(trimmed(fields[2]).data() - text.data()))});
    }
    const State standing = grounded(edges);
    if (standing.size() < edges.size()) {
      const auto [from, to, colour] = *std::ranges::mismatch(edges, standing).in1;
      refuse("the edge {}-{} is not connected to the ground, which is vertex 0", from, to);
    }
    return edges;
  }

  [[nodiscard]] static std::string print(const State& edges) {
    std::string stalk;
    std::vector<std::string> texts;
    for (const auto& [from, to, colour] : edges) {
      const char letter = letters[static_cast<std::size_t>(colour)];
      if (from == std::ssize(texts) && to == from + 1) stalk += letter;
      texts.push_back(fmt::format("{}-{}:{}", from, to, letter));
    }
    return edges.empty() ? "0" : stalk.size() == edges.size() ? stalk : joined(texts, ",");
  }

  static void draw(const State& edges, Picture& picture) {
    constexpr std::array inks{Ink::left, Ink::right, Ink::either};
    const std::map<std::int64_t, Picture::Cell> places = places_of(edges);
    std::int64_t end = 0;
    for (const auto& [name, cell] : places) {
      picture.put(cell, Shape::dot);
      end = std::max(end, cell.column + 1);
    }
    for (const auto& [from, to, colour] : edges) {
      const auto [low, high] = std::minmax(from, to);
      if (high == 0) end += 2;  // a loop on the ground stands after all else
      const Picture::Cell top = high == 0 ? Picture::Cell{end - 1, 0} : places.at(high);
      picture.join(low == 0 ? Picture::Cell{top.column, 0} : places.at(low), top,
                   inks[static_cast<std::size_t>(colour)]);
    }
    picture.join({0, 0}, {std::max<std::int64_t>(end, 2), 0});
  }
};

}  // namespace

Builtin hackenbush_game() {
  return {
      {.name = "hackenbush",
       .summary = "cut an edge; what loses touch with the ground falls",
       .rules =
           "Cut one edge: Left a blue one (L), Right a red one (R), either a green one (E). Edges no longer "
           "connected to the ground vanish. Who cannot move loses.",
       .notation = "a stalk from the ground up, LRRE, or edges with 0 as the ground, 0-1:L,1-2:R,0-2:E; the "
                   "bare ground is 0",
       .example_position = "LRR"},
      [](const Options& options) { return make_family(options, Hackenbush{}); },
      "-"};
}

}  // namespace grundy::detail
