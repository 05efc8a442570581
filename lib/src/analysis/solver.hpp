#pragma once

#include <map>
#include <memory>
#include <optional>

#include <grundy/analysis.hpp>

#include "chance/expectation.hpp"
#include "kernels/kernel.hpp"
#include "rules/transforms/sum.hpp"
#include "solve/labels.hpp"

namespace grundy::detail {

class Variant;
class Workspace;

/// True if every move just passes the turn, and the game ends only by a player having none.
[[nodiscard]] bool has_plain_moves(const Features& features);

/// A quick lower bound on the positions that can be reached; 0 if the game has none.
[[nodiscard]] std::uint64_t fewest_positions(const Position& position);

/// The work to spend on something that was not asked for outright: in proportion to the work so far.
[[nodiscard]] std::uint64_t spare_work(const Budget& budget);

/// Sends each question down the fastest route that is sound for the game. It takes for granted that the
/// question has a meaning; the table of quantities checks that.
class Solver {
 public:
  explicit Solver(Settings settings);
  ~Solver();
  [[nodiscard]] static Solver& of(Analysis& analysis) { return *analysis.solver_; }

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Budget& budget() { return budget_; }
  [[nodiscard]] Theory& theory();
  [[nodiscard]] Kernel& kernel(const Position& position);
  [[nodiscard]] Graph& exact_graph(const Position& position);

  /// The position under the rules that `Settings::random_turn` or `Settings::follow` make of its own.
  [[nodiscard]] Position adapt(const Position& position);
  /// The features that really occur in what can be reached from `position`, as far as that can be found.
  [[nodiscard]] Features features_in_use(const Position& position);

  [[nodiscard]] Result result(const Position& position, Player mover);
  [[nodiscard]] Outcome outcome(const Position& position);
  /// Nothing for endless play.
  [[nodiscard]] std::optional<Rational> remoteness(const Position& position, Player mover);
  [[nodiscard]] GrundyValue grundy(const Position& position);
  /// Declines a game with cycles.
  [[nodiscard]] ValueId value(const Position& position);
  [[nodiscard]] Rational position_count(const Position& position);
  [[nodiscard]] Rational play_count(const Position& position);
  /// The objective as `hero` sees it; `precision` is as in `Expectation`.
  [[nodiscard]] Estimate estimate(const Position& position, Objective objective, Player hero, bool hero_moves,
                                  unsigned precision);

  /// Refuses at once a search of every position if `fewest_positions` shows that there are too many.
  void foresee_search(const Position& position);

  /// Who may be to move: both players in a partizan game, unless the settings name one.
  [[nodiscard]] std::vector<Player> movers(const Position& position) const;

 private:
  [[nodiscard]] Workspace& workspace(const Position& position);
  [[nodiscard]] GrundyValue grundy_of_summand(const Position& position);
  [[nodiscard]] std::optional<Result> result_by_shortcut(const Position& position, Player mover);
  [[nodiscard]] Result result_by_value(const Position& position, Player mover);
  [[nodiscard]] Result race_value_against_search(const Position& position, Player mover);

  Settings settings_;
  Budget budget_;
  std::unique_ptr<Theory> theory_;
  std::map<const Rules*, std::shared_ptr<Variant>> variants_;
  std::map<const Rules*, std::unique_ptr<Workspace>> workspaces_;
};

}  // namespace grundy::detail
