// Lines that give a position and what it leads to: `a -> b`, `a -> b, c`, `a: b c`.
#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_set>

#include "core/text.hpp"
#include "input/graphs/edge_layout.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

using Parts = std::vector<std::string_view>;

/// The length of the arrow that `text` begins with, or 0.
std::size_t arrow_length(std::string_view text) {
  if (text.empty() || !(text[0] == '-' || text[0] == '=' || text[0] == '\xE2')) return 0;
  for (const std::string_view arrow :
       {"->", "-->", "--->", "=>", "==>", "→", "⟶", "⇒", "↦", "➔", "➝", "–>", "—>"}) {
    if (text.starts_with(arrow)) return arrow.size();
  }
  return 0;
}

/// The trimmed parts between the arrows that stand outside quotes.
Parts split_at_arrows(std::string_view text, bool dashes_are_names = false) {
  Parts parts;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' && (quoted || at == 0 || !is_word_character(text[at - 1]))) quoted = !quoted;
    const std::size_t length = quoted ? 0 : arrow_length(text.substr(at));
    if (length == 0 || (dashes_are_names && text.substr(at).starts_with("--"))) continue;
    parts.push_back(trimmed(text.substr(start, at - start)));
    start = at + length;
    at = start - 1;
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

/// Where the colon after a position stands. Unless the format is stated, a space must follow, since names
/// such as 2:1 are common.
std::size_t find_colon(std::string_view line, Format format) {
  const std::size_t name_end = line.starts_with('"') ? std::min(line.find('"', 1), line.size()) : 0;
  const std::size_t spaced = std::min(line.find(": ", name_end), line.find(":\t", name_end));
  if (spaced != std::string_view::npos) return spaced;
  if (line.ends_with(':')) return line.size() - 1;
  return format == Format::lists ? line.find(':', name_end) : std::string_view::npos;
}

bool has_bullet(std::string_view line) {
  return line.size() > 2 && (line.starts_with("- ") || line.starts_with("* ")) &&
         (is_word_character(line[2]) || line[2] == '"');
}

bool is_table_header(std::string_view line) {
  CellTable table;
  std::vector<TableCell> cells;
  for (const std::string_view piece : pieces_of(line, ",;\t|")) cells.push_back(table.cell_for(piece));
  return names_both_ends({cells, 0});
}

enum class Punctuation : std::uint8_t { none, arrows, colons };

Punctuation punctuation_of(std::string_view text, Format format) {
  const std::vector<std::string> lines = sample_lines(text);
  for (const std::string_view line :
       split(text.substr(0, 1U << 12U), "\n") | std::views::take(most_title_rows)) {
    if (!is_comment(line) && is_table_header(line) && split_at_arrows(line).size() == 1)
      return Punctuation::none;
  }
  std::size_t arrows = 0;
  std::size_t colons = 0;
  std::size_t rows = 0;  // those that a table's separator alone would split
  for (const std::string& whole : lines) {
    const std::string_view line =
        trimmed(std::string_view(whole).substr(0, std::min(find_comment(whole), whole.find("{'"))));
    if (split_at_arrows(line).size() > 1) {
      ++arrows;
    } else if (find_colon(line, format) != std::string_view::npos) {
      ++colons;
    } else if (has_any_of(line, ",;\t| ")) {
      ++rows;
    }
  }
  if (arrows > 0 && arrows >= rows && arrows >= colons) return Punctuation::arrows;
  return colons > rows && format != Format::edges ? Punctuation::colons : Punctuation::none;
}

/// A position and what follows it, which may be nothing, a name or a list.
struct Statement {
  std::size_t line;
  std::string_view source;
  std::string_view targets = {};
  std::string_view player = {};
  bool has_colon = false;
};

constexpr std::string_view list_marks = ",;| \t[{(";
constexpr std::array<std::string_view, 4> list_separators{",", ";", "|", " \t"};

class ListReader {
 public:
  ListReader(Punctuation punctuation, Format format, GraphFile& graph)
      : punctuation_(punctuation), format_(format), graph_(graph) {}

  CellTable read(std::string_view text) {
    // In `+---->++--` the arrow is ->, as only boards have a dash or a plus before an arrow's own.
    dashes_are_names_ = std::ranges::any_of(sample_lines(text), [](const std::string& line) {
      return has_text(line, "->") &&
             (has_text(line, "+--") || has_text(line, "+->") || line.ends_with('-')) &&
             !has_text(line, " -->");
    });
    has_bullets_ = std::ranges::all_of(sample_lines(text), [](const std::string& line) {
      const Parts parts = split_at_arrows(line);
      return parts.size() == 1 || (has_bullet(parts[0]) && !has_bullet(parts[1]));
    });
    // For `a -> b # why` to be a comment, the mark must never stand before an arrow.
    const Parts lines = split(trimmed(text).empty() ? "" : text, "\n");
    marks_are_names_ = std::ranges::any_of(lines, [](std::string_view line) {
      const std::size_t mark = is_comment(line) ? std::string_view::npos : find_comment(line);
      return mark != std::string_view::npos && split_at_arrows(line.substr(0, mark)).size() == 1 &&
             split_at_arrows(line).size() > 1;
    });
    for (std::size_t index = 0; index < lines.size(); ++index) {
      graph_.budget().tick();
      if (!is_comment(lines[index])) read_line(lines[index], index + 1);
    }
    if (punctuation_ == Punctuation::colons) settle_headings();
    survey();
    for (const Statement& statement : statements_) add_rows(statement);
    return std::move(table_);
  }

 private:
  void read_line(std::string_view text, std::size_t line) {
    text = trimmed(marks_are_names_ ? text : text.substr(0, find_comment(text)));
    while (text.ends_with(';') || text.ends_with(',')) text = trimmed(text.substr(0, text.size() - 1));
    if (text.empty()) return;
    if (punctuation_ == Punctuation::colons) {
      const std::size_t colon = std::min(find_colon(text, format_), text.size());
      statements_.push_back({.line = line,
                             .source = trimmed(text.substr(0, colon)),
                             .targets = trimmed(text.substr(std::min(colon + 1, text.size()))),
                             .has_colon = colon < text.size()});
      return;
    }
    if (has_bullets_ && has_bullet(text)) text = trimmed(text.substr(2));
    const Parts parts = split_at_arrows(text, dashes_are_names_);
    // Several statements may share a line. Where the first name has the separator too, it is a chain.
    for (const std::string_view separator : {";", ","}) {
      const auto is_split = [&](std::string_view part) { return pieces_of(part, separator).size() > 1; };
      if (parts.size() < 3 || is_split(parts[0]) ||
          std::none_of(parts.begin() + 1, parts.end() - 1, is_split))
        continue;
      for (const std::string_view piece : pieces_of(unbracketed(text), separator)) {
        const Parts own = split_at_arrows(piece, dashes_are_names_);
        if (own.size() == 1 && separator == ",")
          refuse(
              "{}: it is not clear what '{}' belongs to; write each position's moves on a line of their own",
              graph_.place(line), shortened(piece));
        read_chain(own, line);
      }
      return;
    }
    read_chain(parts, line);
  }

  void read_chain(const Parts& parts, std::size_t line) {
    if (parts.size() > 1 && (parts[0].ends_with('<') || parts[0].ends_with("<-")))
      refuse("{}: an arrow points both ways; write each move by itself", graph_.place(line));
    if (parts.size() == 1) return statements_.push_back({line, parts[0]});
    if (parts.size() == 3 && is_one_of(lower_case(parts[2]), "player side who name label move"))
      has_third_column_ |= is_one_of(lower_case(parts[0]), source_words);
    if (parts.size() == 3 && (has_third_column_ || player_named(parts[2]) || names_both_players(parts[2])))
      return statements_.push_back({line, parts[0], parts[1], parts[2]});
    for (std::size_t index = 1; index < parts.size(); ++index)
      statements_.push_back({line, parts[index - 1], parts[index]});
  }

  /// A title may have a colon too. It is a first line that shares no name with the rest.
  void settle_headings() {
    constexpr std::string_view gaps = ",;| \t[]{}()";
    for (std::size_t dropped = 0; dropped < most_title_rows && statements_.size() > 1; ++dropped) {
      const Statement first = statements_.front();
      const Parts options = pieces_of(first.targets, gaps);
      std::unordered_set<std::string_view> names(options.begin(), options.end());
      names.insert({first.source, first.targets});
      names.erase("");
      const auto is_named = [&](std::string_view name) { return names.contains(name); };
      const bool recurs = std::ranges::any_of(statements_ | std::views::drop(1), [&](const Statement& later) {
        return is_named(later.source) || is_named(later.targets) ||
               (has_text(first.source, " ") && has_text(later.targets, first.source)) ||
               std::ranges::any_of(pieces_of(later.targets, gaps), is_named);
      });
      const bool is_heading = !first.has_colon || pieces_of(first.source, " ").size() > 1;
      const bool is_header = is_one_of(lower_case(first.source), source_words) &&
                             is_one_of(lower_case(first.targets), std::string(target_words) + " options");
      if (!is_header && (recurs || (!is_heading && options.empty()))) break;
      if (!is_header)
        graph_.budget().remark(fmt::format("{}: '{}' was read as a {}", graph_.place(first.line),
                                           shortened(first.source), is_heading ? "heading" : "position"));
      if (!is_header && !is_heading) break;
      statements_.erase(statements_.begin());
    }
    table_.add_row({{"from"}, {"to"}}, 0);
  }

  [[nodiscard]] bool is_position(std::string_view name) {
    return positions_.contains(table_.cell_for(name).text);
  }

  /// The first separator that splits `text`, and that the names of positions with moves do not hold.
  [[nodiscard]] std::optional<std::size_t> separator_in(std::string_view text,
                                                        bool even_in_names = false) const {
    if (!has_any_of(text, ",;| \t")) return std::nullopt;
    for (std::size_t index = 0; index < list_separators.size(); ++index) {
      if ((even_in_names || !in_names_[index]) && pieces_of(text, list_separators[index]).size() > 1)
        return index;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view inside(std::string_view targets) const {
    return names_have_brackets_ || !has_any_of(targets.substr(0, 1), "[{(") ? targets : unbracketed(targets);
  }

  void survey() {
    const auto may_be_list = [](const Statement& statement) {
      return has_any_of(statement.source, list_marks) || has_any_of(statement.targets, list_marks) ||
             !statement.player.empty();
    };
    if (std::ranges::none_of(statements_, may_be_list)) return;
    for (const Statement& statement : statements_) {
      positions_.insert(table_.cell_for(statement.source).text);
      if (statement.targets.empty()) continue;  // It may be a title.
      names_have_brackets_ |= has_any_of(statement.source.substr(0, 1), "[{(");
      for (std::size_t index = 0; index < list_separators.size(); ++index) {
        in_names_[index] |= has_any_of(statement.source, list_separators[index]) &&
                            pieces_of(statement.source, list_separators[index]).size() > 1;
      }
    }
    for (const Statement& statement : statements_) {
      if (inside(statement.targets) == statement.targets && !separator_in(statement.targets))
        positions_.insert(table_.cell_for(statement.targets).text);
    }
    for (const Statement& statement : statements_) {
      const std::optional<std::size_t> separator = separator_in(inside(statement.targets));
      if (!separator || is_position(statement.targets)) continue;
      in_lists_[*separator] |=
          are_lists() ||
          count_positions(pieces_of(inside(statement.targets), list_separators[*separator])) == Known::all;
    }
  }

  [[nodiscard]] bool are_lists() const {
    return punctuation_ == Punctuation::colons || format_ == Format::lists;
  }

  enum class Known : std::uint8_t { none, some, all };
  [[nodiscard]] Known count_positions(const Parts& pieces) {
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(pieces, [&](std::string_view piece) { return is_position(piece); }));
    return count == pieces.size() ? Known::all : count > 0 ? Known::some : Known::none;
  }

  /// The positions that the statement leads to.
  Parts options_of(const Statement& statement) {
    const std::string_view whole = statement.targets;
    if (whole.empty()) return {};
    if (format_ == Format::edges || !has_any_of(whole, list_marks) || is_position(whole)) return {whole};
    const std::string_view inner = inside(whole);
    if (names_have_brackets_ && !are_lists() && unbracketed(whole) != whole) return {whole};
    const std::optional<std::size_t> separator = separator_in(inner);
    Parts pieces = pieces_of(inner, separator ? list_separators[*separator] : "");
    const Known known = count_positions(pieces);
    const bool has_lists = std::ranges::count(in_lists_, true) > 0;
    if (known == Known::all && (!pieces.empty() || has_lists || are_lists())) return pieces;
    // Among lists with commas, `dead end` is one name.
    const bool is_phrase =
        separator == list_separators.size() - 1 && inner == whole && std::ranges::count(in_lists_, true) > 1;
    if (are_lists() && !is_phrase) return pieces;
    const bool has_attributes = has_text(whole, " [") || has_text(whole, " (") || has_text(whole, ":");
    if (!is_phrase && !has_attributes && (separator ? in_lists_[*separator] : has_lists)) {
      graph_.remark_once("list assumed", statement.line, [&] {
        return fmt::format(
            "'{}' was read as a list, like others in the file; if it is one name, put it in double quotes",
            shortened(whole));
      });
      return pieces;
    }
    if (known != Known::none || separator != list_separators.size() - 1) remark_on_name(statement);
    return {whole};
  }

  void remark_on_name(const Statement& statement) {
    graph_.remark_once("list", statement.line, [&] {
      return fmt::format(
          "'{0}' was read as one position; if it is a list, write {1}:format=lists, and if not, "
          "{1}:format=edges",
          shortened(statement.targets), graph_.path());
    });
  }

  /// A name that holds separators, though its pieces are positions too, may be a list after all.
  void remark_if_composite(std::string_view name, std::size_t line) {
    const std::optional<std::size_t> separator = separator_in(name, true);
    if (format_ != Format::unstated || !separator) return;
    const Parts pieces = pieces_of(unbracketed(name), list_separators[*separator]);
    const bool has_label =
        name.find_first_of(":-") != std::string_view::npos && count_positions(pieces) == Known::some;
    if (count_positions(pieces) != Known::all && !has_label) return;
    graph_.remark_once("list", line, [&] {
      return fmt::format("'{}' was read as one position; if it is not, write each move as from -> to",
                         shortened(name));
    });
  }

  void add_rows(const Statement& statement) {
    if (has_text(statement.targets, "[") && has_text(statement.targets, "=") &&
        statement.targets.ends_with(']'))
      refuse("{}: attributes in [...] belong to DOT; put the lines inside digraph {{ ... }}",
             graph_.place(statement.line));
    for (const std::string_view part : {statement.source, statement.targets}) {
      if (part.starts_with('"') && std::ranges::count(part, '"') % 2 != 0)
        refuse("{}: a quote is never closed", graph_.place(statement.line));
    }
    const TableCell source = table_.cell_for(statement.source);
    if (source.text.empty()) refuse("{}: the position to move from is missing", graph_.place(statement.line));
    if (!has_third_column_ && !statement.player.empty() && is_position(statement.player)) {
      graph_.remark_once("player", statement.line, [&] {
        return fmt::format(
            "'{}' was read as the player of the move; if it is the next position, give that move a line of "
            "its own",
            statement.player);
      });
    }
    const Parts options = options_of(statement);

    if (options.empty()) table_.add_row({source}, statement.line);
    if (!options.empty()) remark_if_composite(statement.source, statement.line);
    for (const std::string_view option : options) {
      if (option.starts_with('"') && !option.ends_with('"'))
        refuse("{}: text follows a closing quote", graph_.place(statement.line));
      remark_if_composite(option, statement.line);
      table_.add_row({source, table_.cell_for(option), {statement.player}}, statement.line);
    }
  }

  Punctuation punctuation_;
  Format format_;
  GraphFile& graph_;
  CellTable table_;
  std::vector<Statement> statements_;
  std::unordered_set<std::string_view> positions_;  // the names that stand by themselves somewhere
  std::array<bool, list_separators.size()> in_names_{};
  std::array<bool, list_separators.size()> in_lists_{};
  bool names_have_brackets_ = false;
  bool dashes_are_names_ = false;
  bool marks_are_names_ = false;
  bool has_bullets_ = false;
  bool has_third_column_ = false;  // says a header such as from -> to -> player
};

/// Rows of a position and all its options, as rows of one move each.
CellTable one_move_a_row(const CellTable& lists) {
  CellTable moves;
  moves.add_row({{"from"}, {"to"}}, 0);
  const auto kept = [&](const TableCell& cell) {
    return cell.quoted ? TableCell{moves.keep(cell.text), true} : cell;
  };
  for (std::size_t index = lists.size() > 0 && names_both_ends(lists[0]) ? 1 : 0; index < lists.size();
       ++index) {
    const CellTable::Row row = lists[index];
    const TableCell source = kept(row[0]);
    if (row.size() == 1) moves.add_row({source}, row.line);
    for (const TableCell& option : row.cells.subspan(1)) moves.add_row({source, kept(option)}, row.line);
  }
  return moves;
}

}  // namespace

std::optional<CellTable> table_from_lists(std::string_view text, Format format, GraphFile& graph) {
  const Punctuation punctuation = punctuation_of(text, format);
  if (punctuation != Punctuation::none) return ListReader(punctuation, format, graph).read(text);
  if (format != Format::lists) return std::nullopt;
  return one_move_a_row(read_cells(text, graph.path(), graph.budget()));
}

}  // namespace grundy::detail
