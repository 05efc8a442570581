#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include <grundy/analysis.hpp>

#include "analysis/workspace.hpp"
#include "chance/expectation.hpp"
#include "rules/transforms/sum.hpp"
#include "solve/labels.hpp"

namespace grundy::detail {

class Variant;
namespace loopy {
struct Sided;
}

/// A quick lower bound on the positions that can be reached; 0 if the game has none.
[[nodiscard]] std::uint64_t fewest_positions(const Position& position);

/// The work to spend on something that was not asked for outright: in proportion to the work so far.
[[nodiscard]] std::uint64_t spare_work(const Budget& budget);

/// The objective that the players pursue, or nothing in a game that is simply won or lost.
[[nodiscard]] std::optional<Objective> objective_of(const Position& position);

[[nodiscard]] constexpr Verdict verdict_of(Result result) {
  return result == Result::win ? Verdict::win : result == Result::loss ? Verdict::loss : Verdict::draw;
}

/// Which routes answered, and which one a test wants tried first.
struct RouteLog {
  std::string preferred;
  std::uint64_t times_taken = 0;  ///< by the preferred one
};

/// Sends each question down the first route that suits it, and keeps what the routes have worked out. It
/// takes for granted that the question has a meaning, which the table of quantities checks, and that the
/// position has been through `adapt`.
class Solver {
 public:
  explicit Solver(Settings settings);
  ~Solver();
  [[nodiscard]] static Solver& of(Analysis& analysis) { return *analysis.solver_; }

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Budget& budget() { return budget_; }
  /// What serves all games, such as stores of values.
  [[nodiscard]] LazyParts& parts() { return parts_; }
  [[nodiscard]] Theory& theory() { return parts_.get<Theory>(budget_); }
  [[nodiscard]] Workspace& workspace(const Position& position);
  [[nodiscard]] Kernel& kernel(const Position& position) { return workspace(position).kernel(); }
  [[nodiscard]] std::size_t workspace_count() const { return workspaces_.size(); }
  [[nodiscard]] RouteLog& route_log() { return route_log_; }

  /// The position under the rules that the settings make of its own. Each public function does this once.
  [[nodiscard]] Position adapt(const Position& position);
  /// The first half of that: what `Settings::impartial` and `Settings::at` make of the position.
  [[nodiscard]] Position before_strategies(const Position& typed);
  /// The features that really occur in what can be reached from `position`, as far as that can be found.
  [[nodiscard]] Features features_in_use(const Position& position);
  [[nodiscard]] bool is_misere(const Position& position) const {
    return detail::is_misere(position, settings_.misere);
  }
  /// Who may be to move: both players in a partizan game, unless the settings name one.
  [[nodiscard]] std::vector<Player> movers(const Position& position) const;
  /// Refuses at once a search of every position if `fewest_positions` shows that there are too many.
  void reject_if_too_large(const Position& position);

  /// Set while more will be asked than who wins, so that a search that spares the graph would be in vain.
  bool expects_to_need_graph = false;

  /// Passes a remark on, unless it has been made before.
  void remark_once(const std::string& message);

  // These follow the tables in routes/table.cpp.
  [[nodiscard]] Result result(const Position& position, Player mover);
  /// Nothing for endless play.
  [[nodiscard]] std::optional<Rational> remoteness(const Position& position, Player mover);
  [[nodiscard]] GrundyValue grundy(const Position& position);
  /// Declines a game with cycles.
  [[nodiscard]] ValueId value(const Position& position);
  [[nodiscard]] loopy::Sided sided_value(const Position& position);
  [[nodiscard]] Rational position_count(const Position& position);
  /// The objective as `player` sees it; `precision` is as in `Expectation`.
  [[nodiscard]] Estimate estimate(const Position& position, Objective objective, Player player, bool own_turn,
                                  unsigned precision);

  /// For these starters: one, or Left and Right.
  [[nodiscard]] Outcome outcome(const Position& position, std::span<const Player> starters);
  [[nodiscard]] Outcome outcome(const Position& position) { return outcome(position, movers(position)); }

 private:
  [[nodiscard]] Position impartial_form(const Position& position);
  [[nodiscard]] bool has_values_given(const Rules& rules) const;
  [[nodiscard]] Position variant_of(const Position& position);
  void forget_orphans();

  Settings settings_;
  Budget budget_;
  RouteLog route_log_;
  std::set<std::string> remarks_;
  LazyParts parts_;
  std::map<const Rules*, std::shared_ptr<Variant>> variants_;
  std::map<const Rules*, std::shared_ptr<Variant>> impartial_variants_;
  std::map<const Rules*, std::shared_ptr<Variant>> valued_variants_;
  std::map<const Rules*, std::unique_ptr<Workspace>> workspaces_;
  std::size_t next_clearance_ = 0;  // a count of workspaces
};

}  // namespace grundy::detail
