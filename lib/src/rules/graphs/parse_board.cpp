#include <algorithm>

#include "core/text.hpp"
#include "rules/empty_position.hpp"
#include "rules/graphs/generation.hpp"
#include "rules/graphs/named_graphs.hpp"
#include "rules/graphs/notation.hpp"

namespace grundy::detail {
namespace {

constexpr bool is_in_name(char letter) {
  return is_letter(letter) || is_digit(letter) || letter == '\'' || (letter & 0x80) != 0;
}

/// As 1L does.
bool may_lack_colon(std::string_view name) {
  return name.size() > 1 && is_digits(name.substr(0, name.size() - 1)) && has_any_of(name, "LR");
}

/// board = [base] {item} ["without" {vertex | edge}] ["@" vertex];  item = vertex {link vertex} [":" mark]
class BoardParser {
  using Links = GraphNotation::Links;

 public:
  BoardParser(std::string_view text, const GraphNotation& notation) : text_(text), notation_(notation) {}

  GraphBoard parse() {
    if (text_.empty())
      throw EmptyPosition("the board is missing; the graph with no vertex is written empty(0)", "empty(0)");
    if (text_.starts_with(':') || text_.starts_with('&'))
      refuse("'{}' looks like sparse6 or digraph6; only graph6 is read, which nauty's 'copyg -g' writes",
             shortened(text_));
    BoardDraft draft = read_base();
    has_base_ = at_ > 0;
    if (!has_base_) refuse_doubtful_word();
    while (has_item() && !takes_without()) read_item(draft);
    while (has_item()) read_removal(draft);
    if (takes("@")) {
      if (!notation_.has_token) refuse_at(text_, at_ - 1, "this game has no token");
      draft.mark(read_known_vertex(draft), token_mark);
      if (has_item() || at_ < text_.size()) refuse_at(text_, at_, "the token comes last, and there is one");
    }
    return std::move(draft).finish();
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] std::string_view next_word() const {
    return {rest().begin(), std::ranges::find_if_not(rest(), is_in_name)};
  }
  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }
  bool takes(std::string_view sign) {
    skip_spaces();
    if (!rest().starts_with(sign)) return false;
    at_ += sign.size();
    return true;
  }
  bool takes_without() { return next_word() == "without" && takes("without"); }

  /// Passes the commas and spaces before the next item.
  bool has_item() {
    const std::size_t end_of_last = at_;
    while (takes(",") || takes(";")) {
    }
    if (at_ == text_.size() || text_[at_] == '@') return false;
    if (at_ == end_of_last && at_ > 0 && !is_space(text_[at_ - 1]))
      refuse_at(text_, at_, "write an edge like 0-1, with commas between the edges");
    return true;
  }

  BoardDraft read_base() {
    if (takes("g6:")) {
      const std::size_t length = graph6_length(rest()).value_or(0);
      const std::string_view after = rest().substr(length, 1);
      if (length == 0 || (!after.empty() && after != "@" && after >= "?"))
        refuse_at(text_, at_, "this is not graph6, whose first letter tells how many follow");
      at_ += length;
      return {notation_, graph6_shape(text_.substr(at_ - length, length))};
    }
    const std::string word = lower_case(next_word());
    const std::string_view after = trimmed(rest().substr(word.size()));
    if (word.empty() && (after.starts_with('(') || after.starts_with("[(")))
      refuse_at(text_, at_, "write an edge like 0-1, with commas between the edges");
    if (after.starts_with('(')) return {notation_, read_named_graph(word)};
    if (after.empty() || after.find_first_of("-<>:./") != 0) {
      const std::vector<std::string_view> sides = split(word, "x");
      const auto size = [&](std::size_t side) {
        return sides.size() == 2 ? to_integer(sides[side]) : std::nullopt;
      };
      const bool is_size = size(0) && size(1);
      if (is_size || word == "petersen") at_ += word.size();
      if (is_size) return {notation_, named_graph("grid", Fields{size(0).value_or(0), size(1).value_or(0)})};
      if (word == "petersen") return {notation_, named_graph(word, {})};
    }
    BoardDraft draft(notation_);
    if (const std::string_view file = file_name(); !file.empty()) {
      read_board_file(file, draft);
      at_ += file.size();
    }
    return draft;
  }

