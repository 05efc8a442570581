#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/solver.hpp"

// Alpha-beta search as textbooks do it by hand: from left to right, with a cut as soon as α ≥ β. It is for
// showing; the values of games come from the solvers.
namespace grundy::detail {

struct SearchTree {
  /// An absent α is −∞, and an absent β is ∞.
  struct Window {
    std::optional<Rational> alpha;
    std::optional<Rational> beta;

    [[nodiscard]] bool is_closed() const { return alpha && beta && *alpha >= *beta; }
    /// `[3, inf]`.
    [[nodiscard]] std::string text() const;
  };
  enum class Bound : std::uint8_t { exact, at_most, at_least };
  struct Node {
    std::vector<std::size_t> children;
    bool maximises = true;
    Rational value;  ///< to MAX: given for a leaf, and for any other what the search returns
    // The rest is filled in by the search.
    bool visited = false;
    Bound bound = Bound::exact;
    Window on_entry = {};
  };

  std::vector<Node> nodes;  ///< the root first

  /// Returns the trace, a line for each step, if `name_of` is given.
  std::string search(Budget& budget, const std::function<std::string(std::size_t)>& name_of = {});
};

/// What a trace calls a position.
[[nodiscard]] std::string name_in_trace(const Position& position);

/// The trace for a minimax game without chance; nothing if its tree has a cycle or is too long to read.
[[nodiscard]] std::optional<std::string> alpha_beta_working(Solver& solver, const Position& position);

}  // namespace grundy::detail
