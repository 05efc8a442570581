// Who wins, and in how many moves.
#include "analysis/routes/route.hpp"
#include "core/text.hpp"
#include "solve/outcome_search.hpp"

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

Result search_for_win(const Query& query) {
  auto& search = query.workspace().parts().get<OutcomeSearch>(query.rules(), query.budget());
  return search.mover_wins(query.key(), query.player) ? Result::win : Result::loss;
}

}  // namespace

std::optional<Result> result_by_kernel(const Query& query) {
  Kernel& kernel = query.workspace().kernel();
  if (const auto wins = kernel.winning_options(query.key(), query.misere()))
    return result_of_heap(wins->size());
  const auto size = kernel.grundy(query.key(), query.misere());
  return size ? std::optional(result_of_heap(*size)) : std::nullopt;
}

std::optional<Result> result_by_search(const Query& query) { return search_for_win(query); }

/// Values win where a position falls apart, and stopping at the first winning move wins where it does not.
/// Both remember their work, so they take turns with growing allowances until one is done.
std::optional<Result> result_by_race(const Query& query) {
  constexpr std::uint64_t first_allowance = 200'000;
  constexpr std::uint64_t last_allowance = std::uint64_t{1} << 40U;
  Budget& budget = query.budget();
  for (std::uint64_t allowance = first_allowance; allowance < last_allowance; allowance *= 2) {
    const Attempt<Result> by_values = budget.attempt(allowance, [&] { return compare_with_zero(query); });
    if (by_values) return by_values;
    budget.check_allowance();
    if (!by_values.needs_more_work) break;
    const Attempt<Result> by_search = budget.attempt(2 * allowance, [&] { return search_for_win(query); });
    if (by_search) return by_search;
    budget.check_allowance();
    if (!by_search.needs_more_work) return compare_with_zero(query);
  }
  return search_for_win(query);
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
