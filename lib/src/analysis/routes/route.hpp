#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/aspects.hpp"
#include "analysis/solver.hpp"

namespace grundy::detail {

/// What a route is asked.
struct Query {
  Solver& solver;
  const Position& position;
  Player player = Player::left;  ///< who is to move; for an expected value, whose it is
  // For expected values.
  bool own_turn = true;
  Objective objective = Objective::time;
  unsigned precision = 0;
  /// For counting plays: only those that end so for the first mover.
  std::optional<Result> ending = std::nullopt;

  [[nodiscard]] Key key() const { return Access::key(position); }
  [[nodiscard]] Rules& rules() const { return rules_of(position); }
  [[nodiscard]] const Traits& traits() const { return rules().traits(); }
  [[nodiscard]] bool misere() const { return solver.is_misere(position); }
  [[nodiscard]] Budget& budget() const { return solver.budget(); }
  [[nodiscard]] Workspace& workspace() const { return solver.workspace(position); }
};

/// A method. It gives nothing if it finds that it cannot answer, and then the next route is tried.
template <class Answer>
using Method = std::optional<Answer>(const Query&);

/// One way to answer one kind of question.
template <class Answer>
struct Route {
  std::string_view name;
  Aspects allows;
  bool (*suits)(const Query&);
  Method<Answer>* run;
};

/// The names of all routes, for tests to prefer each in turn.
[[nodiscard]] std::vector<std::string_view> route_names();

/// The most moves that play can last; nothing if it can go on for ever.
using Longest = std::optional<Rational>;
[[nodiscard]] Longest longest_play(const Query& query);

/// How many complete games there are.
[[nodiscard]] Rational count_plays(const Query& query);

}  // namespace grundy::detail
