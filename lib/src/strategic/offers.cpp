#include "strategic/offers.hpp"

#include "strategic/dilemma.hpp"

namespace grundy::detail {

// With x the proposer's share two rounds later, the share now is 1 - responder's patience + both * x.
Rational Offers::proposers_share(std::uint64_t round, const Budget& budget) const {
  const Rational both = patience[0] * patience[1];
  const std::uint64_t left = rounds ? *rounds - round + 1 : 0;
  Rational last_word = left % 2;
  if (both == 1) return last_word;
  Rational without_deadline = (1 - patience[round % 2]) / (1 - both);
  if (!rounds) return without_deadline;
  Rational fading = 1;
  Rational square = both;
  for (std::uint64_t pairs = left / 2; pairs > 0; pairs /= 2) {
    if (pairs % 2 == 1) fading *= square;
    check_fraction_size(square, budget);
    square *= square;
  }
  return without_deadline + fading * (last_word - without_deadline);
}

Payoffs Offers::division(std::uint64_t round, const Budget& budget) const {
  const Rational kept = proposers_share(round, budget);
  return round % 2 == 1 ? Payoffs{kept, 1 - kept} : Payoffs{1 - kept, kept};
}

}  // namespace grundy::detail
