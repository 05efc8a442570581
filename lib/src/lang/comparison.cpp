#include "lang/comparison.hpp"

#include "core/text.hpp"
#include "lang/notation.hpp"
#include "lang/terms.hpp"
#include "numbers/formulas/roots.hpp"
#include "numbers/integers.hpp"
#include "rules/transforms/sum.hpp"
#include "values/short/universe.hpp"
#include "values/surreal/simplicity.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t longest_shown = 80;

[[noreturn]] void refuse_to_compare(const Datum& a, const Datum& b) {
  refuse("{} and {} cannot be compared", a.text(longest_shown), b.text(longest_shown));
}

/// 1 or -1 if it is infinite, and otherwise 0.
int infinite_sign(const Datum& datum) {
  if (const auto* infinity = datum.as<Datum::Infinity>()) return infinity->negative ? -1 : 1;
  return datum.as<GrundyValue>() != nullptr && !datum.as<GrundyValue>()->finite ? 1 : 0;
}

LoopyValue loopy_game_in(const Datum& datum) {
  if (const auto* value = datum.as<LoopyValue>()) return *value;
  if (const auto* value = datum.as<Value>()) return LoopyValue(*value);
  if (!datum.number()) refuse("a game is needed, but this is {}", datum.text(longest_shown));
  return LoopyValue(*datum.number());
}

bool is_misere_datum(const Datum& datum) {
  return datum.as<MisereValue>() != nullptr || datum.as<Genus>() != nullptr;
}

/// One of the two is a misère form or a genus; the other may be its text.
bool are_equal_in_misere(const Datum& a, const Datum& b) {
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
  refuse_to_compare(a, b);
}

/// What quoted text, or the one position that some moves lead to, stands for beside `other`.
Datum read_beside(const Datum& datum, const Datum& other) {
  if (datum.as<Datum::Text>() == nullptr && datum.as<Datum::MoveList>() == nullptr) return datum;
  const std::string text(trimmed(datum.text()));
  const std::optional<Datum> term = read_term(text);
  if (other.as<Outcome>() != nullptr && !(term && term->as<Outcome>() != nullptr))
    refuse("'{}' is not an outcome; write N, P, D, L or R", shortened(text));
  return term ? *term : read_notation(text);
}

bool leads_to(const Datum::MoveList& list, const std::string& text) {
  if (Datum(list).text() == text) return true;
  if (list.moves.empty() || list.names_players || list.moves.front().results.size() > 1) return false;
  const Position& first = list.moves.front().results.front().to;
  if (is_sum(first) || text.empty() || has_text(text, "\n")) return false;
  // This refuses what is no position, and allows for other ways to write one.
  return rules_of(first).parse(text) == Access::key(first) && list.moves.size() == 1;
}

/// Spaces aside.
bool are_written_alike(const Datum& a, const Datum& b) {
  return replaced(a.text(), " ", "") == replaced(b.text(), " ", "");
}

/// One formula is above another if it is so for every value of their one letter.
std::optional<std::partial_ordering> order_of_formulas(const RationalFunction& a, const RationalFunction& b) {
  const RationalFunction gap = a - b;
  if (const Rational* number = gap.number()) return *number <=> 0;
  if (gap.letters().size() > 1) return std::nullopt;
  if (has_omega(gap)) return surreal_order(a, b);
  const BudgetScope scope;
  const SignChart chart = sign_chart(gap.numerator() * gap.denominator(), scope.budget());
  return chart.zeros.empty() ? std::optional(chart.first_sign <=> 0) : std::nullopt;
}

/// Nothing unless the first is a number that is no short game, and the second is a short game.
std::optional<std::partial_ordering> order_against_game(const Datum& number, const Datum& other) {
  const auto* game = other.as<Value>();
  const auto* irrational = number.as<Number>();
  if (game == nullptr || (irrational == nullptr && !long_number(number))) return std::nullopt;
  const auto against_stop = [&](Player player) {
    const Rational stop = game->stop(player);
    return irrational != nullptr ? *irrational <=> stop : surreal_order(*long_number(number), stop);
  };
  return order_by_stops(against_stop(Player::left), against_stop(Player::right));
}

/// Nothing unless the first has omega in it, and the second is irrational. Then its leading term decides.
std::optional<std::partial_ordering> order_against_root(const Datum& number, const Datum& other) {
  const std::optional<Surreal> x = long_number(number);
  if (!x || other.as<Number>() == nullptr) return std::nullopt;
  const auto [coefficient, exponent] = leading_term(*x);
  return exponent > 0 ? coefficient <=> 0 : Number(exponent == 0 ? coefficient : 0) <=> *other.as<Number>();
}

std::optional<std::partial_ordering> order_with_long_number(const Datum& a, const Datum& b) {
  for (const auto against : {order_against_game, order_against_root}) {
    if (const auto order = against(a, b)) return order;
    if (const auto order = against(b, a)) return 0 <=> *order;
  }
  return std::nullopt;
}

