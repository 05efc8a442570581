#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "core/budget.hpp"

namespace grundy::detail {

template <class Number>
struct SparseEntry {
  std::uint32_t index;
  Number value;
};
/// In order of index, without zeros.
template <class Number>
using SparseVector = std::vector<SparseEntry<Number>>;

/// Gaussian elimination over an exact field, with pivots chosen to keep the rows short.
template <class Field>
class SparseLu {
 public:
  using Row = SparseVector<Field>;

  /// Nothing if the square matrix is singular.
  static std::optional<SparseLu> factor(std::vector<Row> rows, Budget& budget) {
    Elimination elimination(std::move(rows));
    SparseLu lu;
    while (lu.steps_.size() < elimination.rows.size()) {
      const auto pivot = elimination.choose_pivot();
      if (!pivot) return std::nullopt;
      const Step& step = lu.steps_.emplace_back(elimination.eliminate(pivot->first, pivot->second));
      budget.tick((1 + step.upper.size()) * (1 + step.lower.size()));
    }
    return lu;
  }

  /// The x with A x = `right`.
  [[nodiscard]] std::vector<Field> solve(std::vector<Field> right) const {
    for (const Step& step : steps_) {
      if (right[step.row] == Field()) continue;
      for (const auto& [row, multiple] : step.lower) right[row] -= multiple * right[step.row];
    }
    std::vector<Field> x(right.size());
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      for (const auto& [column, value] : step->upper) right[step->row] -= value * x[column];
      x[step->column] = right[step->row] * step->inverse;
    }
    return x;
  }

  /// The y with y A = `right`.
  [[nodiscard]] std::vector<Field> solve_transposed(std::vector<Field> right) const {
    std::vector<Field> y(right.size());
    for (const Step& step : steps_) {
      if (right[step.column] == Field()) continue;
      y[step.row] = right[step.column] * step.inverse;
      for (const auto& [column, value] : step.upper) right[column] -= value * y[step.row];
    }
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      for (const auto& [row, multiple] : step->lower) y[step->row] -= multiple * y[row];
    }
    return y;
  }

 private:
  struct Step {
    std::uint32_t row;
    std::uint32_t column;
    Field inverse;  ///< Of the pivot.
    Row upper;      ///< The rest of the pivot's row.
    Row lower;      ///< The multiple of that row taken from each other one.
  };

  struct Elimination {
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    explicit Elimination(std::vector<Row> matrix)
        : rows(std::move(matrix)), holders(rows.size()), counts(rows.size()), done(rows.size()) {
      for (std::uint32_t row = 0; row < rows.size(); ++row) {
        for (const auto& entry : rows[row]) {
          holders[entry.index].push_back(row);
          ++counts[entry.index];
        }
        if (rows[row].size() == 1) single_rows.push_back(row);
      }
      for (std::uint32_t column = 0; column < rows.size(); ++column) shortest.emplace(counts[column], column);
    }

    typename Row::iterator find(std::uint32_t row, std::uint32_t column) {
      const auto at = std::ranges::lower_bound(rows[row], column, {}, &SparseEntry<Field>::index);
      return at != rows[row].end() && at->index == column ? at : rows[row].end();
    }

    /// A row of one entry if there is one, or else the shortest row of the shortest column.
    std::optional<Pair> choose_pivot() {
      while (!single_rows.empty()) {
        const std::uint32_t row = single_rows.back();
        single_rows.pop_back();
        if (rows[row].size() == 1) return Pair(row, rows[row].front().index);
      }
      while (done[shortest.top().second] || shortest.top().first != counts[shortest.top().second])
        shortest.pop();
      const std::uint32_t column = shortest.top().second;
      std::optional<Pair> best;
      for (const std::uint32_t row : holders[column]) {
        if (find(row, column) == rows[row].end()) continue;
        if (!best || rows[row].size() < rows[best->first].size()) best = Pair(row, column);
      }
      return best;
    }

    Step eliminate(std::uint32_t pivot_row, std::uint32_t column) {
      const auto pivot = find(pivot_row, column);
      Step step{pivot_row, column, Field(1) / pivot->value};
      rows[pivot_row].erase(pivot);
      step.upper.swap(rows[pivot_row]);
      done[column] = true;
      for (const std::uint32_t row : holders[column]) {
        const auto entry = find(row, column);
        if (entry == rows[row].end()) continue;
        step.lower.push_back({row, entry->value * step.inverse});
        rows[row].erase(entry);
        if (!step.upper.empty()) subtract(row, step.lower.back().value, step.upper);
        if (rows[row].size() == 1) single_rows.push_back(row);
      }
      for (const auto& entry : step.upper) shortest.emplace(--counts[entry.index], entry.index);
      return step;
    }

    void subtract(std::uint32_t row, const Field& multiple, const Row& other) {
      merged.clear();
      auto own = rows[row].begin();
      const auto end = rows[row].end();
      for (const auto& [column, value] : other) {
        while (own != end && own->index < column) merged.push_back(std::move(*own++));
        Field result{};
        if (own != end && own->index == column) {
          result = std::move((own++)->value);
        } else {
          holders[column].push_back(row);
          ++counts[column];
        }
        result -= multiple * value;
        if (result == Field()) {
          --counts[column];
        } else {
          merged.push_back({column, std::move(result)});
        }
      }
      merged.insert(merged.end(), own, end);
      rows[row].swap(merged);
    }

    std::vector<Row> rows;
    std::vector<std::vector<std::uint32_t>> holders;  ///< The rows that have, or once had, each column.
    std::vector<std::uint32_t> counts;
    std::vector<bool> done;
    std::vector<std::uint32_t> single_rows;
    std::priority_queue<Pair, std::vector<Pair>, std::greater<>> shortest;  ///< Count and column.
    Row merged;
  };

  std::vector<Step> steps_;
};

}  // namespace grundy::detail
