// The routes to each kind of answer, fastest first.
#include <algorithm>
#include <array>

#include "analysis/routes/quotients.hpp"
#include "analysis/routes/route.hpp"
#include "analysis/routes/searches.hpp"
#include "core/text.hpp"
#include "rules/chances.hpp"
#include "values/loopy/forms.hpp"

namespace grundy::detail {

// Each method is in the file for its kind of question, or in one of its own.
Method<Result> result_by_kernel, result_by_values, result_by_nimber_search, result_by_graph;
Method<Result> result_by_small_graph, result_by_speculative_search;
Method<Result> result_by_quotient_race, result_by_quotient;
Method<GrundyValue> grundy_by_quotient_race, grundy_by_quotient;
Method<std::optional<Rational>> remoteness_by_kernel, remoteness_by_graph;
Method<GrundyValue> grundy_of_sum, grundy_by_kernel, grundy_by_search, grundy_by_graph;
Method<ValueId> value_of_sum, value_by_kernel, value_by_grundy, value_by_search;
Method<loopy::Sided> sided_value_if_short, sided_value_of_sum, sided_value_by_graph;
Method<Result> result_by_sided_values;
Method<Rational> positions_of_sum, positions_by_kernel, positions_by_graph;
Method<Rational> plays_without_draws, plays_of_sum, plays_by_graph;
Method<Longest> longest_of_sum, longest_by_parts, longest_by_graph;
Method<Estimate> expectation_by_kernel, expectation_by_result, expectation_by_iteration, expectation_by_graph;

namespace {

bool always(const Query& /*query*/) { return true; }
/// `Settings::plain` rules out every short cut.
bool is_tuned(const Query& query) { return !query.solver.settings().plain; }
bool is_tuned_sum(const Query& query) { return is_tuned(query) && is_sum(query.position); }
bool is_short(const Query& query) { return is_tuned(query) && query.traits().short_game; }
bool is_impartial(const Query& query) { return is_tuned(query) && !query.traits().features.partizan; }

bool has_true_parts(const Query& query) { return is_short(query) && query.traits().splits_exactly; }

bool has_values(const Query& query) {
  return is_tuned_sum(query) || (is_tuned(query) && query.traits().splits) ||
         (is_short(query) && query.traits().features.partizan);
}
bool is_finite_partizan_sum(const Query& query) {
  return is_tuned_sum(query) && query.traits().finite && query.traits().features.partizan;
}
/// Nothing is known of its cycles or its size, as with a rules file.
bool may_do_without_graph(const Query& query) {
  return is_tuned(query) && !query.traits().finite && !query.traits().splits && !is_sum(query.position);
}
/// Misère values have no other route.
bool needs_no_graph(const Query& query) { return query.misere() || is_tuned(query); }

// A rules file may have verbs that it never uses, so the routes to values allow whatever the quantity let
// pass.
constexpr Aspects any_turns = aspect::turn_model;
constexpr Aspects no_misere = aspect::turn_model & ~aspect::misere;
constexpr Aspects for_points = aspect::partizan | aspect::scores | aspect::endings | aspect::extra_turns;

// The first row that allows the question, suits it and gives an answer is taken.
constexpr auto result_routes = std::to_array<Route<Result>>({
    {"result by kernel", aspect::plain_moves, is_tuned, result_by_kernel},
    {"result by race", aspect::normal_play, suits_race, result_by_race},
    {"result by race of turns", aspect::won_or_lost, suits_turn_race, result_by_turn_race},
    {"result by values", aspect::normal_play, has_values, result_by_values},
    {"result by sided values", aspect::normal_play, is_finite_partizan_sum, result_by_sided_values},
    {"result by quotient race", aspect::impartial_play, may_have_quotient, result_by_quotient_race},
    {"result by nimber search", aspect::impartial_play, is_short, result_by_nimber_search},
    {"result by small graph", aspect::impartial_play, may_do_without_graph, result_by_small_graph},
    {"result by speculative search", aspect::impartial_play, may_do_without_graph,
     result_by_speculative_search},
    {"result by graph", any_turns, always, result_by_graph},
    // The rest run in the races.
    {"result by board search", aspect::normal_play, suits_board_search, result_by_board_search},
    {"result by sum search", aspect::normal_play, suits_sum_search, result_by_sum_search},
    {"result by couple search", aspect::normal_play, suits_couple_search, result_by_couple_search},
    {"result by turn search", aspect::won_or_lost, may_search, result_by_turn_search},
    {"result by quotient", aspect::impartial_play, may_have_quotient, result_by_quotient},
});
constexpr auto remoteness_routes = std::to_array<Route<std::optional<Rational>>>({
    {"remoteness by kernel", no_misere, is_tuned, remoteness_by_kernel},
    {"remoteness by graph", any_turns, always, remoteness_by_graph},
});
constexpr auto grundy_routes = std::to_array<Route<GrundyValue>>({
    {"grundy of a sum", no_misere, is_tuned_sum, grundy_of_sum},
    {"grundy by kernel", any_turns, is_tuned, grundy_by_kernel},
    {"grundy by quotient race", aspect::impartial_play, may_have_quotient, grundy_by_quotient_race},
    {"grundy by race", aspect::normal_play, suits_grundy_race, grundy_by_race},
    {"grundy by search", any_turns, needs_no_graph, grundy_by_search},
    {"grundy by graph", no_misere, always, grundy_by_graph},
    // The rest run in the races.
    {"grundy by couple search", aspect::normal_play, suits_couple_search, grundy_by_couple_search},
    {"grundy by quotient", aspect::impartial_play, may_have_quotient, grundy_by_quotient},
});
constexpr auto value_routes = std::to_array<Route<ValueId>>({
    {"value of a sum", no_misere, is_tuned_sum, value_of_sum},
    {"value by kernel", no_misere, is_tuned, value_by_kernel},
    {"value by grundy", no_misere, is_impartial, value_by_grundy},
    {"value by search", no_misere, always, value_by_search},
});
constexpr auto sided_value_routes = std::to_array<Route<loopy::Sided>>({
    {"value by the short routes", no_misere, always, sided_value_if_short},
    {"value of a loopy sum", no_misere, is_tuned_sum, sided_value_of_sum},
    {"value by loopy graph", no_misere, always, sided_value_by_graph},
});
constexpr auto position_routes = std::to_array<Route<Rational>>({
    {"positions of a sum", any_turns, is_tuned, positions_of_sum},
    {"positions by kernel", any_turns, is_tuned, positions_by_kernel},
    {"positions by graph", aspect::turn_model_in_letters, always, positions_by_graph},
});
constexpr auto play_routes = std::to_array<Route<Rational>>({
    {"plays without draws", aspect::plain_moves, is_short, plays_without_draws},
    {"plays of a sum", aspect::impartial_play, is_tuned, plays_of_sum},
    {"plays by graph", aspect::turn_model_in_letters, always, plays_by_graph},
});
constexpr auto longest_routes = std::to_array<Route<Longest>>({
    {"longest of a sum", aspect::impartial_play, is_tuned_sum, longest_of_sum},
    {"longest by parts", aspect::misere, has_true_parts, longest_by_parts},
    {"longest by graph", aspect::turn_model_in_letters, always, longest_by_graph},
});
constexpr auto expectation_routes = std::to_array<Route<Estimate>>({
    {"expectation by kernel", no_misere, is_tuned, expectation_by_kernel},
    {"expectation by result", aspect::won_or_lost, is_tuned, expectation_by_result},
    {"expectation by iteration", any_turns, is_tuned, expectation_by_iteration},
    {"expectation by race", for_points, suits_score_search, expectation_by_race},
    {"expectation by graph", any_turns, always, expectation_by_graph},
    {"expectation by search", for_points, suits_score_search, expectation_by_search},  // runs in the race
});

template <class Answer, std::size_t count>
Answer follow(const std::array<Route<Answer>, count>& routes, const Query& query) {
  const Aspects aspects = aspects_of(query.position, query.traits().features, query.solver.settings());
  const auto take = [&](const Route<Answer>& route) {
    return (aspects & ~route.allows) == 0 && route.suits(query) ? route.run(query) : std::nullopt;
  };
  if (RouteLog& log = query.solver.route_log(); !log.preferred.empty()) {
    const auto preferred = std::ranges::find(routes, log.preferred, &Route<Answer>::name);
    if (std::optional<Answer> answer = preferred == routes.end() ? std::nullopt : take(*preferred)) {
      ++log.times_taken;
      return *std::move(answer);
    }
  }
  for (const Route<Answer>& route : routes) {
    if (std::optional<Answer> answer = take(route)) return *std::move(answer);
  }
  if ((aspects & aspect::letters) != 0) ask_for_values(query.position.game(), query.traits().letters);
  decline("no method is sound for this question about {}", query.position.game());
}

}  // namespace

std::vector<std::string_view> route_names() {
  std::vector<std::string_view> names;
  const auto add = [&](const auto& routes) {
    for (const auto& route : routes) names.push_back(route.name);
  };
  std::apply([&](const auto&... tables) { (add(tables), ...); },
             std::tie(result_routes, remoteness_routes, grundy_routes, value_routes, sided_value_routes,
                      position_routes, play_routes, longest_routes, expectation_routes));
  return names;
}

Result Solver::result(const Position& position, Player mover) {
  return follow(result_routes, {*this, position, mover});
}

std::optional<Rational> Solver::remoteness(const Position& position, Player mover) {
  return follow(remoteness_routes, {*this, position, mover});
}

GrundyValue Solver::grundy(const Position& position) { return follow(grundy_routes, {*this, position}); }

ValueId Solver::value(const Position& position) { return follow(value_routes, {*this, position}); }

loopy::Sided Solver::sided_value(const Position& position) {
  return follow(sided_value_routes, {*this, position});
}

Rational Solver::position_count(const Position& position) {
  return follow(position_routes, {*this, position});
}

Rational count_plays(const Query& query) { return follow(play_routes, query); }

Longest longest_play(const Query& query) { return follow(longest_routes, query); }

Estimate Solver::estimate(const Position& position, Objective objective, Player player, bool own_turn,
                          unsigned precision) {
  Estimate found = follow(expectation_routes, {*this, position, player, own_turn, objective, precision});
  if (const std::int64_t parts = rules_of(position).traits().parts_per_point;
      parts != 1 && objective == Objective::score) {
    found.value /= parts;
    found.error /= parts;
  }
  return found;
}

}  // namespace grundy::detail
