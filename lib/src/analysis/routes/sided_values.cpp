// Values that may be loopy.
#include "analysis/loopy.hpp"
#include "analysis/routes/route.hpp"
#include "core/text.hpp"
#include "solve/loopy_values.hpp"
#include "values/loopy/arithmetic.hpp"

namespace grundy::detail {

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

/// The graph of a sum is the product of its summands' graphs, so their values are far cheaper, as a rule.
std::optional<Result> result_by_sided_values(const Query& query) {
  constexpr std::uint64_t most_work = 2'000'000'000;
  const auto verdict = query.budget().attempt(most_work, [&] {
    return loopy::verdict(loopy_forms(query.solver), query.solver.sided_value(query.position), query.player);
  });
  query.budget().check_allowance();
  if (!verdict) return std::nullopt;
  return *verdict == Verdict::win ? Result::win : *verdict == Verdict::loss ? Result::loss : Result::draw;
}

}  // namespace grundy::detail
