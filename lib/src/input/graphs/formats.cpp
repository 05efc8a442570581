// Which reader a graph file goes to.
#include "input/graphs/formats.hpp"

#include <algorithm>
#include <array>

#include "core/encoding.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"
#include "rules/options.hpp"

namespace grundy::detail {
namespace {

Format format_by_ending(std::string_view path) {
  const std::string ending = extension_of(path);
  if (ending == "dot" || ending == "gv") return Format::dot;
  if (ending == "json") return Format::json;
  if (ending == "graphml") return Format::graphml;
  return ending == "adjlist" ? Format::lists : Format::unstated;
}

/// The first lines that are no comments, in lower case, with single spaces, and each between line feeds.
std::string opening_of(std::string_view text) {
  constexpr std::size_t sample_bytes = 4096;
  std::string opening = "\n";
  for (const std::string_view line : split(trimmed(text).substr(0, sample_bytes), "\n")) {
    if (trimmed(line).empty() || is_comment(line)) continue;
    for (const std::string_view word : split(line, " \t")) {
      if (!word.empty()) opening.append(lower_case(word)).append(" ");
    }
    opening.back() = '\n';
  }
  return opening;
}

struct ForeignFormat {
  std::string_view name;
  std::string_view endings;
  std::string_view openings;  ///< each as `opening_of` spells it, separated by bars
};

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"GML", "", "graph [|graph[|graph\n[|creator \""},
    {"Pajek", "", "*vertices |*network "},
    {"GEXF", "gexf", ""},
    {"Matrix Market", "", "%%matrixmarket"},
    {"graph6", "g6 s6 d6", ">>graph6<<|>>sparse6<<|>>digraph6<<"},
    {"Trivial Graph Format", "tgf", ""},
    {"LEDA", "", "leda.graph"},
    {"UCINET", "", "dl n=|dl n =|dl\nn=|dl\nn ="},
    {"GDF", "", "nodedef>"},
    {"Mermaid", "",
     "flowchart td\n|flowchart tb\n|flowchart lr\n|graph td\n|graph tb\n|graph lr\n|graph td;|graph "
     "lr;|statediagram"},
    {"PlantUML", "", "@startuml"},
    {"Gambit", "", "nfg 1 |efg 2 "},
    {"LaTeX", "", "\\documentclass|\\begin{"},
    {"RTF", "", "{\\rtf"},
    {"HTML", "", "<!doctype html|<html"},
});

[[noreturn]] void refuse_format(const std::string& path, std::string_view name) {
  refuse("{} is in the format {}, which grundy does not read; save the graph as DOT, GraphML, JSON or CSV",
         path, name);
}

void refuse_foreign_formats(const std::string& path, const std::string& opening) {
  const std::string ending = extension_of(path);
  for (const ForeignFormat& format : foreign_formats) {
    const auto opens = [&](std::string_view start) {
      return !start.empty() && std::string_view(opening).substr(1).starts_with(start);
    };
    if (is_one_of(ending, format.endings) || std::ranges::any_of(split(format.openings, "|"), opens))
      refuse_format(path, format.name);
  }
  // These may begin with any number of their own comments.
  for (const std::string_view problem :
       {"\np edge ", "\np sp ", "\np col ", "\np max ", "\np min ", "\np arc "}) {
    const std::size_t at = opening.find(problem);
    if (at != std::string::npos && is_digit(opening[at + problem.size()])) refuse_format(path, "DIMACS");
  }
  if (has_text(opening, "\n*vertices ")) refuse_format(path, "Pajek");
  if (has_text(opening, ":\n- ")) refuse_format(path, "YAML");
}

Format format_by_contents(const std::string& path, std::string_view text) {
  const std::string opening = opening_of(text);
  refuse_foreign_formats(path, opening);
  const auto has = [&](std::string_view words) { return has_text(opening, words); };
  if (opening.starts_with("\n<?xml") || opening.starts_with("\n<!--") || has("\n<graphml") ||
      has("\n<gexf") || has("\n<svg"))
    return Format::graphml;
  if (has("\ndigraph") && has("{")) return Format::dot;
  if (has_graph_ending(path)) return Format::unstated;  // a table, whose first name may begin with anything
  if (has("{") && (has("\ngraph ") || has("\ngraph{") || has("\ngraph\n") || has("\nstrict") ||
                   (has("digraph") && (has("*/") || has("\n#") || has("\n//")))))
    return Format::dot;
  if (opening.starts_with("\n/*") && has("{")) return has("graph") ? Format::dot : Format::json;
  // Maple's sets and Mathematica's rules stand in braces too, but have no colons there.
  const bool opens_object = opening.starts_with("\n{") || opening.starts_with("\n[{") ||
                            opening.starts_with("\n[\n{") || opening.starts_with("\n[ {");
  const bool has_member = opening.find(':') < opening.find('}') || opening.starts_with("\n{\n\"");
  return (opens_object && has_member) || opening == "\n{}\n" ? Format::json : Format::unstated;
}

