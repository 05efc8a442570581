#include "sweep/terms.hpp"

#include <algorithm>
#include <utility>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "values/short/notation.hpp"
#include "values/short/printer.hpp"

namespace grundy::detail {
namespace {

/// The words of `text`; commas and spaces inside brackets belong to a word, as in {0,*|0}.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '{' || c == '(') - static_cast<int>(c == '}' || c == ')');
    if (depth > 0 || !(is_space(c) || c == ',' || c == ';')) {
      if (c != '"' && c != '\'') words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// Nothing if `word` is no value of any quantity.
std::optional<Answer> read_term(const std::string& word) {
  try {
    return Answer{word, Rational::parse(word)};
  } catch (const InputError&) {
    const bool is_letter_or_infinite =
        (word.size() == 1 && std::string_view("NPDLR").find(word) != std::string_view::npos) ||
        word.starts_with("inf");
    if (is_letter_or_infinite) return Answer{word, std::nullopt};
  }
  try {
    // A few characters can spell a value that takes hours to simplify, which no list of terms means to.
    constexpr std::uint64_t most_work = 3'000'000;
    Budget budget;
    Theory theory(budget);
    return budget.attempt(most_work, [&] { return Answer{print_value(theory, parse_value(theory, word))}; });
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Terms read_pasted_terms(std::string_view text) {
  const std::string plain = replaced(plain_typography(text), "…", "...");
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
    const std::optional<Answer> term = read_term(word);
    if (!term) refuse_at(plain, plain.find(word), fmt::format("'{}' is not a term", shortened(word)));
    terms.emplace(std::ssize(terms), *term);
  }
  return terms;
}

Terms read_b_file(std::string_view text, const std::string& path) {
  Terms terms;
  const std::string plain = plain_typography(text);
  bool has_heading = false;
  for (std::size_t number = 0; const std::string_view line : split(plain, "\n")) {
    ++number;
    const std::vector<std::string> words = words_of(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    if (terms.empty() && is_letter(words.front().front()) && !std::exchange(has_heading, true)) continue;
    const std::optional<std::int64_t> index = to_integer(words.front());
    const std::optional<Answer> term = words.size() == 2 ? read_term(words.back()) : std::nullopt;
    if (!index || !term)
      refuse("{}:{}: a line of a b-file is an index and a term, not '{}'", path, number,
             shortened(trimmed(line)));
    if (!terms.emplace(*index, *term).second) refuse("{}:{}: the index {} comes twice", path, number, *index);
  }
  return terms;
}

}  // namespace grundy::detail
