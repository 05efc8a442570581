#include "sweep/comparison.hpp"

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "rules/transforms/sum.hpp"
#include "sweep/misere_terms.hpp"
#include "sweep/terms.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t longest_shown = 80;

bool is_infinite(const Datum& datum) {
  const auto* value = datum.as<GrundyValue>();
  return datum.as<Datum::Infinity>() != nullptr || (value != nullptr && !value->finite);
}

/// What quoted text, or the one position that some moves lead to, stands for beside `other`.
Datum read_beside(const Datum& datum, const Datum& other) {
  if (datum.as<Datum::Text>() == nullptr && datum.as<Datum::MoveList>() == nullptr) return datum;
  const std::string text(trimmed(datum.text()));
  const std::optional<Datum> term = read_term(text);
  if (other.as<Outcome>() != nullptr && !(term && term->as<Outcome>() != nullptr))
    refuse("'{}' is not an outcome; write N, P, D, L or R", shortened(text));
  return term ? *term : read_value(text);
}

bool leads_to(const Datum::MoveList& list, const std::string& text) {
  if (Datum(list).text() == text) return true;
  if (list.moves.empty() || list.names_players || list.moves.front().results.size() > 1) return false;
  const Position& first = list.moves.front().results.front().to;
  if (is_sum(first) || text.empty() || text.find('\n') != std::string::npos) return false;
  // This refuses what is no position, and allows for other ways to write one.
  return rules_of(first).parse(text) == Access::key(first) && list.moves.size() == 1;
}

/// Spaces aside.
bool are_written_alike(const Datum& a, const Datum& b) {
  return replaced(a.text(), " ", "") == replaced(b.text(), " ", "");
}

/// Nothing for things that can be equal or not, but have no order.
std::optional<std::partial_ordering> order_of_values(const Datum& a, const Datum& b) {
  const std::optional<Rational> x = a.number();
  const std::optional<Rational> y = b.number();
  if (x && y) return *x <=> *y;
  if ((a.as<Outcome>() == nullptr) != (b.as<Outcome>() == nullptr))
    refuse("{} and {} cannot be compared", a.text(longest_shown), b.text(longest_shown));
  const auto same_if = [](bool same) {
    return same ? std::optional(std::partial_ordering::equivalent) : std::nullopt;
  };
  if (a.as<Outcome>() != nullptr) return same_if(*a.as<Outcome>() == *b.as<Outcome>());
  if (is_infinite(a) && is_infinite(b)) {
    // Plain infinity stands for every infinite Grundy value.
    const auto* first = a.as<GrundyValue>();
    const auto* second = b.as<GrundyValue>();
    return same_if(first == nullptr || second == nullptr || *first == *second);
  }
  if (is_infinite(a)) return y ? std::optional(std::partial_ordering::greater) : std::nullopt;
  if (is_infinite(b)) return x ? std::optional(std::partial_ordering::less) : std::nullopt;
  if ((x && !is_dyadic(*x)) || (y && !is_dyadic(*y))) return std::nullopt;
  if (a.as<LoopyValue>() != nullptr || b.as<LoopyValue>() != nullptr)
    return loopy_game_in(a) <=> loopy_game_in(b);
  if ((!x && a.as<Value>() == nullptr) || (!y && b.as<Value>() == nullptr))
    refuse("{} and {} cannot be compared", a.text(longest_shown), b.text(longest_shown));
  return (x ? Value(*x) : *a.as<Value>()) <=> (y ? Value(*y) : *b.as<Value>());
}

}  // namespace

LoopyValue loopy_game_in(const Datum& datum) {
  if (const auto* value = datum.as<LoopyValue>()) return *value;
  if (const auto* value = datum.as<Value>()) return LoopyValue(*value);
  if (const auto* text = datum.as<Datum::Text>()) return LoopyValue::parse(text->text);
  if (!datum.number()) refuse("a game is needed, but this is {}", datum.text(longest_shown));
  return LoopyValue(*datum.number());
}

bool are_equal(const Datum& a, const Datum& b) {
  if (a.as<Outcome>() != nullptr && b.as<Outcome>() != nullptr) return *a.as<Outcome>() == *b.as<Outcome>();
  const auto is_list = [](const Datum& datum) { return datum.as<Datum::List>() != nullptr; };
  const auto is_written = [&](const Datum& datum) {
    return is_list(datum) || datum.as<Datum::Text>() != nullptr;
  };
  if ((is_list(a) || is_list(b)) && is_written(a) && is_written(b)) return are_written_alike(a, b);
  if (is_misere_datum(a) || is_misere_datum(b)) return are_equal_in_misere(a, b);
  const auto* moves = a.as<Datum::MoveList>();
  if (moves != nullptr && b.as<Datum::MoveList>() != nullptr) return a.text() == b.text();
  if (moves != nullptr) return leads_to(*moves, b.text());
  if (b.as<Datum::MoveList>() != nullptr) return leads_to(*b.as<Datum::MoveList>(), a.text());
  return order_of_values(read_beside(a, b), read_beside(b, a)) == std::partial_ordering::equivalent;
}

std::partial_ordering order_of(const Datum& a, const Datum& b) {
  const auto order = is_misere_datum(a) || is_misere_datum(b)
                         ? std::nullopt
                         : order_of_values(read_beside(a, b), read_beside(b, a));
  if (!order) refuse("{} and {} have no order", a.text(longest_shown), b.text(longest_shown));
  return *order;
}

}  // namespace grundy::detail
