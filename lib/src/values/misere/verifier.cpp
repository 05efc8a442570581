#include "values/misere/verifier.hpp"

#include <algorithm>
#include <bit>

namespace grundy::detail::misere {
namespace {

constexpr std::size_t word_bits = 64;

/// Adds to `result` every z for which `factor` times z is in `set`.
void add_cofactors(const Monoid& monoid, Element factor, const std::uint64_t* set, std::uint64_t* result) {
  const std::size_t order = monoid.order();
  const Element* row = &monoid.products[factor * order];
  for (std::size_t first = 0; first < order; first += word_bits) {
    std::uint64_t word = 0;
    for (std::size_t z = std::min(first + word_bits, order); z-- > first;)
      word = 2 * word + (set[row[z] / word_bits] >> (row[z] % word_bits) & 1U);
    result[first / word_bits] |= word;
  }
}

}  // namespace

Verifier::Verifier(const Monoid& monoid)
    : words_((monoid.order() + word_bits - 1) / word_bits),
      partners_(monoid.order() * words_),
      wins_(words_),
      wins_by_element_(monoid.order()) {
  Set p_elements(words_);
  for (std::size_t x = 0; x < monoid.order(); ++x)
    p_elements[x / word_bits] |= std::uint64_t{monoid.is_p[x] ? 1U : 0U} << (x % word_bits);
  for (std::size_t x = 0; x < monoid.order(); ++x)
    add_cofactors(monoid, static_cast<Element>(x), p_elements.data(), &partners_[x * words_]);
}

Verifier::Set Verifier::wins_of(const Monoid& monoid, const PartOptions& options) const {
  Set wins(words_);
  for (std::size_t option = 0; option < options.ends.size(); ++option) {
    const std::uint64_t* partners = &partners_[monoid.image_of(options[option]) * words_];
    for (std::size_t word = 0; word < words_; ++word) wins[word] |= partners[word];
  }
  return wins;
}

std::optional<Element> Verifier::first_clash(Element image, const Set& wins) const {
  for (std::size_t word = 0; word < words_; ++word) {
    if (const std::uint64_t both = wins[word] & partners_[image * words_ + word]; both != 0)
      return static_cast<Element>(word * word_bits + static_cast<std::size_t>(std::countr_zero(both)));
  }
  return std::nullopt;
}

std::optional<Sum> Verifier::admit(const Monoid& monoid, Part part, Element image, const Set& wins,
                                   Budget& budget) {
  if (is_needless(image, wins)) return std::nullopt;
  const std::size_t before = witnesses_.size();
  std::vector<bool> is_kept;  // whether each witness, with the part added, is a witness
  std::vector<Set> wins_in_part(monoid.order());
  Set all_wins;
  try {
    for (std::uint32_t rest = 0; rest < witnesses_.size(); ++rest) {
      is_kept.push_back(false);
      // What holds a needless sum is needless.
      if (rest != 0 && !is_kept[witnesses_[rest].origin.rest]) continue;
      const Element other = witnesses_[rest].element;
      if (wins_in_part[other].empty()) {
        wins_in_part[other].resize(words_);
        add_cofactors(monoid, other, wins.data(), wins_in_part[other].data());
      }
      all_wins = wins_in_part[other];
      add_cofactors(monoid, image, &wins_[rest * words_], all_wins.data());
      const Element element = monoid.times(other, image);
      if (!monoid.is_p[element] && (all_wins.front() & 1U) == 0) {
        Sum failure = sum_of({rest, part});
        truncate(before);
        return failure;
      }
      budget.tick(2 * words_ + wins_by_element_[element].size() / (16 * words_));
      if (is_needless(element, all_wins)) continue;
      is_kept.back() = true;
      witnesses_.push_back({{rest, part}, element});
      for (Set* list : {&wins_, &wins_by_element_[element]})
        list->insert(list->end(), all_wins.begin(), all_wins.end());
    }
  } catch (const LimitError&) {
    truncate(before);
    throw;
  }
  return std::nullopt;
}

bool Verifier::is_needless(Element element, const Set& wins) const {
  const Set& known = wins_by_element_[element];
  const std::uint64_t* own = wins.data();
  for (const std::uint64_t* other = known.data() + known.size(); other != known.data();) {
    other -= words_;
    std::size_t word = 0;
    while (word < words_ && (other[word] & ~own[word]) == 0) ++word;
    if (word == words_) return true;
  }
  return false;
}

Sum Verifier::sum_of(Monoid::Origin origin) const {
  Sum sum{origin.part};
  for (std::uint32_t at = origin.rest; at != 0; at = witnesses_[at].origin.rest)
    sum.push_back(witnesses_[at].origin.part);
  return sum;
}

void Verifier::truncate(std::size_t count) {
  for (; witnesses_.size() > count; witnesses_.pop_back()) {
    Set& list = wins_by_element_[witnesses_.back().element];
    list.resize(list.size() - words_);
  }
  wins_.resize(count * words_);
}

}  // namespace grundy::detail::misere
