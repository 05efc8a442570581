#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "kernels/heaps/split_solver.hpp"

namespace grundy::detail {

/// A period that the values in a table prove.
struct ProvedPeriod {
  std::uint64_t period;
  std::uint64_t preperiod;
  std::uint64_t heaps_needed;  ///< the proof reads the heaps below this
};

/// The Grundy values of single heaps, at two bytes each, extended on demand until they prove a period.
class HeapTable {
 public:
  HeapTable(const HeapRule& rule, Budget& budget);

  /// False for rules that leave three heaps or have no bound, where every option has to be looked at.
  [[nodiscard]] static bool is_tuned_for(const HeapRule& rule);

  [[nodiscard]] std::uint64_t value(std::uint64_t heap);
  /// Extends the table until it proves a period, holds `count` heaps, or has used `work`.
  void seek_period(std::uint64_t count, std::uint64_t work);

  [[nodiscard]] const std::optional<ProvedPeriod>& period() const { return period_; }
  [[nodiscard]] std::span<const HeapValue> values() const { return {values_.data(), values_.size()}; }
  /// The period that the first `count` values prove.
  [[nodiscard]] std::optional<ProvedPeriod> period_within(std::size_t count) const;
  /// Nothing for games that never split a heap in two.
  [[nodiscard]] std::optional<std::uint64_t> rare_heaps_within(std::size_t count) const;

 private:
  void extend(std::size_t count);

  const HeapRule& rule_;
  Budget& budget_;
  std::optional<SplitSolver> splitter_;
  Buffer<HeapValue> values_;
  std::size_t examined_ = 0;
  std::optional<ProvedPeriod> period_;
};

}  // namespace grundy::detail
