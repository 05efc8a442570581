#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/budget.hpp"

namespace grundy::detail::misere {

/// A game that sums are made of, such as one heap. Its options are sums of parts with lower numbers.
using Part = std::uint32_t;
/// The parts of a sum, highest first. Compared as lists, every option of a sum comes before the sum.
using Sum = std::vector<Part>;
/// A member of a monoid. The identity is 0.
using Element = std::uint16_t;

/// The options of one part.
struct PartOptions {
  std::vector<Part> parts;
  std::vector<std::uint32_t> ends;  ///< where each option ends

  void end_option() { ends.push_back(static_cast<std::uint32_t>(parts.size())); }
  [[nodiscard]] std::span<const Part> operator[](std::size_t option) const {
    const std::size_t first = option == 0 ? 0 : ends[option - 1];
    return std::span(parts).subspan(first, ends[option] - first);
  }
};

/// Knows the options of every part.
class PartSource {
 public:
  virtual ~PartSource() = default;
  [[nodiscard]] virtual PartOptions options(Part part) = 0;
};

/// A finite commutative monoid with its P-elements, and the element of each part: a misère quotient, or a
/// guess at one. Elements are numbered in the order of their least sums.
struct Monoid {
  /// The least sum of an element is that of `rest`, and one `part` more.
  struct Origin {
    std::uint32_t rest = 0;
    Part part = 0;
  };

  std::vector<Origin> origins{{}};
  std::vector<Element> products{0};
  std::vector<bool> is_p{false};
  std::vector<Element> images;

  [[nodiscard]] std::size_t order() const { return origins.size(); }
  [[nodiscard]] Element times(Element x, Element y) const { return products[x * order() + y]; }
  [[nodiscard]] Element image_of(std::span<const Part> sum) const;
  [[nodiscard]] Sum least_sum(Element element) const;
};

/// Counts the copies of one part: exactly up to `threshold`, and from there on only as even or odd.
struct Counter {
  Part part;
  std::uint32_t threshold;
};

/// Tells apart all that `monoid` or a counter does, gives each class the outcome that the rules give its
/// least sum, and merges the classes that no sum distinguishes. If `monoid` has the right outcome for all
/// sums before some sum, so has the result. Nothing if that has more than `most` elements.
[[nodiscard]] std::optional<Monoid> refined(const Monoid& monoid, std::span<const Counter> counters,
                                            PartSource& source, std::size_t most, Budget& budget);

/// Names for the elements, and the relations that reduce any product to one of those names.
struct Presentation {
  std::vector<std::pair<std::string, Part>> generators;
  std::vector<std::string> words;  ///< of each element, such as `1` and `ab^2`
  std::vector<std::pair<std::string, Element>> relations;
};

[[nodiscard]] Presentation presentation_of(const Monoid& monoid);

}  // namespace grundy::detail::misere
