#pragma once

#include <functional>
#include <set>

#include <grundy/sweep.hpp>

#include "sweep/measure.hpp"

namespace grundy::detail {

/// The points of a sweep that a `Selection` keeps.
class PointFilter {
 public:
  PointFilter(const Sweep& sweep, const Selection& selection);

  [[nodiscard]] bool keeps(const Sweep::Point& point, const Scope& scope);
  /// Remarks on the settings that neither these tests nor `other` have a use for.
  void remark_on_idle_settings(Solver& solver, const Expression* other, bool rounds) const;

 private:
  std::optional<Expression> where_;
  std::optional<Expression> first_;
  std::optional<Expression> records_;
  std::set<std::string> seen_;
  std::optional<Rational> record_;
};

/// A term whose value is worked out only if it is wanted.
struct PendingTerm {
  const Sweep::Point* point;
  std::optional<Datum> key;
  std::int64_t index;
  bool is_counted;  ///< the index only counts terms, from 1
  const std::function<Datum()>& value;
};

/// Hands over terms until `visit` gives false.
void walk_terms(Solver& solver, const Sweep& sweep, Measure& measure, const Selection& selection,
                const std::function<bool(const PendingTerm&)>& visit);

}  // namespace grundy::detail
