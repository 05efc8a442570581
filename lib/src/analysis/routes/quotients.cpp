// Misère play of sums, by a quotient where one turns up sooner than a search ends.
#include "analysis/routes/quotients.hpp"

#include <algorithm>

#include "core/columns.hpp"
#include "core/text.hpp"
#include "kernels/heaps/misere_sums.hpp"
#include "rules/choices.hpp"

namespace grundy::detail {

Method<Result> result_by_nimber_search, result_by_graph;
Method<GrundyValue> grundy_by_search;

namespace {

constexpr std::size_t most_elements_in_route = 2000;

/// The quotient for the positions of one workspace. Grundy values need nim-heaps in it, which may spoil it,
/// so each kind of answer has its own.
template <class Answer>
struct RouteQuotient {
  explicit RouteQuotient(Budget& budget) : sums(budget, most_elements_in_route) {}

  MisereSums sums;
  bool has_answered = false;
  bool is_out_of_reach = false;
};

template <class Answer>
RouteQuotient<Answer>& quotient_for(const Query& query) {
  return query.workspace().parts().get<RouteQuotient<Answer>>(query.budget());
}

bool has_quotient_answered(Solver& solver, const Position& position) {
  const auto* quotient = solver.workspace(position).parts().find<RouteQuotient<Result>>();
  return quotient != nullptr && quotient->has_answered;
}

/// The search and the quotient both remember their work, so they take turns with growing allowances. The
/// search starts, and so small questions never see the quotient. The later routes take over if it is out of
/// reach.
template <class Answer>
std::optional<Answer> race_quotient(const Query& query, Method<Answer>* by_search,
                                    Method<Answer>* by_quotient) {
  constexpr std::uint64_t first_allowance = 100'000;
  constexpr std::uint64_t last_allowance = 30'000'000;
  Budget& budget = query.budget();
  auto& quotient = quotient_for<Answer>(query);
  const auto try_with = [&](std::uint64_t allowance, Method<Answer>* method) {
    auto attempt = budget.attempt(allowance, [&] { return method(query); });
    if (!attempt) budget.check_allowance();
    return attempt;
  };
  if (quotient.has_answered || has_quotient_answered(query.solver, query.position)) {
    if (auto answer = try_with(first_allowance, by_quotient).value_or(std::nullopt)) return answer;
  }
  for (std::uint64_t allowance = first_allowance; !quotient.is_out_of_reach; allowance *= 2) {
    if (const auto searched = try_with(allowance, by_search)) return *searched;
    const auto multiplied = try_with(allowance, by_quotient);
    if (multiplied) return *multiplied;
    quotient.is_out_of_reach = !multiplied.needs_more_work || allowance > last_allowance;
  }
  return std::nullopt;
}

/// The quotient, if it can be made to cover the position.
template <class Answer>
MisereSums* covering_quotient(const Query& query) {
  auto& quotient = quotient_for<Answer>(query);
  try {
    if (!quotient.sums.cover(query.position)) return nullptr;
  } catch (const Inapplicable&) {  // It has cycles.
    quotient.is_out_of_reach = true;
    return nullptr;
  }
  quotient.has_answered = true;
  return &quotient.sums;
}

std::string multiplied_out(Solver& solver, MisereSums& sums, const Position& position) {
  const misere::Monoid& monoid = sums.monoid();
  const misere::Presentation presentation = presentation_of(monoid);
  std::vector<std::string> p_elements;
  for (std::size_t x = 0; x < monoid.order(); ++x) {
    if (monoid.is_p[x]) p_elements.push_back(presentation.words[x]);
  }
  std::vector<Row> rows{{"part", "element", "product so far"}};
  misere::Element product = 0;
  for (const auto& [part, element] : sums.factors_of(position)) {
    product = monoid.times(product, element);
    rows.push_back({(is_sum(position) ? part.game() + " " : "") + part.text(), presentation.words[element],
                    presentation.words[product]});
  }
  std::string text = fmt::format(
      "In misère play the parts of a sum multiply in a quotient, which here has {}:\n{}The P-elements are "
      "{}.\n",
      counted(monoid.order(), "element"), in_columns(rows, "  "),
      p_elements.empty() ? "none" : joined(p_elements, ", "));
  if (monoid.is_p[product])
    return text + fmt::format("The product {} is one of them, so the player to move loses.\n",
                              presentation.words[product]);
  text += fmt::format("The product {} is not one of them, so the player to move wins.\n",
                      presentation.words[product]);
  std::vector<Position> options = sums.some_winning_options(position);
  if (options.empty()) {
    for (const Move& move : list_choices(solver.budget(), position, Player::left).moves)
      options.push_back(move.results.front().to);
  }
  const auto winner = std::ranges::find_if(
      options, [&](const Position& option) { return monoid.is_p[sums.element_of(option)]; });
  if (winner == options.end()) return text;
  return text + fmt::format("Moving to {} makes the product {}.\n", winner->text(),
                            presentation.words[sums.element_of(*winner)]);
}

}  // namespace

bool may_have_quotient(const Query& query) {
  // One board that threads can search has too many different parts for a quotient.
  const bool has_parts =
      is_sum(query.position) || (query.traits().splits_exactly && !query.traits().concurrent);
  return query.misere() && !query.solver.settings().plain && query.traits().features == Features{} &&
         has_parts;
}

std::optional<Result> result_by_quotient(const Query& query) {
  MisereSums* sums = covering_quotient<Result>(query);
  if (sums == nullptr) return std::nullopt;
  return sums->monoid().is_p[sums->element_of(query.position)] ? Result::loss : Result::win;
}

std::optional<GrundyValue> grundy_by_quotient(const Query& query) {
  MisereSums* sums = covering_quotient<GrundyValue>(query);
  const std::optional<std::uint64_t> size =
      sums == nullptr ? std::nullopt : sums->misere_grundy(query.position);
  return size ? std::optional(GrundyValue{size}) : std::nullopt;
}

std::optional<Result> result_by_quotient_race(const Query& query) {
  return race_quotient(query, query.traits().short_game ? result_by_nimber_search : result_by_graph,
                       result_by_quotient);
}

std::optional<GrundyValue> grundy_by_quotient_race(const Query& query) {
  return race_quotient(query, grundy_by_search, grundy_by_quotient);
}

bool is_only_for_quotient(Solver& solver, const Position& position) {
  constexpr std::uint64_t most_counters_searched = 48;
  if (!may_have_quotient({solver, position}) || has_at_most_counters(position, most_counters_searched))
    return false;
  static_cast<void>(solver.result(position, Player::left));
  return has_quotient_answered(solver, position);
}

std::vector<Move> winning_moves_by_quotient(Solver& solver, const Position& position) {
  std::vector<Move> moves;
  MisereSums* sums =
      has_quotient_answered(solver, position) ? covering_quotient<Result>({solver, position}) : nullptr;
  if (sums == nullptr) return moves;
  for (const Position& option : sums->some_winning_options(position))
    moves.push_back({.results = {{option}}});
  return moves;
}

std::string explain_by_quotient(Solver& solver, const Position& position) {
  if (!may_have_quotient({solver, position})) return {};
  const bool was_needed = has_quotient_answered(solver, position);
  Budget& budget = solver.budget();
  const auto explain = [&](bool whole_game) {
    // A quotient of its own, made as `find_quotient` makes it, has the same names for the elements.
    MisereSums sums(budget, most_elements_in_route);
    const Position first = summands_of(position).front();
    if (whole_game) {
      const HeapRule* rule = heap_rule_of(rules_of(first));
      const std::optional<Key> start = rules_of(first).start();
      if (rule != nullptr ? !sums.cover(*rule, UINT64_MAX) : !start || !sums.cover(sibling(first, *start)))
        return std::string();
    }
    const bool is_worth_showing =
        sums.cover(position) && (was_needed || sums.factors_of(position).size() > 1);
    return is_worth_showing ? multiplied_out(solver, sums, position) : std::string();
  };
  try {
    constexpr std::uint64_t little_work = 300'000;
    const std::string text = budget.attempt(little_work, [&] { return explain(true); }).value_or("");
    return text.empty() ? budget.attempt(spare_work(budget), [&] { return explain(false); }).value_or("")
                        : text;
  } catch (const Inapplicable&) {  // It has cycles.
    return {};
  }
}

}  // namespace grundy::detail
