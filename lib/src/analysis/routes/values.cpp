// Grundy values and canonical forms.
#include "analysis/routes/route.hpp"
#include "core/text.hpp"
#include "solve/counting.hpp"
#include "solve/loopy_grundy.hpp"
#include "solve/nimber_search.hpp"
#include "solve/value_search.hpp"

namespace grundy::detail {
namespace {

/// A search has met a cycle, so the graph is used from then on.
struct HasCycles {};

}  // namespace

std::optional<GrundyValue> grundy_of_sum(const Query& query) {
  GrundyValue sum{.finite = 0};
  for (const Position& summand : summands_of(query.position)) sum = sum + query.solver.grundy(summand);
  return sum;
}

std::optional<GrundyValue> grundy_by_kernel(const Query& query) {
  const auto value = query.workspace().kernel().grundy(query.key(), query.misere());
  return value ? std::optional(GrundyValue{value}) : std::nullopt;
}

std::optional<GrundyValue> grundy_by_search(const Query& query) {
  Workspace& space = query.workspace();
  if (space.parts().find<HasCycles>() != nullptr) return std::nullopt;
  query.solver.reject_if_too_large(query.position);
  auto& search = space.parts().get<NimberSearch>(query.rules(), query.budget(), query.misere());
  if (const auto value = search.value(query.key())) return GrundyValue{value};
  if (query.misere()) {
    decline("a misère Grundy value needs a game without cycles, but this one has {}",
            describe_cycle(space.graph(), query.key()));
  }
  static_cast<void>(space.parts().get<HasCycles>());
  return std::nullopt;
}

std::optional<GrundyValue> grundy_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  Workspace& space = query.workspace();
  return space.parts().get<LoopyGrundy>(space.graph()).value(query.key());
}

std::optional<ValueId> value_of_sum(const Query& query) {
  ValueId sum = Store::zero;
  for (const Position& summand : summands_of(query.position))
    sum = query.solver.theory().store.add(sum, query.solver.value(summand));
  return sum;
}

std::optional<ValueId> value_by_kernel(const Query& query) {
  return query.workspace().kernel().value(query.key(), query.solver.theory());
}

std::optional<ValueId> value_by_grundy(const Query& query) {
  const auto size = query.solver.grundy(query.position).finite;
  return size ? std::optional(query.solver.theory().store.nimber(*size)) : std::nullopt;
}

std::optional<ValueId> value_by_search(const Query& query) {
  const bool shortcuts = !query.solver.settings().plain;
  return query.workspace()
      .parts()
      .get<ValueSearch>(query.rules(), query.solver.theory().store, shortcuts)
      .value(query.key());
}

}  // namespace grundy::detail
