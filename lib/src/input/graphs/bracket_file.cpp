// Graphs as a computer algebra system or Python prints them: a list of groups in brackets.
#include <algorithm>

#include "core/text.hpp"
#include "input/graphs/readers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

struct Group {
  char bracket;
  std::size_t line;
  std::vector<TableCell> items;
};

struct GroupList {
  char bracket = 0;  ///< around the whole, if any
  std::vector<Group> groups;
};

char closing_bracket(char opening) { return opening == '(' ? ')' : opening == '[' ? ']' : '}'; }

/// Reads the grammar
///     list  = [name ":="] ( open groups close | groups ) [";" | ":"]
///     group = open [item {"," item}] close
class GroupParser {
 public:
  GroupParser(std::string_view text, Budget& budget) : rest_(text), budget_(budget) {}

  std::optional<GroupList> parse() {
    skip_space();
    skip_assignment();
    GroupList list;
    if (!at_bracket()) return std::nullopt;
    const GroupParser::Place start{rest_, line_};
    list.bracket = take();
    if (!at_bracket()) {
      list.bracket = 0;
      rest_ = start.rest;
      line_ = start.line;
    }
    while (at_bracket()) {
      // `(1,2) (0,2)` on each of several lines is a move between two names.
      if (list.bracket == 0 && !list.groups.empty() && list.groups.back().line == line_) shares_line_ = true;
      std::optional<Group> group = parse_group();
      if (!group) return std::nullopt;
      list.groups.push_back(std::move(*group));
      static_cast<void>(accept(',') || accept(';'));
    }
    if (list.bracket != 0 && !accept(closing_bracket(list.bracket))) return std::nullopt;
    static_cast<void>(accept(';') || accept(':'));
    const bool may_be_names =
        shares_line_ && (list.groups.size() == 2 || list.groups.front().line != list.groups.back().line);
    return rest_.empty() && !may_be_names ? std::optional(std::move(list)) : std::nullopt;
  }

 private:
  struct Place {
    std::string_view rest;
    std::size_t line;
  };

  [[nodiscard]] bool at_bracket() const { return has_any_of(rest_.substr(0, 1), "([{"); }

  void skip_space() {
    while (!rest_.empty()) {
      if (rest_.starts_with("# ") || rest_.starts_with("// ") || rest_.starts_with("```"))
        rest_.remove_prefix(rest_.find('\n'));
      if (!is_space(rest_.front())) return;
      if (rest_.front() == '\n') ++line_;
      rest_.remove_prefix(1);
    }
  }

  void skip_assignment() {
    const auto name = static_cast<std::size_t>(
        std::ranges::find_if_not(rest_, [](char c) { return is_word_character(c) || c == ' '; }) -
        rest_.begin());
    for (const std::string_view sign : {":=", "="}) {
      if (name == 0 || !rest_.substr(name).starts_with(sign)) continue;
      rest_.remove_prefix(name + sign.size());
      return skip_space();
    }
  }

  char take() {
    const char taken = rest_.front();
    rest_.remove_prefix(1);
    skip_space();
    return taken;
  }

  bool accept(char wanted) { return rest_.starts_with(wanted) && take() == wanted; }

  std::optional<TableCell> parse_item() {
    const bool quoted = has_any_of(rest_.substr(0, 1), "'\"");
    const std::size_t end = quoted ? rest_.find(rest_.front(), 1) : rest_.find_first_of(",()[]{}\n");
    if (end == std::string_view::npos) return std::nullopt;
    const TableCell item{trimmed(quoted ? rest_.substr(1, end - 1) : rest_.substr(0, end)), quoted};
    rest_.remove_prefix(quoted ? end + 1 : end);
    skip_space();
    return item.text.empty() ? std::nullopt : std::optional(item);
  }