  GraphShape read_named_graph(const std::string& word) {
    if (std::ranges::count(graph_classes, word) > 0)
      refuse("{}(n) is many graphs, so it belongs in a sweep, such as 'find' or 'table'", word);
    const std::size_t opening = text_.find('(');
    at_ = text_.find(')');
    if (at_ == std::string_view::npos) refuse_at(text_, opening, "this bracket is never closed");
    const std::string_view sizes = text_.substr(opening + 1, at_++ - opening - 1);
    return named_graph(word, is_graph_name(word) ? parse_integers(sizes, "a size of " + word) : Fields{});
  }

  /// A vertex has no dot or slash in its name. A file's options may have commas.
  [[nodiscard]] std::string_view file_name() const {
    std::string_view name = text_.substr(0, text_.find(" without "));
    for (const std::string_view item : split(name, ",")) {
      const std::string_view before(name.begin(), item.begin());
      const bool is_mark = item.size() > 2 && item[item.size() - 2] == ':';
      if (before.empty() || (before.find('=') != std::string_view::npos && !is_mark)) continue;
      name = before.substr(0, before.size() - 1);
      break;
    }
    if (const std::size_t token = name.rfind('@'); name.find_first_of("./", token) == std::string_view::npos)
      name = name.substr(0, token);
    const std::string_view path = name.substr(0, name.find(':'));
    const std::size_t dot = path.rfind('.');
    const bool has_ending =
        dot != std::string_view::npos && dot + 1 < path.size() && is_letter(path[dot + 1]);
    const bool is_file =
        (has_ending || path.find('/') != std::string_view::npos) && path.find('"') == std::string_view::npos;
    return is_file ? trimmed(name) : std::string_view();
  }

  /// Names alone would be vertices without edges, but more likely they are a size or a slip.
  void refuse_doubtful_word() const {
    const std::string_view vertices = text_.substr(0, text_.find('@'));
    if (vertices.find_first_of("-<>:\"") != std::string_view::npos || next_word().empty()) return;
    const std::string word = shortened(next_word());
    if (is_digit(word.front())) {
      refuse(
          "'{0}' has no edge; write path({1}) for a row of {1} vertices, or {2} for one vertex of that name",
          shortened(text_), word, notation_.links == Links::sets ? '"' + word + '"' : word + ":.");
    }
    if (is_graph_name(word)) static_cast<void>(named_graph(word, {}));
    if (graph6_length(vertices) == vertices.size())
      refuse("if '{0}' is graph6, write g6:{0}", shortened(vertices));
    refuse("there is no graph '{}'; {}", word, suggestion(word, graph_names()));
  }

  std::string read_name() {
    skip_spaces();
    const std::size_t start = at_;
    if (!takes("\"")) {
      const std::string_view word = next_word();
      if (word.empty())
        refuse_at(text_, at_, "a vertex belongs here: a number, a word, or text in double quotes");
      if (may_lack_colon(word) && has_any_of(std::string(notation_.vertex_marks).append(notation_.edge_marks),
                                             word.substr(word.size() - 1)))
        refuse_at(
            text_, start + word.size() - 1,
            "a mark follows a colon, as in 0-1:L; if this is part of a name, put that in double quotes");
      at_ += word.size();
      if (rest().starts_with('(') || (word == "g6" && rest().starts_with(':')) || word == "petersen")
        refuse_at(text_, start,
                  "a named graph comes first, and once; write two as a sum, with + between them");
      return std::string(word);
    }
    std::string name;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      if (text_[at_] == '\\' && at_ + 1 < text_.size()) ++at_;
      name += text_[at_];
    }
    if (!takes("\"")) refuse_at(text_, start, "this quote is never closed");
    return name;
  }

  Vertex read_known_vertex(const BoardDraft& draft) {
    skip_spaces();
    const std::size_t start = at_;
    const std::optional<Vertex> vertex = draft.find(read_name());
    if (!vertex) refuse_at(text_, start, "the graph has no such vertex");
    return *vertex;
  }

