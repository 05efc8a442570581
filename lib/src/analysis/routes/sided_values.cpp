// Values that may be loopy.
#include "analysis/loopy.hpp"
#include "analysis/routes/route.hpp"
#include "core/text.hpp"
#include "solve/loopy_values.hpp"
#include "values/loopy/arithmetic.hpp"

namespace grundy::detail {
namespace {

/// The graph of this sum has given an outcome sooner than its values.
struct GraphIsCheaper {};

}  // namespace

Method<Result> result_by_graph;

std::optional<loopy::Sided> sided_value_if_short(const Query& query) {
  const auto* cyclic = query.workspace().parts().find<LoopyValues>();
  if (cyclic != nullptr && cyclic->knows(query.key())) return std::nullopt;
  try {
    return loopy::Sided(query.solver.value(query.position));
  } catch (const Inapplicable&) {  // It has cycles.
    return std::nullopt;
  }
}

std::optional<loopy::Sided> sided_value_of_sum(const Query& query) {
  loopy::Sided total;
  for (const Position& summand : summands_of(query.position))
    total = loopy::sum(loopy_forms(query.solver), total, query.solver.sided_value(summand));
  return total;
}

std::optional<loopy::Sided> sided_value_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  const bool shortcuts = !query.solver.settings().plain;
  return query.workspace()
      .parts()
      .get<LoopyValues>(query.rules(), loopy_forms(query.solver), shortcuts)
      .value(query.key());
}

/// The graph of a sum is the product of its summands' graphs, so their values are far cheaper as a rule, but
/// they can be much dearer. The two take turns with growing allowances until one is done.
std::optional<Result> result_by_sided_values(const Query& query) {
  constexpr std::uint64_t first_allowance = 500'000;
  const auto by_values = [&] {
    const Verdict verdict =
        loopy::verdict(loopy_forms(query.solver), query.solver.sided_value(query.position), query.player);
    return verdict == Verdict::win ? Result::win : verdict == Verdict::loss ? Result::loss : Result::draw;
  };
  Budget& budget = query.budget();
  if (query.workspace().parts().find<GraphIsCheaper>() != nullptr) return std::nullopt;
  for (std::uint64_t allowance = first_allowance;; allowance *= 4) {
    const Attempt<Result> from_values = budget.attempt(allowance, by_values);
    if (from_values) return from_values;
    budget.check_allowance();
    if (!from_values.needs_more_work) break;
    const auto from_graph = budget.attempt(allowance, [&] { return result_by_graph(query).has_value(); });
    if (from_graph) break;
    budget.check_allowance();
    if (!from_graph.needs_more_work) return by_values();
  }
  static_cast<void>(query.workspace().parts().get<GraphIsCheaper>());
  return std::nullopt;
}

}  // namespace grundy::detail