  std::optional<Group> parse_group() {
    budget_.tick();
    Group group{.bracket = rest_.front(), .line = line_, .items = {}};
    take();
    while (!accept(closing_bracket(group.bracket))) {
      const std::optional<TableCell> item = parse_item();
      if (!item || !(accept(',') || rest_.starts_with(closing_bracket(group.bracket)))) return std::nullopt;
      group.items.push_back(*item);
    }
    // numpy prints no commas.
    if (group.items.size() == 1 && !group.items[0].quoted) {
      const std::vector<std::string_view> numbers = pieces_of(group.items[0].text, " \t");
      const auto is_number = [](std::string_view word) {
        return is_numeral(word) || is_one_of(word, "0. 1.");
      };
      if (!std::ranges::all_of(numbers, is_number)) return group;
      group.items.clear();
      for (const std::string_view number : numbers) group.items.push_back({number});
    }
    return group;
  }

  std::string_view rest_;
  Budget& budget_;
  std::size_t line_ = 1;
  bool shares_line_ = false;
};

bool is_number_up_to(const TableCell& item, std::size_t most) {
  const std::int64_t number = to_integer(item.text).value_or(0);
  return number >= 1 && static_cast<std::size_t>(number) <= most;
}

/// The k-th group lists the options of position k.
CellTable numbered_options(const std::vector<Group>& groups, const GraphFile& graph) {
  CellTable table;
  table.add_row({{"from"}, {"to"}}, 0);
  std::vector<TableCell> names;
  for (const Group& group : groups) {
    names.push_back({table.keep(std::to_string(names.size() + 1))});
    table.add_row({names.back()}, group.line);
  }
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const TableCell& item : groups[index].items) {
      if (!is_number_up_to(item, groups.size())) {
        refuse("{}: in a list of sets the positions are numbered from 1 to {}, but set {} has '{}'",
               graph.place(groups[index].line), groups.size(), index + 1, shortened(item.text));
      }
      table.add_row({names[index], names[static_cast<std::size_t>(*to_integer(item.text) - 1)]},
                    groups[index].line);
    }
  }
  return table;
}

}  // namespace

std::optional<CellTable> table_from_brackets(std::string_view text, Format format, GraphFile& graph) {
  const std::optional<GroupList> list = GroupParser(text, graph.budget()).parse();
  if (!list || list->groups.empty()) return std::nullopt;
  const std::vector<Group>& groups = list->groups;
  const auto all = [&](const auto& test) { return std::ranges::all_of(groups, test); };
  const bool are_sets = all([](const Group& group) { return group.bracket == '{'; });
  // With nothing around them, sets and single items are names, such as {0|1} or (a).
  if (list->bracket == 0 && (are_sets || !all([](const Group& group) { return group.items.size() >= 2; })))
    return std::nullopt;
  if (list->bracket != 0 &&
      (format == Format::lists || (format == Format::unstated && list->bracket == '[' && are_sets)))
    return numbered_options(groups, graph);

  CellTable table;
  for (const Group& group : groups) table.add_row(group.items, group.line);
  if (format == Format::matrix || format == Format::counted) return table;
  if (format == Format::unstated && looks_like_matrix(table)) return table;  // where it gets its message
  const bool are_pairs = all([](const Group& group) {
    return group.items.size() == 2 || (group.items.size() == 3 && !is_numeral(group.items[2].text));
  });
  if (!are_pairs || (are_sets && format == Format::unstated)) {
    refuse(
        "{0} is a list, but not of pairs (from, to); if its k-th item holds the options of position k, write "
        "{0}:format=lists; for a minimax tree, write {0}:format=tree",
        graph.path());
  }
  const bool may_be_options = all([&](const Group& group) {
    return group.bracket == '[' && std::ranges::all_of(group.items, [&](const TableCell& item) {
             return is_number_up_to(item, groups.size());
           });
  });
  if (format == Format::unstated && list->bracket == '[' && may_be_options) {
    graph.remark_once("pairs", 0, [&] {
      return fmt::format(
          "each pair was read as a move; if the k-th holds the options of position k, write "
          "{0}:format=lists, and if not, {0}:format=edges",
          graph.path());
    });
  }
  // With a header, no pair can be taken for a title or for counts.
  CellTable moves;
  moves.add_row({{"from"}, {"to"}, {"player"}}, 0);
  for (std::size_t row = table[0].shown() == "from to" ? 1 : 0; row < table.size(); ++row)
    moves.add_row(table[row].cells, table[row].line);
  return moves;
}

}  // namespace grundy::detail