  struct TypedLink {
    bool is_arc;
    bool is_backwards;
  };

  std::optional<TypedLink> read_link() {
    skip_spaces();
    const std::size_t start = at_;
    const bool points_on = takes("->") || takes(">");
    const bool points_back = !points_on && (takes("<-") || takes("<"));
    const bool is_arc = points_on || points_back;
    if (!is_arc && !takes("--") && !takes("-")) return std::nullopt;
    if (notation_.links == Links::order) {
      if (!is_arc || at_ > start + 1) refuse_at(text_, start, "an order is written a<b, for a below b");
      return TypedLink{true, points_on};
    }
    if (is_arc && notation_.links != Links::edges_and_arcs)
      refuse_at(text_, start, "this game has no arcs; write an edge like 0-1");
    return TypedLink{is_arc, points_back};
  }

  char read_mark(bool is_on_edge) {
    if (!takes(":")) return GraphBoard::unmarked;
    skip_spaces();
    const std::string_view marks = is_on_edge ? notation_.edge_marks : notation_.vertex_marks;
    const std::string_view typed = next_word().empty() ? rest().substr(0, 1) : next_word();
    std::size_t index = marks.find(typed);
    if (index == std::string_view::npos) index = lower_case(marks).find(typed);
    if (typed != "." && (typed.size() != 1 || index == std::string_view::npos)) {
      const std::string_view part = is_on_edge ? "an edge" : "a vertex";
      refuse_at(text_, at_,
                marks.empty()        ? fmt::format("in this game {} has no mark", part)
                : marks == all_marks ? std::string("a mark is one letter or digit")
                                     : fmt::format("the mark of {} is one of {}", part, marks));
    }
    ++at_;
    return typed == "." ? GraphBoard::unmarked : marks[index];
  }

  void read_item(BoardDraft& draft) {
    const std::size_t start = at_;
    const std::string first = read_name();
    const bool is_new = !draft.find(first);
    std::vector<Vertex> chain{draft.vertex(first)};
    std::vector<TypedLink> links;
    while (const std::optional<TypedLink> link = read_link()) {
      links.push_back(*link);
      chain.push_back(draft.vertex(read_name()));
    }
    const bool is_bare = !rest().starts_with(':');
    const char mark = read_mark(!links.empty());
    if (is_bare && notation_.links == Links::sets) return draft.add_set(std::move(chain));
    if (links.empty()) {
      if (has_base_ && is_new && mark != GraphBoard::unmarked)
        refuse_at(text_, start, "the graph has no such vertex");
      if (mark != GraphBoard::unmarked) draft.mark(chain.front(), mark);
    }
    for (std::size_t step = 0; const auto [is_arc, is_backwards] : links) {
      draft.link(chain[is_backwards ? step + 1 : step], chain[is_backwards ? step : step + 1], is_arc, mark);
      ++step;
    }
  }

  void read_removal(BoardDraft& draft) {
    const std::size_t start = at_;
    if (notation_.links == Links::sets)
      refuse_at(text_, start, "list the sets that remain, in place of 'without'");
    Vertex from = read_known_vertex(draft);
    std::optional<TypedLink> link = read_link();
    if (!link) draft.remove(from);
    for (; link; link = read_link()) {
      const Vertex to = read_known_vertex(draft);
      if (!draft.remove_link(link->is_backwards ? to : from, link->is_backwards ? from : to, link->is_arc))
        refuse_at(text_, start, "the graph has no such edge");
      from = to;
    }
  }

  std::string_view text_;
  const GraphNotation& notation_;
  std::size_t at_ = 0;
  bool has_base_ = false;
};

}  // namespace

GraphBoard parse_board(std::string_view text, const GraphNotation& notation) {
  text = trimmed(text);
  return BoardParser(text.starts_with('(') || text.starts_with('[') ? unbracketed(text) : text, notation)
      .parse();
}

std::string written_name(const std::string& name) {
  const bool is_plain = !name.empty() && std::ranges::all_of(name, is_in_name) && name != "without" &&
                        name != "g6" && !may_lack_colon(name) && lower_case(name) != "petersen";
  return is_plain ? name : '"' + replaced(replaced(name, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace grundy::detail
