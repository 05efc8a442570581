// Who wins, and in how many moves.
#include "analysis/routes/route.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

// A workspace holds one solver of each type.
struct TimedLabeller : Labeller {
  TimedLabeller(Graph& graph, bool misere) : Labeller(graph, misere, true) {}
};

Label label_of(const Query& query, bool timed) {
  Workspace& space = query.workspace();
  Labeller& labeller = timed || query.traits().finite
                           ? space.parts().get<TimedLabeller>(space.graph(), query.misere())
                           : space.parts().get<Labeller>(space.graph(), query.misere(), false);
  return labeller.label(query.key(), query.player);
}

Result result_of_heap(std::uint64_t size) { return size == 0 ? Result::loss : Result::win; }

Result compare_with_zero(const Query& query) {
  Solver& solver = query.solver;
  if (!query.traits().features.partizan) {
    const Outcome outcome = solver.grundy(query.position).outcome();
    return outcome == Outcome::next       ? Result::win
           : outcome == Outcome::previous ? Result::loss
                                          : Result::draw;
  }
  // Comparing one summand with minus the others spares the largest addition.
  std::vector<Position> summands = summands_of(query.position);
  Store& store = solver.theory().store;
  const ValueId last = solver.value(summands.back());
  summands.pop_back();
  ValueId others = Store::zero;
  for (const Position& summand : summands) others = store.add(others, solver.value(summand));
  return store.no_better(query.player, last, store.negate(others)) ? Result::loss : Result::win;
}

}  // namespace

std::optional<Result> result_by_kernel(const Query& query) {
  Kernel& kernel = query.workspace().kernel();
  if (const auto wins = kernel.winning_options(query.key(), query.misere()))
    return result_of_heap(wins->size());
  const auto size = kernel.grundy(query.key(), query.misere());
  return size ? std::optional(result_of_heap(*size)) : std::nullopt;
}

std::optional<Result> result_by_values(const Query& query) {
  try {
    return compare_with_zero(query);
  } catch (const Inapplicable&) {  // A partizan part has cycles.
    return std::nullopt;
  } catch (const LimitError& error) {  // An endless summand has no value, yet the sum may have a short win.
    if (query.traits().finite || error.cause() != LimitError::Cause::size) throw;
    return std::nullopt;
  }
}

std::optional<Result> result_by_graph(const Query& query) { return label_of(query, false).result; }

std::optional<std::optional<Rational>> remoteness_by_kernel(const Query& query) {
  std::optional<Rational> moves = query.workspace().kernel().remoteness(query.key());
  if (!moves) return std::nullopt;
  return std::make_optional(std::move(moves));
}

std::optional<std::optional<Rational>> remoteness_by_graph(const Query& query) {
  query.solver.reject_if_too_large(query.position);
  const std::uint32_t moves = label_of(query, true).remoteness;
  return std::make_optional(moves == Label::endless ? std::nullopt : std::optional<Rational>(moves));
}

}  // namespace grundy::detail
