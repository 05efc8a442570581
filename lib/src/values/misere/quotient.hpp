#pragma once

#include "values/misere/monoid.hpp"
#include "values/misere/verifier.hpp"

namespace grundy::detail::misere {

/// The misère quotient of all sums of some parts, which are added one at a time (Plambeck and Siegel).
class Quotient {
 public:
  /// No monoid, not even a guess on the way, may have more than `most_elements`.
  Quotient(PartSource& source, Budget& budget, std::size_t most_elements)
      : source_(source), budget_(budget), most_elements_(most_elements), verifier_(monoid_) {}

  /// Proved for every sum of the parts so far.
  [[nodiscard]] const Monoid& monoid() const { return monoid_; }
  [[nodiscard]] Part part_count() const { return static_cast<Part>(monoid_.images.size()); }

  /// Adds the part numbered `part_count()`. False if the monoid shows no sign of ceasing to grow; then, as
  /// after a `LimitError`, nothing has changed.
  [[nodiscard]] bool add_part();

 private:
  [[nodiscard]] bool fits_known_element(const PartOptions& options);
  [[nodiscard]] bool enlarge();
  [[nodiscard]] std::optional<Sum> least_failure(const Monoid& guess, Verifier& verifier);
  [[nodiscard]] std::optional<Monoid> corrected(const Monoid& guess, const Sum& failure);

  PartSource& source_;
  Budget& budget_;
  std::size_t most_elements_;
  Monoid monoid_;
  Verifier verifier_;
};

}  // namespace grundy::detail::misere