/// Nothing for things that can be equal or not, but have no order.
std::optional<std::partial_ordering> order_of_values(const Datum& a, const Datum& b) {
  if (const std::optional<Rational> first = a.number(), second = b.number(); first && second)
    return *first <=> *second;
  const std::optional<Number> x = exact_number(a);
  const std::optional<Number> y = exact_number(b);
  if (x && y) return *x <=> *y;
  if (a.formula() && b.formula()) return order_of_formulas(*a.formula(), *b.formula());
  if (const auto order = order_with_long_number(a, b)) return order;
  if ((a.as<Outcome>() == nullptr) != (b.as<Outcome>() == nullptr)) refuse_to_compare(a, b);
  const auto same_if = [](bool same) {
    return same ? std::optional(std::partial_ordering::equivalent) : std::nullopt;
  };
  if (a.as<Outcome>() != nullptr) return same_if(*a.as<Outcome>() == *b.as<Outcome>());
  if (infinite_sign(a) != 0 && infinite_sign(a) == infinite_sign(b)) {
    // Plain infinity stands for every infinite Grundy value.
    const auto* first = a.as<GrundyValue>();
    const auto* second = b.as<GrundyValue>();
    return same_if(first == nullptr || second == nullptr || *first == *second);
  }
  if (infinite_sign(a) != 0 || infinite_sign(b) != 0) {
    if ((!x && !a.formula() && infinite_sign(a) == 0) || (!y && !b.formula() && infinite_sign(b) == 0))
      return std::nullopt;
    return infinite_sign(a) <=> infinite_sign(b);
  }
  if ((x && !is_short_number(a)) || (y && !is_short_number(b)) || long_number(a) || long_number(b))
    return std::nullopt;
  if (a.as<LoopyValue>() != nullptr || b.as<LoopyValue>() != nullptr)
    return loopy_game_in(a) <=> loopy_game_in(b);
  if ((!x && a.as<Value>() == nullptr) || (!y && b.as<Value>() == nullptr)) refuse_to_compare(a, b);
  if ((a.as<GrundyValue>() != nullptr && !y) || (b.as<GrundyValue>() != nullptr && !x))
    refuse("a Grundy value is a whole number, such as 2; to compare with {}, ask for the value",
           (x ? b : a).text(longest_shown));
  return (x ? Value(*a.number()) : *a.as<Value>()) <=> (y ? Value(*b.number()) : *b.as<Value>());
}

}  // namespace

std::optional<Number> exact_number(const Datum& datum) {
  if (const auto* number = datum.as<Number>()) return *number;
  return datum.number();
}

bool is_short_number(const Datum& datum) { return datum.number() && is_dyadic(*datum.number()); }

std::optional<RationalFunction> long_number(const Datum& datum) {
  if (const auto* fraction = datum.as<Rational>(); fraction != nullptr && !is_dyadic(*fraction))
    return *fraction;
  const auto* formula = datum.as<RationalFunction>();
  return formula != nullptr && has_omega(*formula) ? std::optional(*formula) : std::nullopt;
}

bool are_equal(const Datum& a, const Datum& b) {
  if (a.as<RationalFunction>() != nullptr || b.as<RationalFunction>() != nullptr) {
    const Datum& other = a.as<RationalFunction>() != nullptr ? b : a;
    if (other.formula() || !other.intervals().empty()) return a.formula() == b.formula();
  }
  if (const auto* number = b.as<Rational>(); number != nullptr && a.number()) return a.number() == *number;
  if (a.as<Outcome>() != nullptr && b.as<Outcome>() != nullptr) return *a.as<Outcome>() == *b.as<Outcome>();
  const auto is_written = [](const Datum& datum) {
    return datum.as<Datum::List>() != nullptr || datum.as<Datum::Text>() != nullptr;
  };
  const auto is_term = [](const Datum& datum) {
    return datum.as<Datum::Text>() != nullptr && read_term(datum.text());
  };
  if (is_written(a) && is_written(b) && !(is_term(a) && is_term(b))) return are_written_alike(a, b);
  if (is_misere_datum(a) || is_misere_datum(b)) return are_equal_in_misere(a, b);
  const auto* moves = a.as<Datum::MoveList>();
  if (moves != nullptr && b.as<Datum::MoveList>() != nullptr) return a.text() == b.text();
  if (moves != nullptr) return leads_to(*moves, b.text());
  if (b.as<Datum::MoveList>() != nullptr) return leads_to(*b.as<Datum::MoveList>(), a.text());
  const Datum first = read_beside(a, b);
  const Datum second = read_beside(b, a);
  if (is_misere_datum(first) || is_misere_datum(second)) return are_equal_in_misere(first, second);
  return order_of_values(first, second) == std::partial_ordering::equivalent;
}

std::partial_ordering order_of(const Datum& a, const Datum& b) {
  if (const auto* number = b.as<Rational>(); number != nullptr && a.as<Rational>() != nullptr)
    return *a.as<Rational>() <=> *number;
  if (is_misere_datum(a) || is_misere_datum(b))
    refuse("misère forms have no order; compare them with == or !=");
  const auto order = order_of_values(read_beside(a, b), read_beside(b, a));
  if (!order && ((a.as<LoopyValue>() != nullptr && long_number(b)) ||
                 (b.as<LoopyValue>() != nullptr && long_number(a))))
    decline("a loopy game is compared only with numbers that are short games, and so dyadic");
  if (!order) refuse("{} and {} have no order", a.text(longest_shown), b.text(longest_shown));
  return *order;
}

}  // namespace grundy::detail
