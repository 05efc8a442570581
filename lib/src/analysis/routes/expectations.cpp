// Expected times, chances and scores.
#include <map>

#include "analysis/rounding.hpp"
#include "analysis/routes/route.hpp"
#include "chance/win_bounds.hpp"

namespace grundy::detail {
namespace {

class Expectations {
 public:
  explicit Expectations(Graph& graph) : graph_(graph) {}

  Expectation& of(Expectation::Question question) {
    Expectation* times = nullptr;
    if (question.objective == Objective::variance) {
      question.precision = 0;  // Ties in time decide which strategies count, and only exact values show them.
      times = &solvers_.try_emplace({}, graph_, Expectation::Question{}).first->second;
    }
    return solvers_.try_emplace(question, graph_, question, times).first->second;
  }

 private:
  Graph& graph_;
  std::map<Expectation::Question, Expectation> solvers_;
};

}  // namespace

std::optional<Estimate> expectation_by_kernel(const Query& query) {
  std::optional<Estimate> known =
      query.workspace().kernel().estimate(query.key(), query.objective, query.precision);
  // Kernels serve only games without draws, in which one player's gain is the other's loss.
  if (known && !query.own_turn) known->value = (query.objective == Objective::win ? 1 : 0) - known->value;
  return known;
}

/// Without chance, the chance to win is 1 or 0.
std::optional<Estimate> expectation_by_result(const Query& query) {
  if (query.objective != Objective::win) return std::nullopt;
  const Result result =
      query.solver.result(query.position, query.own_turn ? query.player : opponent(query.player));
  return Estimate{result == (query.own_turn ? Result::win : Result::loss) ? 1 : 0};
}

std::optional<Estimate> expectation_by_iteration(const Query& query) {
  constexpr unsigned most_digits = 11;
  constexpr std::size_t fewest_nodes = 5000;  // A smaller game gets closer bounds as quickly.
  if (query.objective != Objective::win || query.precision == 0 ||
      query.precision > precision_for(most_digits))
    return std::nullopt;
  Workspace& space = query.workspace();
  std::optional<Estimate> bounds = space.parts()
                                       .get<WinBounds>(space.graph(), query.misere())
                                       .estimate(query.key(), query.player, query.own_turn);
  return space.graph().size() < fewest_nodes ? std::nullopt : std::move(bounds);
}

std::optional<Estimate> expectation_by_graph(const Query& query) {
  Workspace& space = query.workspace();
  const Player player = query.traits().features.partizan ? query.player : Player::left;
  return space.parts()
      .get<Expectations>(space.graph())
      .of({query.objective, player, query.precision, query.misere()})
      .estimate(query.key(), query.own_turn);
}

}  // namespace grundy::detail
