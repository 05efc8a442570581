#include "values/misere/quotient.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace grundy::detail::misere {

bool Quotient::add_part() {
  const PartOptions options = source_.options(part_count());
  if (!options.ends.empty()) return fits_known_element(options) || enlarge();
  monoid_.images.push_back(0);
  return true;
}

bool Quotient::fits_known_element(const PartOptions& options) {
  const Verifier::Set wins = verifier_.wins_of(monoid_, options);
  budget_.tick(1 + monoid_.order() / 8);
  for (Element image = 0; image < static_cast<Element>(monoid_.order()); ++image) {
    if (verifier_.first_clash(image, wins) || verifier_.admit(monoid_, part_count(), image, wins, budget_))
      continue;
    monoid_.images.push_back(image);
    return true;
  }
  return false;
}

/// Guesses, finds the least sum that the guess gets wrong, mends that, and so on. The least failure only
/// rises.
bool Quotient::enlarge() {
  Monoid start = monoid_;
  start.images.push_back(0);
  std::optional<Monoid> guess =
      refined(start, std::array{Counter{part_count(), 2}}, source_, most_elements_, budget_);
  while (guess) {
    Verifier verifier(*guess);
    budget_.tick(guess->products.size() / 32);
    const std::optional<Sum> failure = least_failure(*guess, verifier);
    if (!failure) {
      monoid_ = *std::move(guess);
      verifier_ = std::move(verifier);
      return true;
    }
    guess = corrected(*guess, *failure);
  }
  return false;
}

std::optional<Sum> Quotient::least_failure(const Monoid& guess, Verifier& verifier) {
  std::optional<Sum> least;
  for (Part part = 0; part < guess.images.size(); ++part) {
    const PartOptions options = source_.options(part);
    if (options.ends.empty()) continue;
    const Verifier::Set wins = verifier.wins_of(guess, options);
    const auto note = [&](Sum failure) {
      if (!least || failure < *least) least = std::move(failure);
    };
    if (const auto company = verifier.first_clash(guess.images[part], wins)) {
      Sum failure = guess.least_sum(*company);
      failure.insert(std::ranges::lower_bound(failure, part, std::greater()), part);
      note(std::move(failure));
    }
    // The sums of earlier parts are known to be right, so only the last part can be refused.
    if (auto failure = verifier.admit(guess, part, guess.images[part], wins, budget_))
      note(*std::move(failure));
  }
  return least;
}

/// Counters for all parts of the failure set it apart from every earlier sum, and so put it right. Fewer
/// nearly always do, and bring in fewer distinctions that must be undone later.
std::optional<Monoid> Quotient::corrected(const Monoid& guess, const Sum& failure) {
  constexpr std::size_t most_copies = 40;  // Where the quotient is infinite, failures grow longer for ever.
  constexpr std::size_t most_kinds = 10;
  std::vector<Counter> counters;
  for (const Part part : failure) {
    if (counters.empty() || counters.back().part != part) counters.push_back({part, 1});
    if (++counters.back().threshold > most_copies || counters.size() > most_kinds) return std::nullopt;
  }
  const bool is_p = !guess.is_p[guess.image_of(failure)];
  std::optional<Monoid> best;
  for (int count = 1; count <= std::ssize(counters) && !best; ++count) {
    for (unsigned subset = 1; subset < 1U << counters.size(); ++subset) {
      if (std::popcount(subset) != count) continue;
      std::vector<Counter> chosen;
      for (std::size_t i = 0; i < counters.size(); ++i) {
        if ((subset >> i & 1U) != 0) chosen.push_back(counters[i]);
      }
      std::optional<Monoid> next =
          refined(guess, chosen, source_, best ? best->order() - 1 : most_elements_, budget_);
      if (next && next->is_p[next->image_of(failure)] == is_p) best = std::move(next);
    }
  }
  return best;
}

}  // namespace grundy::detail::misere
