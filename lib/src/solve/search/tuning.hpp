#pragma once

namespace grundy::detail::search {

/// The aids of a search. None changes an answer, which tests show by turning each off.
struct Tuning {
  bool bounds = true;
  bool ordering = true;
  bool values = true;  ///< of small parts
};

/// A search cannot answer: play seems to have no end, or scores are too large for its table.
struct Unsuitable {};

}  // namespace grundy::detail::search
