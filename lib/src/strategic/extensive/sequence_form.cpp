#include "strategic/extensive/sequence_form.hpp"

#include <algorithm>
#include <ranges>

namespace grundy::detail::extensive {

SequenceForm::SequenceForm(const ExtensiveForm& tree, Budget& budget, std::size_t large)
    : tree_(tree), budget_(budget), prunes_(tree.nodes.size() >= large), sequences_(tree, budget) {
  budget.reserve(tree.nodes.size() * sizeof(Rational));
  dealt_.assign(tree.nodes.size(), 1);
  for (Id node = 0; node < tree.nodes.size(); ++node) {
    for (std::size_t move = 0; const Edge& edge : tree.edges_of(tree.nodes[node])) {
      const InformationSet& set = tree.sets[tree.nodes[node].set];
      dealt_[edge.to] = set.is_chance() ? dealt_[node] * set.chances[move++] : dealt_[node];
    }
  }
}

// A lone player has an opponent who never moves.
Id SequenceForm::sequence_at(Id node, Id player) const {
  return player < tree_.players.size() ? sequences_.at(node, player) : 0;
}
Id SequenceForm::sequence_count(Id player) const {
  return player < tree_.players.size() ? sequences_.count(player) : 1;
}
const std::vector<Id>& SequenceForm::sets_of(Id player) const {
  static const std::vector<Id> no_sets;
  return player < tree_.players.size() ? sequences_.sets_of(player) : no_sets;
}

template <class Visit>
void SequenceForm::each_payment(Id payee, const Visit& visit) const {
  const auto pay = [&](Id node, Id outcome) {
    const Rational& payoff = tree_.outcomes[outcome][payee];
    if (outcome != 0 && payoff.sign() != 0) visit(node, payoff);
  };
  for (Id node = 0; node < tree_.nodes.size(); ++node) {
    pay(node, tree_.nodes[node].outcome);
    for (const Edge& edge : tree_.edges_of(tree_.nodes[node])) pay(edge.to, edge.outcome);
    budget_.tick(2);
  }
}

std::vector<Rational> SequenceForm::payments_against(Id player, const Plan& other, Id payee) const {
  std::vector<Rational> values(sequence_count(player));
  each_payment(payee, [&](Id node, const Rational& payoff) {
    const Rational& chance = other[sequence_at(node, 1 - player)];
    if (chance.sign() != 0) values[sequence_at(node, player)] += chance * (payoff * dealt_[node]);
  });
  return values;
}

std::vector<Rational> SequenceForm::best_reply(Id player, const Plan& other, Id payee, Aim aim) const {
  std::vector<Rational> values = payments_against(player, other, payee);
  for (const Id set : sets_of(player) | std::views::reverse) {
    const auto moves = std::span(values).subspan(sequences_.after(set, 0), tree_.sets[set].moves.size());
    values[sequences_.before(set)] += aim == Aim::most ? std::ranges::max(moves) : std::ranges::min(moves);
  }
  return values;
}

SequenceForm::Plan SequenceForm::plan_of(Id player, const Behaviour& behaviour) const {
  Plan plan(sequence_count(player), 1);
  for (const Id set : sets_of(player)) {
    const std::size_t count = tree_.sets[set].moves.size();
    for (std::size_t move = 0; move < count; ++move) {
      const Rational chance = behaviour.empty() ? 1 / Rational(count) : behaviour[set][move];
      plan[sequences_.after(set, move)] = plan[sequences_.before(set)] * chance;
    }
  }
  return plan;
}

bool SequenceForm::is_plan(Id player, const Plan& plan) const {
  return plan.front() == 1 && std::ranges::all_of(sets_of(player), [&](Id set) {
           Rational rest = plan[sequences_.before(set)];
           for (std::size_t move = 0; move < tree_.sets[set].moves.size(); ++move) {
             if (plan[sequences_.after(set, move)].sign() < 0) return false;
             rest -= plan[sequences_.after(set, move)];
           }
           return rest.sign() == 0;
         });
}

Rational SequenceForm::worst_case(Id player, const Behaviour& behaviour) const {
  return best_reply(1 - player, plan_of(player, behaviour), player, Aim::least).front();
}

SequenceForm::Numbering SequenceForm::number_sequences(Id player, const Pruning& pruning) const {
  Numbering kept{std::vector<Id>(sequence_count(player), none)};
  kept.numbers[0] = kept.count++;
  for (const Id set : sets_of(player)) {
    for (std::size_t move = 0; pruning.reached[set] && move < tree_.sets[set].moves.size(); ++move) {
      if (pruning.allowed[set][move]) kept.numbers[sequences_.after(set, move)] = kept.count++;
    }
  }
  return kept;
}

SequenceForm::Plan SequenceForm::whole_plan(Id player, const Pruning& pruning,
                                            const std::vector<Rational>& entries) const {
  const Numbering kept = number_sequences(player, pruning);
  Plan plan;
  for (const Id number : kept.numbers) plan.push_back(number == none ? 0 : entries.at(number));
  for (const Id set : sets_of(player)) {
    if (pruning.reached[set]) continue;
    const std::vector<bool>& allowed = pruning.allowed[set];
    const auto move =
        static_cast<std::size_t>(std::find(allowed.begin(), allowed.end(), true) - allowed.begin());
    plan[sequences_.after(set, move)] = plan[sequences_.before(set)];
  }
  return plan;
}

/// The variables are the player's plan, then the value of the game, then the value of each of the opponent's
/// sets. The first constraints are one for each of the opponent's sequences: no move there gives the player
/// less than its set's value. So their shadow prices are a plan of the opponent.
LinearProgram SequenceForm::maximin_program(Id player, const Pruning& pruning) const {
  const Id other = 1 - player;
  const Numbering columns = number_sequences(player, pruning);
  const Numbering replies = number_sequences(other, pruning);
  const auto each_move = [&](Id set, const Numbering& kept, const auto& visit) {
    for (std::size_t move = 0; move < tree_.sets[set].moves.size(); ++move) {
      if (pruning.allowed[set][move]) visit(kept.numbers[sequences_.after(set, move)]);
    }
  };
  LinearProgram program;
  auto& rows = program.constraints;
  rows.resize(replies.count);
  Id variable = columns.count;
  rows.front().terms.push_back({variable, 1});
  program.free_variables.push_back(variable);
  for (const Id set : sets_of(other)) {
    if (!pruning.reached[set]) continue;
    program.free_variables.push_back(++variable);
    rows[replies.numbers[sequences_.before(set)]].terms.push_back({variable, -1});
    each_move(set, replies, [&](Id row) { rows[row].terms.push_back({variable, 1}); });
  }
  program.objective = pure_mix(variable + 1, columns.count);
  each_payment(player, [&](Id node, const Rational& payoff) {
    const Id row = replies.numbers[sequence_at(node, other)];
    const Id column = columns.numbers[sequence_at(node, player)];
    if (row != none && column != none) rows[row].terms.push_back({column, -payoff * dealt_[node]});
  });
  rows.push_back({{{0, 1}}, LinearProgram::Relation::equal, 1});
  for (const Id set : sets_of(player)) {
    if (!pruning.reached[set]) continue;
    rows.push_back({{{columns.numbers[sequences_.before(set)], -1}}, LinearProgram::Relation::equal, 0});
    each_move(set, columns, [&](Id column) { rows.back().terms.push_back({column, 1}); });
  }
  return program;
}

SequenceForm::Plan SequenceForm::solve(Id player, bool canonical) {
  const Id other = 1 - player;
  const Pruning pruning = prunes_ ? prune_dominated_moves(tree_, player, budget_) : nothing_pruned(tree_);
  LinearProgram program = maximin_program(player, pruning);
  if (canonical && !prunes_) {
    // Of the optimal plans, one that does best against random play: it never makes a dominated move.
    program.second_objective = payments_against(player, plan_of(other, {}), player);
    program.second_objective.resize(program.objective.size());
  }
  const LinearSolution optimum = maximise(program, budget_, {.canonical = canonical});
  Plan plan = whole_plan(player, pruning, optimum.primal);
  const Plan counterplan = whole_plan(other, pruning, optimum.dual);
  if (!is_plan(player, plan) || !is_plan(other, counterplan) ||
      best_reply(other, plan, player, Aim::least).front() != optimum.value ||
      best_reply(player, counterplan, player, Aim::most).front() != optimum.value)
    throw Error("internal error: the strategies found do not stand up to their best replies");
  safety_[player] = optimum.value;
  return plan;
}

Rational SequenceForm::safety(Id player) {
  if (!safety_[player]) solve(player, false);
  return safety_[player].value();
}

Payoffs SequenceForm::payoffs() {
  if (tree_.players.size() == 1) return {safety(0)};
  return {safety(0), tree_.constant_sum().value() - safety(0)};
}

const SequenceForm::Plan& SequenceForm::optimal_plan(Id player) {
  if (!plans_[player]) plans_[player] = sets_of(player).empty() ? Plan{1} : solve(player, true);
  return plans_[player].value();
}

const SequenceForm::Replies& SequenceForm::replies(Id player) {
  if (!replies_[player]) {
    const Plan& other = optimal_plan(1 - player);
    Replies found{best_reply(player, other, player, Aim::most), std::vector<Rational>(tree_.sets.size())};
    for (Id node = 0; node < tree_.nodes.size(); ++node) {
      const Rational& chance = other[sequence_at(node, 1 - player)];
      if (tree_.nodes[node].set != none && chance.sign() != 0)
        found.reach[tree_.nodes[node].set] += dealt_[node] * chance;
    }
    replies_[player] = std::move(found);
  }
  return replies_[player].value();
}

bool SequenceForm::matters(Id set) {
  return optimal_plan(tree_.sets[set].player)[sequences_.before(set)].sign() != 0;
}

Mix SequenceForm::mix_at(Id set) {
  const std::size_t count = tree_.sets[set].moves.size();
  if (!matters(set)) {
    const std::vector<Rational> values = move_values(set);
    return pure_mix(count, static_cast<std::size_t>(std::ranges::max_element(values) - values.begin()));
  }
  const Plan& plan = optimal_plan(tree_.sets[set].player);
  Mix mix;
  for (std::size_t move = 0; move < count; ++move)
    mix.push_back(plan[sequences_.after(set, move)] / plan[sequences_.before(set)]);
  return mix;
}

std::vector<Rational> SequenceForm::move_values(Id set) {
  const Replies& found = replies(tree_.sets[set].player);
  std::vector<Rational> values;
  for (std::size_t move = 0; found.reach[set].sign() != 0 && move < tree_.sets[set].moves.size(); ++move)
    values.push_back(found.values[sequences_.after(set, move)] / found.reach[set]);
  return values;
}

}  // namespace grundy::detail::extensive
