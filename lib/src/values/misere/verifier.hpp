#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "values/misere/monoid.hpp"

namespace grundy::detail::misere {

/// Checks a monoid against the rules for all sums of its parts, infinitely many as they are: no move may lead
/// from P to P, and every other sum that has a move must have one to P.
///
/// All that matters about a sum is its element and its *wins*: the elements z in whose company it has a move
/// to P. A sum need not be looked at if an earlier one has the same element and no win that it lacks, and few
/// are left.
class Verifier {
 public:
  /// One bit for each element.
  using Set = std::vector<std::uint64_t>;

  /// Ready for part 0.
  explicit Verifier(const Monoid& monoid);

  /// The wins of a part with these options.
  [[nodiscard]] Set wins_of(const Monoid& monoid, const PartOptions& options) const;
  /// The first element in whose company a part with this image would move from P to P.
  [[nodiscard]] std::optional<Element> first_clash(Element image, const Set& wins) const;
  /// Takes in the next part, which has a move. If then some sum is no P-element and has no move to one,
  /// returns the least such sum, and stays as it was.
  [[nodiscard]] std::optional<Sum> admit(const Monoid& monoid, Part part, Element image, const Set& wins,
                                         Budget& budget);

 private:
  /// A sum that no earlier one makes needless.
  struct Witness {
    Monoid::Origin origin;
    Element element = 0;
  };

  [[nodiscard]] bool is_needless(Element element, const Set& wins) const;
  [[nodiscard]] Sum sum_of(Monoid::Origin origin) const;
  void truncate(std::size_t count);

  std::size_t words_;
  Set partners_;                        // for each element, those whose product with it is in P
  std::vector<Witness> witnesses_{{}};  // in order, from the empty sum
  Set wins_;                            // of each witness
  std::vector<Set> wins_by_element_;    // the same, without the empty sum
};

}  // namespace grundy::detail::misere
