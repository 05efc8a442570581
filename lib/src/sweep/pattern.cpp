#include "sweep/pattern.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {

Pattern::Pattern(const std::string& text, std::size_t first, std::string_view separators,
                 std::span<const std::string> variables)
    : text_(text), variables_(variables.begin(), variables.end()) {
  add_text(0, first);
  std::size_t end = text.size();
  if (first < end && text[first] == '(' && closing_of(first) == end - 1) {
    if (add_expression(first, end)) return;
    ++first, --end, doubt_.clear();  // brackets around a whole list
  }
  for (std::size_t at = first; at < end; ++at) {
    if (text[at] == '(' || (text[at] == '{' && at > first)) {
      at = closing_of(at);
    } else if (text.compare(at, 2, "//") == 0) {
      ++at;
    } else if (separators.find(text[at]) != std::string_view::npos) {
      add_field(first, at);
      add_text(at, at + 1);
      first = at + 1;
    }
  }
  add_field(first, end);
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

bool Pattern::add_expression(std::size_t first, std::size_t end) {
  try {
    Expression expression(text_, first, end, variables_, false);
    // Bare digits stay as typed, and so does the 0-1 of an edge.
    if (!expression.uses_variables() && expression.text().find_first_of("(*+^/%") == std::string_view::npos) {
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
  if (trimmed(std::string_view(text_).substr(first, end - first)) == "_") {
    pieces_.push_back({Piece::Kind::blank});
    ++blanks_;
    return;
  }
  const std::string doubt_before = doubt_;
  if (add_expression(first, end)) return;
  for (std::size_t cross = text_.find('x', first + 1); cross + 1 < end && cross != std::string::npos;
       cross = text_.find('x', cross + 1)) {
    const std::vector<Piece> before = pieces_;
    if (add_expression(first, cross) && (add_text(cross, cross + 1), add_expression(cross + 1, end))) {
      doubt_ = doubt_before;
      return;
    }
    pieces_ = before;
  }
  add_mixed_field(first, end);
}

/// Text in which (n) is a number, T{n} repeats a letter, and (LR){n} repeats a group.
void Pattern::add_mixed_field(std::size_t first, std::size_t end) {
  for (std::size_t at = first; at < end;) {
    const bool grouped = text_[at] == '(';
    const std::size_t after = grouped ? closing_of(at) + 1 : at + 1;
    if (after < end && text_[after] == '{') {
      const std::size_t closing = closing_of(after);
      const std::string unit = grouped ? text_.substr(at + 1, after - at - 2) : text_.substr(at, 1);
      pieces_.push_back(
          {Piece::Kind::repeat, unit, Expression(text_, after + 1, closing, variables_, false)});
      at = closing + 1;
      continue;
    }
    if (grouped) {
      pieces_.push_back({Piece::Kind::number, "", Expression(text_, at, after, variables_, false)});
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

std::string Pattern::fill(std::span<const std::int64_t> variables,
                          std::span<const std::int64_t>& shares) const {
  constexpr std::int64_t most_repeats = 10'000'000;
  std::string text;
  for (const Piece& piece : pieces_) {
    const std::int64_t number = piece.expression ? piece.expression->integer(variables) : 0;
    switch (piece.kind) {
      case Piece::Kind::text: text += piece.text; break;
      case Piece::Kind::number: text += std::to_string(number); break;
      case Piece::Kind::blank:
        text += std::to_string(shares.front());
        shares = shares.subspan(1);
        break;
      case Piece::Kind::repeat:
        if (number < 0 || number > most_repeats)
          refuse("'{}' cannot be repeated {} times in {}", piece.text, number, shortened(text_));
        for (std::int64_t i = 0; i < number; ++i) text += piece.text;
        break;
    }
  }
  return text;
}

}  // namespace grundy::detail