/// Formats made of lines of plain text, which differ in their punctuation.
void read_plain_text(const std::string& original, Format format, GraphFile& graph) {
  std::string text = plain_typography(original) + '\n';
  // networkx heads an adjacency list with the command that wrote it and the time.
  if (text.starts_with('#') && std::string_view(text).substr(text.find('\n')).starts_with("\n# GMT ")) {
    if (has_text(text, " {}\n") || has_text(text, " {'"))
      refuse_format(graph.path(), "multiline adjacency list");
    text.insert(1, " ");
    if (format == Format::unstated) format = Format::lists;
  }
  std::optional<CellTable> table = table_from_brackets(text, format, graph);
  if (!table && format != Format::matrix) {
    table = table_from_lists(text, format, graph);
    // An arrow or a colon leaves no doubt that a row is a move, and no row of counts or of a matrix.
    if (table && format == Format::unstated) format = Format::edges;
  }
  if (!table) table = read_cells(text, graph.path(), graph.budget());
  if (format == Format::matrix) {
    read_matrix(*table, graph);
  } else {
    read_edges(*table, format, graph);
  }
}

GraphOptions graph_options(const Options& typed) {
  GraphOptions options{.numbers = typed.text("format") != "edges", .normalise = typed.yes("normalise")};
  if (!typed.text("players").empty()) options.is_solitaire = typed.integer("players", 1, 2) == 1;
  for (const std::string_view word : pieces_of(typed.text("labels"), ",")) {
    if (word == "payoff") {
      options.labels_are_payoffs = true;
    } else if (is_one_of(word, "player chance") && options.labels == Labels::names) {
      options.labels = word == "player" ? Labels::player : Labels::chance;
    } else {
      refuse("the option labels is player, chance, payoff or chance,payoff, not '{}'",
             shortened(typed.text("labels")));
    }
  }
  options.numbers |= options.labels == Labels::chance;
  return options;
}

}  // namespace

bool has_graph_ending(std::string_view path) {
  return format_by_ending(path) != Format::unstated || is_one_of(extension_of(path), "csv tsv");
}

void refuse_binary_formats(const std::string& path, std::string_view bytes) {
  const auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"},
      {"\xD0\xCF\x11\xE0", "an old Office file; save the sheet as CSV"},
      {"\x1F\x8B", "compressed with gzip; unpack it first"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
      {"%PDF-", "a PDF file; only a diagram in DOT can be read again"},
      {"\x89PNG", "a PNG picture; only a diagram in DOT can be read again"},
  });
  for (const auto& [signature, what] : signatures) {
    if (bytes.starts_with(signature)) refuse("{} is not a text file, but {}", path, what);
  }
}

std::shared_ptr<Rules> load_graph_file(const std::string& path, const std::string& text,
                                       std::string_view options, Budget& budget) {
  const Options typed(path,
                      {{"format", "", ""},
                       {"encoding", "", ""},
                       {"labels", "", ""},
                       {"normalise", "no", ""},
                       {"players", "", ""}},
                      options);
  for (const std::string_view option : split(options, ":")) {
    if (trimmed(option).ends_with('=')) refuse("the option '{}' of {} needs a value", option, path);
  }
  Format format = format_by_ending(path);
  if (!typed.text("format").empty())
    format = static_cast<Format>(
        typed.choice("format", {"edges", "lists", "counted", "matrix", "dot", "json", "graphml", "tree"}));
  if (format == Format::unstated) format = format_by_contents(path, text);

  GraphFile graph(path, graph_options(typed), budget);
  if (format == Format::dot) {
    read_dot(text, graph);
  } else if (format == Format::json) {
    read_json(text, graph);
  } else if (format == Format::tree) {
    static_cast<void>(read_nested(text, true, graph));
  } else if (format == Format::graphml) {
    read_graphml(text, graph);
  } else {
    read_plain_text(text, format, graph);
  }
  return graph.into_rules(path + std::string(options));
}

}  // namespace grundy::detail
