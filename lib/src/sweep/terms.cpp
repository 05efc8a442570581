#include "sweep/terms.hpp"

#include <algorithm>
#include <utility>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {
namespace {

/// The words of `text`; commas and spaces inside brackets belong to a word, as in {0,*|0}.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  for (const char c : replaced(text, " & ", "&")) {
    depth += static_cast<int>(c == '{' || c == '(' || c == '[') -
             static_cast<int>(c == '}' || c == ')' || c == ']');
    if (depth > 0 || !(is_space(c) || c == ',' || c == ';')) {
      if (c != '"' && c != '\'') words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_oeis_entry(std::string_view text) {
  return trimmed(text).starts_with("%S") || text.find("\n%S") != std::string_view::npos;
}

/// The lines of the OEIS's internal format that begin with % and one of `letters`, without the sequence's
/// number.
std::string oeis_field(std::string_view text, std::string_view letters) {
  std::string field;
  for (const std::string_view piece : split(text, "%")) {
    if (piece.size() < 2 || letters.find(piece.front()) == std::string_view::npos || !is_space(piece[1]))
      continue;
    std::string_view line = trimmed(piece.substr(1, piece.find('\n') - 1));
    if (line.starts_with('A')) line.remove_prefix(std::min(line.find(' '), line.size()));
    field.append(line).append(" ");
  }
  return field;
}

/// `inf{0,2}`.
std::optional<Datum> read_infinite_value(std::string_view word) {
  GrundyValue value;
  for (const std::string_view exit : split(unbracketed(word.substr(3)), ",")) {
    const std::int64_t size = to_integer(trimmed(exit)).value_or(-1);
    if (size < 0) return std::nullopt;
    value.exits.push_back(static_cast<std::uint64_t>(size));
  }
  std::ranges::sort(value.exits);
  return value;
}

/// A decimal keeps its places, which say how it was rounded.
std::optional<Datum> read_number(const std::string& word) {
  try {
    Rational number = Rational::parse(word);
    const std::size_t point = word.find('.');
    if (point == std::string::npos || word.find('/') != std::string::npos) return number;
    return Datum::Decimal{number, static_cast<unsigned>(word.size() - point - 1)};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Datum read_value(std::string_view text) {
  const LoopyValue value = LoopyValue::parse(text);
  const std::optional<Value> short_value = value.as_short();
  return short_value ? Datum(*short_value) : Datum(value);
}

std::optional<Datum> read_term(const std::string& word) {
  if (word.size() == 1 && std::string_view("NPDLR").find(word) != std::string_view::npos)
    return static_cast<Outcome>(word.front());
  if (word == "inf") return Datum::Infinity{};
  if (word.starts_with("inf{")) return read_infinite_value(word);
  if (std::optional<Datum> number = read_number(word)) return number;
  try {
    // A few characters can spell a value that takes hours to simplify, which no list of terms means to.
    constexpr std::uint64_t most_work = 3'000'000;
    Budget budget({}, Budget::Baseline::first_check);
    const BudgetScope scope(budget);
    if (word.starts_with("*["))
      return budget.attempt(most_work, [&] { return Datum(MisereValue::parse(word)); });
    return budget.attempt(most_work, [&] { return read_value(word); });
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Terms read_pasted_terms(std::string_view text, TermReader* read) {
  const std::string plain =
      replaced(plain_typography(is_oeis_entry(text) ? oeis_field(text, "STU") : text), "…", "...");
  const auto without_dots = [](std::string_view list) {
    while (!list.empty() && (list.back() == '.' || is_space(list.back()))) list.remove_suffix(1);
    return trimmed(list);
  };
  std::string_view list = without_dots(plain);
  const std::string_view inner = unbracketed(list);
  // Braces with a bar of their own are a game, not a list.
  int depth = 0;
  const bool is_game = list.starts_with('{') && std::ranges::any_of(inner, [&](char c) {
                         depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
                         return depth == 0 && c == '|';
                       });
  if (!is_game) list = without_dots(inner);
  Terms terms;
  for (const std::string& word : words_of(list)) {
    const std::optional<Datum> term = read(word);
    if (!term) refuse_at(plain, plain.find(word), fmt::format("'{}' is not a term", shortened(word)));
    terms.emplace(std::ssize(terms), *term);
  }
  return terms;
}

Terms read_b_file(std::string_view text, const std::string& path, Budget& budget, TermReader* read) {
  Terms terms;
  if (is_oeis_entry(text)) {
    const std::string offsets = oeis_field(text, "O");
    const std::optional<std::int64_t> offset = to_integer(trimmed(split(offsets, ",").front()));
    if (!offset)
      refuse(
          "{}: an entry of the OEIS needs its %O line, which gives the first index; or paste its terms into "
          "`terms`",
          path);
    for (const auto& [place, term] : read_pasted_terms(text, read)) terms.emplace(*offset + place, term);
    return terms;
  }
  budget.reserve(2 * text.size() + std::ranges::count(text, '\n') * sizeof(std::string_view));
  const std::string plain = plain_typography(text);
  bool has_heading = false;
  for (std::size_t number = 0; const std::string_view line : split(plain, "\n")) {
    ++number;
    budget.tick(4 + line.size() / 8);
    // A # inside a misère form is no comment.
    const std::size_t form = line.find("*[");
    const std::size_t comment = line.find('#', form < line.find('#') ? line.find_first_of(" \t", form) : 0);
    const std::vector<std::string> words = words_of(line.substr(0, comment));
    if (words.empty()) continue;
    if (terms.empty() && is_letter(words.front().front()) && !std::exchange(has_heading, true)) continue;
    const std::optional<std::int64_t> index = to_integer(words.front());
    const std::optional<Datum> term = words.size() == 2 ? read(words.back()) : std::nullopt;
    if (!index || !term)
      refuse("{}:{}: a line of a b-file is an index and a term, not '{}'", path, number,
             shortened(trimmed(line)));
    if (!terms.emplace(*index, *term).second) refuse("{}:{}: the index {} comes twice", path, number, *index);
  }
  return terms;
}

}  // namespace grundy::detail
