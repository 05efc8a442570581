#pragma once

#include <array>
#include <optional>
#include <vector>

#include "numbers/linear_program.hpp"
#include "strategic/extensive/pruning.hpp"
#include "strategic/extensive/sequences.hpp"

namespace grundy::detail::extensive {

/// The sequence form (Romanovskii; Koller, Megiddo and von Stengel) of a tree for one or two players. It is a
/// `Solution` if their payoffs have a constant sum. Every optimum is checked by exact best replies.
class SequenceForm : public Solution {
 public:
  /// The tree must outlive this. One with `large` nodes or more is pruned first, which is faster, but leaves
  /// strategies that punish fewer mistakes.
  SequenceForm(const ExtensiveForm& tree, Budget& budget, std::size_t large = 20'000);

  /// What a player can be sure of.
  [[nodiscard]] Rational safety(Id player);
  /// What a player gets by `behaviour` if the other plays to make that least.
  [[nodiscard]] Rational worst_case(Id player, const Behaviour& behaviour) const;

  [[nodiscard]] Payoffs payoffs() override;
  [[nodiscard]] Mix mix_at(Id set) override;
  [[nodiscard]] std::vector<Rational> move_values(Id set) override;
  [[nodiscard]] bool matters(Id set) override;

 private:
  /// A realisation plan: the chance that a player makes all the moves of each sequence, if allowed to.
  using Plan = std::vector<Rational>;
  enum class Aim : std::uint8_t { most, least };
  /// Of the sequences that pruning leaves.
  struct Numbering {
    std::vector<Id> numbers;  ///< by sequence; none for one that is pruned
    Id count = 0;
  };
  struct Replies {
    std::vector<Rational> values;  ///< by sequence, weighted by `reach`
    std::vector<Rational> reach;   ///< by set: the chance that the opponent and the deal lead there
  };

  [[nodiscard]] Id sequence_at(Id node, Id player) const;
  [[nodiscard]] Id sequence_count(Id player) const;
  [[nodiscard]] const std::vector<Id>& sets_of(Id player) const;
  /// Calls `visit(node, payoff)` for all that is paid on reaching a node.
  template <class Visit>
  void each_payment(Id payee, const Visit& visit) const;
  [[nodiscard]] std::vector<Rational> payments_against(Id player, const Plan& other, Id payee) const;
  /// For each sequence of `player`, what `payee` gets from there on if `player` goes on as well as can be.
  [[nodiscard]] std::vector<Rational> best_reply(Id player, const Plan& other, Id payee, Aim aim) const;
  [[nodiscard]] Plan plan_of(Id player, const Behaviour& behaviour) const;
  [[nodiscard]] bool is_plan(Id player, const Plan& plan) const;
  [[nodiscard]] Numbering number_sequences(Id player, const Pruning& pruning) const;
  /// The plan in the whole tree that has these entries in the pruned one.
  [[nodiscard]] Plan whole_plan(Id player, const Pruning& pruning,
                                const std::vector<Rational>& entries) const;
  [[nodiscard]] LinearProgram maximin_program(Id player, const Pruning& pruning) const;
  Plan solve(Id player, bool canonical);
  const Plan& optimal_plan(Id player);
  const Replies& replies(Id player);

  const ExtensiveForm& tree_;
  Budget& budget_;
  bool prunes_;
  Sequences sequences_;
  std::vector<Rational> dealt_;  // by node: the product of the chance moves on the way
  std::array<std::optional<Rational>, 2> safety_;
  std::array<std::optional<Plan>, 2> plans_;
  std::array<std::optional<Replies>, 2> replies_;
};

}  // namespace grundy::detail::extensive
