// The position that a pattern names at one point of a sweep.
#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/text.hpp"
#include "lang/pattern.hpp"
#include "numbers/integers.hpp"

namespace grundy::detail {
namespace {

void append_number(std::string& text, std::int64_t number) {
  std::array<char, 20> digits{};
  char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  for (const char digit : std::span(digits.data(), end)) text.push_back(digit);
}

std::string word_or_fraction(const Expression& field, std::span<const std::int64_t> variables,
                             bool in_brackets) {
  const Datum value = field.evaluate({variables});
  if (value.as<Datum::Text>() != nullptr) return value.text();
  const Rational number = field.number({variables});
  return in_brackets && !number.is_integer() ? "(" + number.text() + ")" : number.text();
}

}  // namespace

bool Pattern::fill_counts(std::span<const std::int64_t> variables, Choices& choices,
                          std::vector<std::int64_t>& counts) const {
  counts.resize(counts_.size());
  auto piece = pieces_.begin();
  for (std::size_t field = 0; field < counts.size(); ++field) {
    if (const std::optional<std::int64_t>& fixed = counts_[field]) {
      counts[field] = *fixed;
      continue;
    }
    if (piece->kind == Piece::Kind::text) ++piece;
    const std::optional<Expression>& expression = piece++->expression;
    counts[field] = expression ? expression->integer(variables) : choices.shares.front();
    if (!expression) choices.shares = choices.shares.subspan(1);
    if (counts[field] < 0) return false;
  }
  return !counts.empty();
}

bool Pattern::has_strings() const {
  return std::ranges::count(pieces_, Piece::Kind::strings, &Piece::kind) > 0;
}

Rational Pattern::string_count(std::span<const std::int64_t> variables) const {
  constexpr std::int64_t longest = 64;  // More would pass any limit, unless the set has one letter.
  Rational count = 1;
  for (const Piece& piece : pieces_) {
    if (piece.kind == Piece::Kind::strings)
      count *= power(piece.text.size(),
                     std::clamp<std::int64_t>(piece.expression->integer(variables), 0, longest));
  }
  return count;
}

void Pattern::prepare_for_sign(std::string& text, const Expression& term, bool is_negative) const {
  // After a star or an arrow, a minus would begin a difference.
  if (is_negative && !text.empty() && has_text("*^v", {&text.back(), 1}))
    refuse("{} is negative, so it cannot stand after the {} in {}", term.text(), text.back(),
           shortened(text_));
  if (!has_conway_values()) return;
  if (is_negative && text.ends_with('+')) text.pop_back();  // +- would be a switch
  if (!is_negative && trimmed(text).ends_with('}') && trimmed(term.text()).starts_with('-')) text += '+';
}

std::string Pattern::fill(std::span<const std::int64_t> variables, Choices& choices) const {
  constexpr std::int64_t most_repeats = 10'000'000;
  std::string text;
  std::size_t last_piece = 0;  // where it begins
  for (const Piece& piece : pieces_) {
    if (piece.kind == Piece::Kind::number && piece.expression &&
        (layout_.fractions || piece.may_be_fraction || piece.expression->uses_words())) {
      const std::string word = word_or_fraction(*piece.expression, variables, layout_.fractions);
      prepare_for_sign(text, *piece.expression, word.starts_with('-'));
      text += word;
      continue;
    }
    const std::int64_t number = piece.expression ? piece.expression->integer(variables) : 0;
    const bool repeats = piece.kind == Piece::Kind::repeat || piece.kind == Piece::Kind::strings ||
                         piece.kind == Piece::Kind::fields;
    if (repeats && (number < (piece.kind == Piece::Kind::fields ? 1 : 0) || number > most_repeats))
      refuse("'{}' cannot be repeated {} times in {}",
             piece.text.empty() ? text.substr(last_piece) : piece.text, number, shortened(text_));
    const std::size_t before = std::exchange(last_piece, text.size());
    switch (piece.kind) {
      case Piece::Kind::strings:
        text.resize(text.size() + static_cast<std::size_t>(number));
        for (std::size_t at = text.size(); at-- > last_piece; choices.strings /= piece.text.size())
          text[at] = piece.text[choices.strings % piece.text.size()];
        break;
      case Piece::Kind::fields:
        for (std::int64_t i = 1; i < number; ++i) text += "," + text.substr(before, last_piece - before);
        break;
      case Piece::Kind::text:
        for (const char letter : piece.text) text.push_back(letter);  // mostly one comma
        break;
      case Piece::Kind::number:
        prepare_for_sign(text, piece.expression.value(), number < 0);
        append_number(text, number);
        break;
      case Piece::Kind::blank:
        append_number(text, choices.shares.front());
        choices.shares = choices.shares.subspan(1);
        break;
      case Piece::Kind::repeat:
        for (std::int64_t i = 0; i < number; ++i) text += piece.text;
        break;
    }
  }
  return text;
}

}  // namespace grundy::detail
