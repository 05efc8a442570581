#include "sweep/misere_terms.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// The Grundy value and then the digits of `4^146`, `4^{146}` or `6^(1,9,10,8)`; nothing if it is no genus.
std::optional<std::vector<std::uint64_t>> numbers_of_genus(std::string_view text) {
  const std::size_t caret = std::min(text.find('^'), text.size());
  std::vector<std::string_view> pieces{text.substr(0, caret)};
  if (caret < text.size()) {
    std::string_view digits = text.substr(caret + 1);
    if (digits.starts_with('{')) digits = unbracketed(digits);
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('(')) {
      std::ranges::copy(split(unbracketed(digits), ","), std::back_inserter(pieces));
    } else {
      for (std::size_t at = 0; at < digits.size(); ++at) pieces.push_back(digits.substr(at, 1));
    }
  }
  std::vector<std::uint64_t> numbers;
  for (const std::string_view piece : pieces) {
    const std::int64_t number = to_integer(trimmed(piece)).value_or(-1);
    if (number < 0) return std::nullopt;
    numbers.push_back(static_cast<std::uint64_t>(number));
  }
  return numbers;
}

/// The short forms claim a kind too. Digits written out until they alternate fit a game of any kind.
bool is_genus_written(const Genus& genus, std::string_view text) {
  const auto numbers = numbers_of_genus(trimmed(text));
  if (!numbers) refuse("'{}' is not a genus; write one as in 2, 1^2 or 4^146", shortened(text));
  if (numbers->size() < 3) return numbers == numbers_of_genus(genus.text());
  const Genus written{.grundy = numbers->front(), .digits = {numbers->begin() + 1, numbers->end()}};
  for (std::size_t heaps = 0; heaps < std::max(written.digits.size(), genus.digits.size()); ++heaps) {
    if (written.digit(heaps) != genus.digit(heaps)) return false;
  }
  return written.grundy == genus.grundy;
}

}  // namespace

bool is_misere_datum(const Datum& datum) {
  return datum.as<MisereValue>() != nullptr || datum.as<Genus>() != nullptr;
}

bool are_equal_in_misere(const Datum& a, const Datum& b) {
  constexpr std::size_t longest_quoted = 80;
  const Datum& own = is_misere_datum(a) ? a : b;
  const Datum& other = is_misere_datum(a) ? b : a;
  const auto* text = other.as<Datum::Text>();
  if (const auto* form = own.as<MisereValue>()) {
    if (other.as<MisereValue>() != nullptr) return *form == *other.as<MisereValue>();
    if (text != nullptr) return *form == MisereValue::parse(text->text);
  } else if (const auto* genus = own.as<Genus>()) {
    if (other.as<Genus>() != nullptr) return *genus == *other.as<Genus>();
    if (text != nullptr) return is_genus_written(*genus, text->text);
    if (other.number()) return own.number() == other.number();
  }
  refuse("{} and {} cannot be compared", a.text(longest_quoted), b.text(longest_quoted));
}

std::optional<Datum> read_genus_term(const std::string& word) {
  return numbers_of_genus(word) ? std::optional<Datum>(Datum::Text{word}) : std::nullopt;
}

}  // namespace grundy::detail
