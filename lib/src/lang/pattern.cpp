// Reading a pattern into its pieces.
#include "lang/pattern.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "rules/graphs/named_graphs.hpp"
#include "rules/graphs/notation.hpp"

namespace grundy::detail {
namespace {

bool is_operand(char c) { return is_letter(c) || is_digit(c) || c == '(' || c == ')'; }

}  // namespace

Pattern::Pattern(const std::string& text, std::size_t first, const Layout& layout,
                 std::span<const Variable> variables)
    : text_(text), layout_(layout), variables_(variables.begin(), variables.end()) {
  add_text(0, first);
  std::size_t end = text.size();
  if (first < end && text[first] == '(' && closing_of(first) == end - 1) {
    if (add_expression(first, end)) return;
    // They are brackets around a whole list.
    ++first;
    --end;
    doubt_.clear();
  }
  if (layout.own_signs == graph_signs) first = add_graph(first);
  for (std::size_t at = first; at < end; ++at) {
    if (text[at] == '(' || (text[at] == '{' && at > first && counts_repeats(at))) {
      at = closing_of(at);
    } else if (const std::size_t after = end_of_strings(at, end); after > at) {
      add_quotient(first, at);
      const std::size_t closing = text.find(']', at);
      pieces_.push_back({Piece::Kind::strings, text.substr(at + 1, closing - at - 1),
                         expression_in(closing + 2, after - 1)});
      first = after;
      at = after - 1;
    } else if (text.compare(at, 2, "//") == 0) {
      ++at;
    } else if (ends_field(at)) {
      add_quotient(first, at);
      add_text(at, at + 1);
      first = at + 1;
    }
  }
  add_quotient(first, end);
  find_counts();
}

void Pattern::find_counts() {
  std::string list;
  for (const Piece& piece : pieces_) {
    const bool is_whole_number = piece.kind == Piece::Kind::blank ||
                                 (piece.kind == Piece::Kind::number && !layout_.fractions &&
                                  !piece.may_be_fraction && !piece.expression.value().uses_words());
    if (!is_whole_number &&
        (piece.kind != Piece::Kind::text || piece.text.find_first_not_of("0123456789,") != std::string::npos))
      return;
    list += is_whole_number ? "_" : piece.text;
  }
  std::vector<std::optional<std::int64_t>> counts;
  for (const std::string_view field : split(list, ",")) {
    const std::optional<std::int64_t> count = counts.emplace_back(to_integer(field));
    if (field != (count ? std::to_string(*count) : "_")) return;
  }
  counts_ = std::move(counts);
}

Pattern Pattern::of_options(const std::string& game, std::span<const Variable> variables) {
  return {game,
          variables.empty() ? game.size() : std::min(game.find(':'), game.size()),
          {.separators = ":,=/", .is_options = true, .divides = true},
          variables};
}

std::size_t Pattern::add_graph(std::size_t at) {
  const std::string_view rest = std::string_view(text_).substr(at);
  if (rest.starts_with("g6:")) {
    const std::size_t length = 3 + graph6_length(rest.substr(3)).value_or(rest.size() - 3);
    add_text(at, at + length);
    return at + length;
  }
  const std::size_t opening = text_.find('(', at);
  if (opening == std::string::npos || !is_name(trimmed(rest.substr(0, opening - at))) ||
      std::ranges::count(variables_, trimmed(rest.substr(0, opening - at)), &Variable::name) > 0)
    return at;
  const std::size_t closing = closing_of(opening);
  for (const Span size : split_list(text_, {opening + 1, closing})) {
    add_text(at, size.first);
    pieces_.push_back({Piece::Kind::number, "", expression_in(size.first, size.end)});
    at = size.end;
  }
  add_text(at, closing + 1);
  return closing + 1;
}

bool Pattern::ends_field(std::size_t at) const {
  const char sign = text_[at];
  if (sign == ' ' && layout_.has_spaced_lists) {
    const std::size_t last = text_.find_last_not_of(' ', at);
    const std::size_t next = text_[at + 1] == '-' ? at + 2 : at + 1;
    return last < at && is_operand(text_[last]) && is_operand(text_[next]);
  }
  if (sign == '/' && layout_.divides) return false;
  return sign == '{' || sign == '}' || layout_.separators.find(sign) != std::string_view::npos;
}

/// Whether one of `signs` stands after an operand, outside brackets.
bool Pattern::has_operator(std::size_t first, std::size_t end, std::string_view signs) const {
  bool follows_operand = false;
  for (std::size_t at = first; at < end; ++at) {
    if (follows_operand && signs.find(text_[at]) != std::string_view::npos) return true;
    if (text_[at] == '(') at = closing_of(at);
    if (!is_space(text_[at])) follows_operand = is_operand(text_[at]);
  }
  return false;
}

/// Numerator and denominator are fields of their own, so that text such as the star of n/2* may follow. That
/// would make (n+1)/2 of n+1/2, so there the whole must be one expression.
void Pattern::add_quotient(std::size_t first, std::size_t end) {
  std::vector<std::size_t> ends;
  for (std::size_t at = first; at < end && layout_.divides; ++at) {
    if (text_[at] == '(') {
      at = closing_of(at);
    } else if (text_.compare(at, 2, "//") == 0) {
      ++at;
    } else if (text_[at] == '/') {
      ends.push_back(at);
    }
  }
  if (ends.empty()) return add_field(first, end);
  ends.push_back(end);
  const std::vector<Piece> before = pieces_;
  bool is_misread = false;
  for (std::size_t from = first; const std::size_t to : ends) {
    if (from > first) add_text(from - 1, from);
    const std::size_t count = pieces_.size();
    add_field(from, to);
    const bool is_one_number = pieces_.size() == count + 1 && pieces_.back().kind == Piece::Kind::number;
    is_misread |= is_one_number && has_operator(from, to, from == first ? "+-" : "+-*/%");
    from = to + 1;
  }
  // The 1-1 of 1-1/n has stayed text.
  const bool opens_with_sum = text_.find_first_not_of("0123456789+-", first) == ends.front() &&
                              has_operator(first, ends.front(), "+-");
  if (!is_misread && !opens_with_sum) return;
  try {
    Expression whole = expression_in(first, end);
    if (!is_misread && !whole.uses_variables()) return;
    pieces_ = before;
    pieces_.push_back({Piece::Kind::number, "", std::move(whole), true});
  } catch (const InputError&) {
    if (is_misread)
      refuse_at(text_, ends.front(), "write this as one fraction, with brackets as in (2*n+1)/2");
  }
}

std::size_t Pattern::end_of_strings(std::size_t at, std::size_t end) const {
  const std::size_t closing = text_[at] == '[' ? text_.find_first_of("[],", at + 1) : std::string::npos;
  if (closing >= end || closing == at + 1 || text_.compare(closing, 2, "]{") != 0) return at;
  for (std::size_t letter = at + 1; letter < closing; ++letter) {
    if (text_.find(text_[letter], at + 1) < letter)
      refuse_at(text_, letter, "this letter stands twice in its set");
  }
  return closing_of(closing + 1) + 1;
}

/// False for braces that hold the options of a game.
bool Pattern::counts_repeats(std::size_t opening) const {
  const std::size_t closing = closing_of(opening);
  for (std::size_t at = opening + 1; at < closing; ++at) {
    if (text_[at] == '|' || text_[at] == ',') return false;
    if (text_[at] == '(') at = closing_of(at);
  }
  return true;
}

/// Whether the game joins numbers by hyphens or arrows, and one stands outside brackets.
bool Pattern::is_edge(std::size_t first, std::size_t end) const {
  for (std::size_t at = first; at < end; ++at) {
    if (text_[at] == '(') at = closing_of(at);
    if (graph_signs.find(text_[at]) != std::string_view::npos)
      return layout_.own_signs.find(text_[at]) != std::string_view::npos;
  }
  return false;
}

/// The length of the variable's name that is the whole word at `at`, or 0.
std::size_t Pattern::variable_at(std::size_t at, std::size_t end) const {
  const auto is_in_word = [&](std::size_t place) {
    return is_letter(text_[place]) || is_digit(text_[place]);
  };
  if (!layout_.substitutes || (at > 0 && is_in_word(at - 1))) return 0;
  std::size_t after = at;
  while (after < end && is_in_word(after)) ++after;
  return std::ranges::count(variables_, text_.substr(at, after - at), &Variable::name) > 0 ? after - at : 0;
}

std::size_t Pattern::closing_of(std::size_t opening) const {
  const char closing = text_[opening] == '(' ? ')' : '}';
  std::size_t depth = 0;
  for (std::size_t at = opening; at < text_.size(); ++at) {
    if (text_[at] == text_[opening]) ++depth;
    if (text_[at] == closing && --depth == 0) return at;
  }
  refuse_at(text_, opening, "this bracket is never closed");
}

void Pattern::add_text(std::size_t first, std::size_t end) {
  if (pieces_.empty() || pieces_.back().kind != Piece::Kind::text) pieces_.push_back({Piece::Kind::text});
  pieces_.back().text.append(text_, first, end - first);
}

Expression Pattern::expression_in(std::size_t first, std::size_t end) const {
  const std::size_t sign = std::string_view(text_).substr(first, end - first).find("+-");
  if (has_conway_values() && sign != std::string_view::npos)
    refuse_at(text_, first + sign, "here +- makes a switch, so it cannot stand inside arithmetic");
  return {text_, {first, end}, {variables_}};
}

/// Alone, 2*n is a product; inside other text, it would become 2 plus a nimber.
void Pattern::check_stars_beside(std::size_t first, std::size_t end) const {
  const bool follows_factor = first > 1 && text_[first - 1] == '*' && is_digit(text_[first - 2]);
  const bool leads_factor =
      text_[end] == '*' && (is_digit(text_[end + 1]) || variable_at(end + 1, text_.size()) > 0);
  if (has_conway_values() && (follows_factor || leads_factor)) {
    refuse_at(text_, follows_factor ? first - 1 : end,
              "this * may multiply, or begin a nimber; write (2*n) for the one, and 2+*n for the other");
  }
}

/// Beside a digit, (d) is one more digit, but 2(n+1) looks like a product.
void Pattern::check_factors_beside(std::size_t first, std::size_t end) const {
  if (layout_.is_options || text_.find_first_of("+-*", first) >= end) return;
  const bool follows_number = !pieces_.empty() && first > 0 &&
                              (pieces_.back().kind == Piece::Kind::number || is_digit(text_[first - 1]));
  if (follows_number || is_digit(text_[end]))
    refuse_at(text_, follows_number ? first : end, "write a product with *, as in 2*(n+1)");
}

/// In a list, 4{m} may be m fours. Zeros would run together into one.
void Pattern::check_repeated_digit(std::size_t first, std::size_t end) const {
  if (layout_.is_options || (text_[first] != '0' && text_.find_first_of(",/") == std::string::npos)) return;
  refuse_at(
      text_, first,
      fmt::format("this may be one number or several; write ({0}){1} for one, or k{1} with k={0} for several",
                  text_[first], text_.substr(first + 1, end - first - 1)));
}

bool Pattern::add_expression(std::size_t first, std::size_t end) {
  try {
    Expression expression = expression_in(first, end);
    // Bare digits stay as typed, and so do the 0-1 of an edge and the 1*2 of a Conway value.
    if (!expression.uses_variables() &&
        (expression.text().find_first_of("(*+^/%") == std::string_view::npos ||
         expression.text().find_first_of(layout_.own_signs) != std::string_view::npos)) {
      add_text(first, end);
    } else {
      pieces_.push_back({Piece::Kind::number, "", std::move(expression)});
    }
    return true;
  } catch (const InputError& error) {
    const std::string_view field = std::string_view(text_).substr(first, end - first);
    if (doubt_.empty() && field.find_first_of("{.#") == std::string_view::npos && !trimmed(field).empty())
      doubt_ = error.what();
    return false;
  }
}

void Pattern::add_field(std::size_t first, std::size_t end) {
  if (layout_.is_options && text_[end] == '=') return add_text(first, end);
  if (trimmed(std::string_view(text_).substr(first, end - first)) == "_") {
    pieces_.push_back({Piece::Kind::blank});
    ++blanks_;
    return;
  }
  const std::string doubt_before = doubt_;
  // The ends of an edge are two numbers, and not a difference.
  if (!is_edge(first, end) && add_expression(first, end)) return;
  if (const std::size_t dots = text_.find("..", first);
      dots > first && dots < end && dots + 2 < end && layout_.is_options) {
    if (!add_expression(first, dots)) add_text(first, dots);
    add_text(dots, dots + 2);
    if (!add_expression(dots + 2, end)) add_text(dots + 2, end);
    return;
  }
  for (std::size_t cross = text_.find('x', first + 1); cross + 1 < end && cross != std::string::npos;
       cross = text_.find('x', cross + 1)) {
    const std::vector<Piece> before = pieces_;
    const bool has_rows = add_expression(first, cross);
    add_text(cross, cross + 1);
    if (has_rows && add_expression(cross + 1, end)) {
      doubt_ = doubt_before;
      return;
    }
    pieces_ = before;
  }
  add_mixed_field(first, end);
}

/// Text in which (n) is a number, T{n} repeats a letter, (LR){n} a group, and n{m} a field.
void Pattern::add_mixed_field(std::size_t first, std::size_t end) {
  for (std::size_t at = first; at < end;) {
    if (const std::size_t length = variable_at(at, end)) {
      pieces_.push_back({Piece::Kind::number, "", expression_in(at, at + length)});
      check_stars_beside(at, at + length);
      substitutes_ = true;
      at += length;
      if (at < end && text_[at] == '{') {
        pieces_.push_back({Piece::Kind::fields, "", expression_in(at + 1, closing_of(at))});
        at = closing_of(at) + 1;
      }
      continue;
    }
    const bool grouped = text_[at] == '(';
    const std::size_t after = grouped ? closing_of(at) + 1 : at + 1;
    if (after < end && text_[after] == '{') {
      const std::size_t closing = closing_of(after);
      const std::string unit = grouped ? text_.substr(at + 1, after - at - 2) : text_.substr(at, 1);
      if (at == first && closing + 1 == end && is_digit(text_[at])) check_repeated_digit(at, end);
      pieces_.push_back({Piece::Kind::repeat, unit, expression_in(after + 1, closing)});
      at = closing + 1;
      continue;
    }
    if (grouped) {
      check_factors_beside(at, after);
      const bool is_argument =
          has_conway_values() && std::string_view(text_).substr(0, at).ends_with("iny");  // Tiny(n)
      if (is_argument) add_text(at, at + 1);
      pieces_.push_back({Piece::Kind::number, "", expression_in(at, after)});
      if (is_argument) add_text(after - 1, after);
    } else {
      add_text(at, after);
    }
    at = after;
  }
}

bool Pattern::uses_variables() const {
  return std::ranges::any_of(
      pieces_, [](const Piece& piece) { return piece.expression && piece.expression->uses_variables(); });
}

bool Pattern::uses_variable(std::size_t index) const {
  return std::ranges::any_of(pieces_, [&](const Piece& piece) {
    return piece.expression && piece.expression->uses_variable(index);
  });
}

void Pattern::refuse_as_letters(std::string_view name) const {
  for (const Piece& piece : pieces_) {
    const std::string text = " " + piece.text + " ";
    for (std::size_t at = 0; (at = text.find(name, at + 1)) != std::string::npos;) {
      const char next = text[at + name.size()];
      const bool is_in_game_name = &piece == &pieces_.front() && layout_.is_options && at < text.find(':');
      if (!is_letter(text[at - 1]) && !is_letter(next) && next != '=' && !is_in_game_name) {
        refuse(
            "the {0} in '{1}' could be a letter or the variable; write ({0}) for the variable, or rename it",
            name, shortened(text_));
      }
    }
  }
}

}  // namespace grundy::detail
