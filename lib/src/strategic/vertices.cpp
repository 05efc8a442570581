#include "strategic/vertices.hpp"

#include <deque>

namespace grundy::detail {
namespace {

/// The ratio test, when each basic variable of a first dictionary is perturbed far less than the one before.
class LexicographicRule {
 public:
  explicit LexicographicRule(const Dictionary& first) {
    for (std::size_t row = 1; row < first.rows(); ++row) perturbed_.push_back(first.basic(row));
  }

  /// As the polytope is bounded, there is one.
  [[nodiscard]] std::size_t leaving_row(const Dictionary& dictionary, std::size_t column) const {
    std::size_t best = 0;
    for (std::size_t row = 1; row < dictionary.rows(); ++row) {
      if (dictionary.sign(row, column) <= 0) continue;
      const int order = best == 0 ? -1 : dictionary.minor_sign(row, best, 0, column);
      if (order < 0 || (order == 0 && wins_tie(dictionary, row, best, column))) best = row;
    }
    return best;
  }

 private:
  [[nodiscard]] bool wins_tie(const Dictionary& dictionary, std::size_t row, std::size_t rival,
                              std::size_t column) const {
    for (const std::size_t variable : perturbed_) {
      if (dictionary.basic(row) == variable) return false;
      if (dictionary.basic(rival) == variable) return true;
      for (std::size_t place = 1; place < dictionary.columns(); ++place) {
        if (dictionary.cobasic(place) != variable) continue;
        if (const int order = dictionary.minor_sign(row, rival, place, column); order != 0) return order < 0;
      }
    }
    return false;
  }

  std::vector<std::size_t> perturbed_;
};

/// Whether, after this pivot, the least improving variable is the one that left, so that Bland's rule
/// returns.
bool is_reverse_pivot(const Dictionary& dictionary, std::size_t row, std::size_t column) {
  for (std::size_t other = 1; other < dictionary.columns(); ++other) {
    if (other != column && dictionary.cobasic(other) < dictionary.basic(row) &&
        dictionary.minor_sign(0, row, other, column) < 0)
      return false;
  }
  return true;
}

std::uint64_t work_of_pivot(const Dictionary& dictionary) {
  constexpr std::uint64_t big_factor = 16;
  return (4 + dictionary.rows() * dictionary.columns() / 4) * (dictionary.is_in_words() ? 1 : big_factor);
}

}  // namespace

void pivot_to_optimum(Dictionary& dictionary, Budget& budget) {
  const LexicographicRule rule(dictionary);
  Dictionary next;
  for (std::size_t column = 1; column < dictionary.columns(); ++column) {
    if (dictionary.sign(0, column) >= 0) continue;
    budget.tick(work_of_pivot(dictionary));
    next.assign_pivoted(dictionary, rule.leaving_row(dictionary, column), column);
    std::swap(dictionary, next);
    column = 0;
  }
}

void each_vertex(Dictionary root, Budget& budget, const std::function<void(const Dictionary&)>& visit) {
  struct Level {
    Dictionary dictionary;
    std::size_t column = 0;  // the last that was tried
  };
  root.minimise_cobasis();
  const LexicographicRule rule(root);
  visit(root);
  std::deque<Level> path{{std::move(root)}};
  for (std::size_t depth = 1; depth > 0;) {
    const Dictionary& parent = path[depth - 1].dictionary;
    std::size_t& column = path[depth - 1].column;
    std::size_t row = 0;
    while (row == 0 && ++column < parent.columns()) {
      if (parent.sign(0, column) <= 0) continue;
      row = rule.leaving_row(parent, column);
      if (!is_reverse_pivot(parent, row, column)) row = 0;
    }
    if (row == 0) {
      --depth;
      continue;
    }
    if (depth == path.size()) path.emplace_back();
    Level& child = path[depth++];
    budget.tick(work_of_pivot(parent));
    child.dictionary.assign_pivoted(parent, row, column);
    child.column = 0;
    visit(child.dictionary);
  }
}

}  // namespace grundy::detail
