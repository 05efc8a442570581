// Signs, in a graph that has been read, that its author meant another.
#include <algorithm>
#include <unordered_map>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "input/graphs/graph_file.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// `name` with the full-width forms of East Asian keyboards as ASCII.
std::string in_ordinary_width(std::string_view name) {
  constexpr char32_t first_wide = 0xFF01;
  constexpr char32_t last_wide = 0xFF5E;
  std::string plain;
  while (!name.empty()) {
    const Character next = first_character(name);
    if (next.code >= first_wide && next.code <= last_wide) {
      plain += static_cast<char>(next.code - first_wide + '!');
    } else {
      plain += name.substr(0, next.bytes);
    }
    name.remove_prefix(next.bytes);
  }
  return plain;
}

/// `name` without what clings to names by mistake. Boards such as `.x.` and `01` must come through unchanged.
std::string without_debris(std::string_view name) {
  name = trimmed(
      name.substr(0, std::min({name.find(" #"), name.find(" //"), name.find(" ["), name.find(" (")})));
  const std::size_t digits = name.find_first_not_of("0123456789");  // as in a numbered list
  if (digits > 0 && digits < name.size() && is_one_of(name.substr(digits, 1), ". )") &&
      name.substr(digits + 1).starts_with(' '))
    name.remove_prefix(digits + 2);
  const bool may_have_prime =
      !name.starts_with('\'') && !name.starts_with("‘");  // G' is a fair name beside G
  for (const std::string_view start : {"- ", "* ", "• ", "'", "‘", "“", "\""}) {
    if (name.starts_with(start) && name.size() > start.size()) name.remove_prefix(start.size());
  }
  for (const std::string_view end : {";", ",", ":", "'", "’", "”", "\""}) {
    const bool is_prime = (end == "'" || end == "’") && may_have_prime;
    if (name.ends_with(end) && name.size() > end.size() && !is_prime) name.remove_suffix(end.size());
  }
  if (name.size() > 2 && name.back() == '.' &&
      std::ranges::all_of(name.substr(0, name.size() - 1), is_word_character) &&
      name.find_first_not_of("xoXOLR.") != std::string_view::npos)
    name.remove_suffix(1);
  std::string plain = whole_number(name).value_or(std::string(name));
  if (plain.starts_with('0') && whole_number(plain) && has_any_of(plain, "23456789"))
    plain.erase(0, plain.find_first_not_of('0'));
  plain.erase(std::ranges::unique(plain, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
              plain.end());
  return plain;
}

void remark_on_twins(GraphFile& graph) {
  const auto report = [&](std::string_view one, std::string_view other) {
    graph.remark_once("twins", 0, [&] {
      return fmt::format("'{}' and '{}' are two different positions", shortened(one), shortened(other));
    });
  };
  std::unordered_map<std::string, std::string_view> cleaned;
  for (const std::string& name : graph.names()) {
    graph.budget().tick();
    const auto is_plain = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'z'); };
    if (!name.starts_with('0') && std::ranges::all_of(name, is_plain)) continue;
    const std::string plain = without_debris(in_ordinary_width(name));
    for (const std::string& twin : {plain, lower_case(plain)}) {
      if (twin != name && graph.find_node(twin) != IdTable::absent) return report(name, twin);
    }
    // `room (north)` and `room (south)` are meant to differ.
    if (plain == name || has_any_of(name, "([#") || has_text(name, ". ")) continue;
    if (const auto [other, is_new] = cleaned.emplace(plain, name); !is_new)
      return report(name, other->second);
  }
}

/// A dead end called `b,c`, where b and c are positions, was probably meant as two moves.
void remark_on_lists(GraphFile& graph, const std::vector<bool>& has_moves) {
  const std::span<const std::string> names = graph.names();
  for (const std::string_view separator : {",", ";", "|", " "}) {
    bool is_in_names = false;
    for (std::size_t node = 0; node < names.size(); ++node)
      is_in_names |= has_moves[node] && has_text(names[node], separator);
    for (std::size_t node = 0; node < names.size() && !is_in_names; ++node) {
      if (!has_text(names[node], separator)) continue;
      const std::vector<std::string_view> pieces = pieces_of(unbracketed(names[node]), separator);
      const auto is_position = [&](std::string_view piece) {
        return graph.find_node(piece) != IdTable::absent;
      };
      if (std::ranges::none_of(pieces, is_position) ||
          (separator == " " && !std::ranges::all_of(pieces, is_position)))
        continue;
      graph.remark_once("list", 0, [&] {
        return fmt::format("'{}' was read as one position; if it is a list, write a move to each",
                           shortened(names[node]));
      });
    }
  }
}

}  // namespace

void remark_on_names(GraphFile& graph) {
  std::vector<bool> has_moves(graph.names().size());
  std::vector<bool> is_reached(graph.names().size());
  for (const GraphFile::Edge& edge : graph.edges()) {
    has_moves[edge.from] = true;
    is_reached[edge.to] = true;
  }
  remark_on_twins(graph);
  remark_on_lists(graph, has_moves);
  if (graph.edges().empty() && graph.names().size() > 1) {
    graph.remark_once("no moves", 0, [&] {
      return fmt::format("it has positions, such as '{}', but no moves", shortened(graph.names().back()));
    });
  }
  // A table that was saved by columns, or sideways.
  const auto is_heading = [&](std::string_view word) {
    const GraphFile::Id node = graph.find_node(word);
    return node != IdTable::absent && !is_reached[node];
  };
  for (const std::string_view pair :
       {"from to", "source target", "nodes edges", "nodes links", "vertices edges"}) {
    const std::vector<std::string_view> words = split(pair, " ");
    if (!std::ranges::all_of(words, is_heading)) continue;
    graph.remark_once("headings", 0, [&] {
      return fmt::format("'{}' and '{}' were read as positions, not as headings", words[0], words[1]);
    });
  }
}

}  // namespace grundy::detail
