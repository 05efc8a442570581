#include "chance/letters/signs.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "numbers/dice.hpp"

namespace grundy::detail {
namespace {

int sign_at_point(const RationalFunction& formula, const LetterValues& point) {
  const RationalFunction::Values values(point.begin(), point.end());
  return formula.numerator().at(values).number()->sign() * formula.denominator().at(values).number()->sign();
}

std::string point_text(const LetterValues& point) {
  std::vector<std::string> parts;
  for (const auto& [letter, value] : point) parts.push_back(letter + "=" + value.text());
  return joined(parts, ",");
}

RationalFunction sum_of_letters(std::span<const std::string> letters) {
  RationalFunction sum;
  for (const std::string& letter : letters) sum += RationalFunction::letter(letter);
  return sum;
}

bool has_coefficients_of_one_sign(const RationalFunction& polynomial) {
  const std::vector<RationalFunction::Term> terms = polynomial.terms();
  return std::ranges::all_of(terms, [&](const RationalFunction::Term& term) {
    return term.coefficient.sign() == terms.front().coefficient.sign();
  });
}

}  // namespace

LetterSpace::LetterSpace(std::vector<std::string> letters, std::vector<RationalFunction> chances,
                         Budget& budget)
    : letters_(std::move(letters)), chances_(std::move(chances)), budget_(budget) {
  if (is_line()) return;
  find_simplices();
  find_samples();
  fills_simplices_ = std::ranges::all_of(chances_, [&](const RationalFunction& chance) {
    return has_no_zero(chance.numerator()) && has_no_zero(chance.denominator());
  });
}

const SignChart& LetterSpace::chart(const RationalFunction& polynomial) {
  if (const auto known = charts_.find(polynomial); known != charts_.end()) return known->second;
  return charts_.emplace(polynomial, sign_chart(polynomial, budget_)).first->second;
}

/// A chance such as 1 - p - q shows that its letters lie in a simplex.
void LetterSpace::find_simplices() {
  std::set<std::string> placed;
  std::ranges::stable_sort(chances_, std::greater(),
                           [](const auto& chance) { return chance.letters().size(); });
  for (const RationalFunction& chance : chances_) {
    const std::vector<std::string>& own = chance.letters();
    if (own.size() < 2 || std::ranges::any_of(own, [&](const auto& one) { return placed.contains(one); }))
      continue;
    const RationalFunction ratio = chance / (1 - sum_of_letters(own));
    if (ratio.number() == nullptr || *ratio.number() < 0) continue;
    simplices_.push_back(own);
    placed.insert(own.begin(), own.end());
  }
  for (const std::string& letter : letters_) {
    if (!placed.contains(letter)) simplices_.push_back({letter});
  }
}

void LetterSpace::find_samples() {
  constexpr std::size_t wanted = 60;
  constexpr std::size_t most_tries = 3000;
  Dice dice(1);
  for (std::size_t tries = 0; tries < most_tries && samples_.size() < wanted; ++tries) {
    // Later tries go nearer to the corners.
    const auto draw = [&] { return (11 + dice.below(89)) << (tries < 4 ? 0 : dice.below(8)); };
    LetterValues point;
    for (const std::vector<std::string>& simplex : simplices_) {
      Rational total = draw();
      for (const std::string& letter : simplex) total += point[letter] = draw();
      for (const std::string& letter : simplex) point[letter] /= total;
    }
    budget_.tick(64 * chances_.size());
    if (std::ranges::all_of(chances_, [&](const auto& chance) { return sign_at_point(chance, point) > 0; }))
      samples_.push_back(std::move(point));
  }
  if (samples_.empty())
    refuse("no values of {} were found at which all the chances are positive", joined(letters_, ", "));
}

/// Each simplex is mapped to all positive numbers, where coefficients of one sign are a proof. By Pólya's
/// theorem, multiplying by 1 plus the letters often enough brings them about, if the border has no zero.
bool LetterSpace::has_no_zero(const RationalFunction& polynomial) const {
  constexpr int most_rounds = 32;
  constexpr std::uint64_t most_digits = 200'000;
  RationalFunction::Values mapping;
  RationalFunction multiplier = 1;
  for (const std::vector<std::string>& simplex : simplices_) {
    if (std::ranges::find_first_of(simplex, polynomial.letters()) == simplex.end()) continue;
    const RationalFunction total = 1 + sum_of_letters(simplex);
    for (const std::string& letter : simplex) mapping[letter] = RationalFunction::letter(letter) / total;
    multiplier *= total;
  }
  RationalFunction mapped = polynomial.at(mapping).numerator();
  for (int round = 0; !has_coefficients_of_one_sign(mapped); ++round) {
    if (round == most_rounds || mapped.digits() > most_digits) return false;
    budget_.tick(mapped.digits());
    mapped *= multiplier;
  }
  return true;
}

bool LetterSpace::keeps_sign(const RationalFunction& formula, bool strictly) const {
  const auto is_chance = [&](const RationalFunction& factor) {
    return std::ranges::any_of(chances_,
                               [&](const auto& chance) { return (chance / factor).number() != nullptr; });
  };
  const auto holds_for = [&](const RationalFunction& polynomial) {
    return std::ranges::all_of(factors_of(polynomial, Polynomial::Factors::irreducible),
                               [&](const auto& factor) {
                                 return (!strictly && factor.second % 2 == 0) || is_chance(factor.first) ||
                                        has_no_zero(factor.first);
                               });
  };
  // A value is finite, so its denominator keeps its sign as long as the space is connected.
  return holds_for(formula.numerator()) && (fills_simplices_ || holds_for(formula.denominator()));
}

int Stretch::sign(const RationalFunction& formula, Purpose purpose) {
  if (const Rational* number = formula.number()) return number->sign();
  if (space_->is_line())
    return sign_on_line(formula.numerator(), purpose) * sign_on_line(formula.denominator(), purpose);
  if (purpose == Purpose::possibility) return 1;
  assumed_.emplace_back(formula, purpose);
  for (const LetterValues& point : space_->samples()) {
    if (const int side = sign_at_point(formula, point); side != 0) return side;
  }
  return 0;
}

int Stretch::sign_on_line(const RationalFunction& polynomial, Purpose purpose) {
  if (const Rational* number = polynomial.number()) return number->sign();
  const SignChart& chart = space_->chart(polynomial);
  int side = chart.first_sign;
  for (const auto& [root, changes_sign] : chart.zeros) {
    if (!changes_sign && purpose == Purpose::choice) continue;
    if (root > from_) {
      end_by(root, purpose != Purpose::choice);
      break;
    }
    if (changes_sign) side = -side;
  }
  return side;
}

void Stretch::end_by(const Root& end, bool is_exception) {
  const std::strong_ordering order = end <=> to_;
  if (std::is_gt(order)) return;
  ends_in_exception_ = is_exception || (std::is_eq(order) && ends_in_exception_);
  to_ = end;
}

void Stretch::prove(const std::string& position) {
  const std::string advice = "give values to all the letters but one with `at`";
  const std::vector<LetterValues>& samples = space_->samples();
  for (const auto& [formula, purpose] : std::exchange(assumed_, {})) {
    if (space_->keeps_sign(formula, purpose == Purpose::tie)) continue;
    std::map<int, const LetterValues*> by_sign;
    for (const LetterValues& point : samples) by_sign.emplace(sign_at_point(formula, point), &point);
    if (by_sign.contains(1) && by_sign.contains(-1)) {
      decline("no one strategy is best throughout: play from {} differs between {} and {}; {}", position,
              point_text(*by_sign[1]), point_text(*by_sign[-1]), advice);
    }
    refuse_size("no one strategy could be proved best from {} for all values of {}; {}", position,
                joined(space_->letters(), ", "), advice);
  }
}

LetterValues Stretch::sample() const {
  if (!space_->is_line()) return space_->samples().front();
  return {{space_->letters().front(), fraction_between(from_, to_)}};
}

}  // namespace grundy::detail
