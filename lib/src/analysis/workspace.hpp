#pragma once

#include <map>
#include <memory>
#include <optional>

#include <grundy/analysis.hpp>

#include "chance/expectation.hpp"
#include "kernels/kernel.hpp"
#include "solve/counting.hpp"
#include "solve/labels.hpp"
#include "solve/loopy_grundy.hpp"
#include "solve/nimber_search.hpp"
#include "solve/outcome_search.hpp"
#include "solve/value_search.hpp"

namespace grundy::detail {

/// The solvers at work on one ruleset, each made when first needed.
class Workspace {
 public:
  Workspace(std::shared_ptr<Rules> rules, Budget& budget, const Settings& settings)
      : rules_(std::move(rules)),
        budget_(budget),
        misere_(settings.misere),
        merges_(!settings.plain && rules_->traits().symmetric),
        kernel_(!settings.database.empty() ? make_database_kernel(*rules_, settings.database, budget)
                : !settings.plain          ? make_kernel(*rules_, budget)
                                           : std::make_unique<Kernel>()) {}

  [[nodiscard]] Kernel& kernel() { return *kernel_; }
  /// Every position as it is.
  [[nodiscard]] Graph& exact_graph() { return made(exact_, *rules_, budget_, false); }
  /// Symmetric positions merged.
  [[nodiscard]] Graph& graph() { return merges_ ? made(merged_, *rules_, budget_, true) : exact_graph(); }

  [[nodiscard]] Labeller& labeller(bool timed) {
    timed |= rules_->traits().finite;
    return made(timed ? timed_labeller_ : labeller_, graph(), misere_, timed);
  }
  [[nodiscard]] NimberSearch& nimbers() {
    return made(nimbers_, *rules_, budget_, NimberSearch::Mode{misere_, false});
  }
  /// Values, if they are being found anyway; otherwise the cheaper search that gives only 0 or 1.
  [[nodiscard]] NimberSearch& outcomes() {
    return nimbers_ ? *nimbers_ : made(outcomes_, *rules_, budget_, NimberSearch::Mode{misere_, true});
  }
  [[nodiscard]] OutcomeSearch& ordered_outcomes() { return made(ordered_outcomes_, *rules_, budget_); }
  [[nodiscard]] ValueSearch& values(Store& store, bool shortcuts) {
    return made(values_, *rules_, store, shortcuts);
  }
  [[nodiscard]] LoopyGrundy& loopy_grundy() { return made(loopy_grundy_, graph()); }
  [[nodiscard]] PlayCounter& play_counter() { return made(play_counter_, exact_graph()); }
  [[nodiscard]] Expectation& expectation(Expectation::Question question) {
    Expectation* times = nullptr;
    if (question.objective == Objective::variance) {
      question.precision = 0;  // Ties in time decide which strategies count, and only exact values show them.
      times = &made(expectations_[{}], graph(), Expectation::Question{});
    }
    return made(expectations_[question], graph(), question, times);
  }

  bool has_cycles = false;  ///< a search has met one, so the graph is used from then on

 private:
  template <class Part, class... Arguments>
  static Part& made(std::unique_ptr<Part>& part, Arguments&&... arguments) {
    if (!part) part = std::make_unique<Part>(std::forward<Arguments>(arguments)...);
    return *part;
  }

  std::shared_ptr<Rules> rules_;
  Budget& budget_;
  bool misere_;
  bool merges_;
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Graph> exact_;
  std::unique_ptr<Graph> merged_;
  std::unique_ptr<Labeller> labeller_;
  std::unique_ptr<Labeller> timed_labeller_;
  std::unique_ptr<NimberSearch> nimbers_;
  std::unique_ptr<NimberSearch> outcomes_;
  std::unique_ptr<OutcomeSearch> ordered_outcomes_;
  std::unique_ptr<ValueSearch> values_;
  std::unique_ptr<LoopyGrundy> loopy_grundy_;
  std::unique_ptr<PlayCounter> play_counter_;
  std::map<Expectation::Question, std::unique_ptr<Expectation>> expectations_;
};

}  // namespace grundy::detail
