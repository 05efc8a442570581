#pragma once

#include <functional>

#include "core/budget.hpp"
#include "strategic/dictionary.hpp"

// The simplex method and its reverse, on the feasible dictionary of a bounded polytope. The lexicographic
// rule breaks ties, as if the polytope had been perturbed into a simple one.
namespace grundy::detail {

/// Pivots until no column improves the objective.
void pivot_to_optimum(Dictionary& dictionary, Budget& budget);

/// Visits a dictionary of every vertex, by Avis and Fukuda's reverse search; a degenerate vertex may come
/// several times. The objective of `root` is ignored.
void each_vertex(Dictionary root, Budget& budget, const std::function<void(const Dictionary&)>& visit);

}  // namespace grundy::detail
