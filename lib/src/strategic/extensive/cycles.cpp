// Backward induction where positions repeat. Ever longer games suggest an equilibrium, which is then proved.
#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "core/transformed.hpp"
#include "graph/components.hpp"
#include "numbers/integers.hpp"
#include "numbers/sparse_lu.hpp"
#include "strategic/extensive/induction.hpp"

namespace grundy::detail::extensive {
namespace {

/// The first convergent of the continued fraction of `number` that is within `tolerance` of it.
Rational simple_fraction_near(const Rational& number, const Rational& tolerance) {
  std::pair<Rational, Rational> older(0, 1);
  std::pair<Rational, Rational> old(1, 0);
  for (Rational rest = number;; rest = 1 / (rest - rest.floor())) {
    older = std::exchange(old,
                          {rest.floor() * old.first + older.first, rest.floor() * old.second + older.second});
    if (absolute(old.first / old.second - number) <= tolerance) return old.first / old.second;
  }
}

}  // namespace

class Cycle {
 public:
  Cycle(Induction& induction, std::span<const Id> nodes)
      : game_(induction), form_(induction.form_), values_(induction.values_), nodes_(nodes) {
    for (Id place = 0; place < nodes.size(); ++place) {
      places_[nodes[place]] = place;
      values_[nodes[place]] = form_.outcomes.front();
    }
  }

  void settle() {
    if (std::ranges::any_of(nodes_, [&](Id node) { return form_.nodes[node].second_set != none; })) {
      recognise_limit();
    } else {
      iterate_policies();
    }
  }

  std::set<std::vector<Payoffs>> try_every_policy(const std::vector<std::vector<Id>>& moves) {
    Rational policies = 1;
    for (const std::vector<Id>& choice : moves) policies *= std::max<std::size_t>(choice.size(), 1);
    const Rational work = policies * nodes_.size() * 32;
    game_.budget_.require_work(static_cast<std::uint64_t>(work.to_int64().value_or(INT64_MAX)));
    if (work > game_.budget_.limits().max_positions) {
      refuse_size(
          "a cycle of {} has too many strategies to try them all; raise "
          "`max_positions`, or leave out `quantity` for one equilibrium",
          counted(nodes_.size(), "position"));
    }
    std::set<std::vector<Payoffs>> found;
    for (std::int64_t number = 0; number < policies; ++number) {
      auto rest = static_cast<std::size_t>(number);
      for (std::size_t place = 0; place < nodes_.size(); ++place) {
        if (moves[place].empty()) continue;
        game_.moves_[nodes_[place]] = moves[place][rest % moves[place].size()];
        rest /= moves[place].size();
      }
      game_.budget_.tick(32 * nodes_.size());
      if (!evaluate_policy() || improve_one_player() || anyone_gains_by_stalling()) continue;
      found.insert(transformed(nodes_, [&](Id node) { return values_[node]; }));
    }
    return found;
  }

 private:
  /// One round of value iteration, kept to multiples of 1 / `scale`. Returns the largest change.
  Rational sweep(const Rational& scale) {
    Rational change;
    for (const Id node : nodes_) {
      Payoffs value = game_.evaluate(node);
      for (std::size_t player = 0; player < value.size(); ++player) {
        value[player] = (absolute(value[player]) * scale).floor() / scale * value[player].sign();
        change = std::max(change, absolute(value[player] - values_[node][player]));
      }
      values_[node] = std::move(value);
    }
    return change;
  }

  /// With moves at once, the limit of value iteration is an answer only if it is a fraction that checks.
  void recognise_limit() {
    if (!game_.is_zero_sum_)
      decline(
          "moves at once on a cycle need payoffs that add up to 0; add a count of turns that ends the game");
    constexpr unsigned most_sweeps = 1024;
    constexpr unsigned margin = 1024;
    const Rational scale = power(2, 256);
    for (unsigned sweeps = 1, next_try = 4; sweeps <= most_sweeps; ++sweeps) {
      const Rational change = sweep(scale);
      if (sweeps < next_try && change.sign() != 0) continue;
      next_try *= 2;
      std::vector<Payoffs> estimates;
      for (const Id node : nodes_) {
        estimates.push_back(values_[node]);
        const Rational guess = simple_fraction_near(values_[node][0], margin * (change + 1 / scale));
        values_[node] = {guess, -guess};
      }
      const auto is_fixed = [&](Id node) { return game_.evaluate(node) == values_[node]; };
      if (std::ranges::all_of(nodes_, is_fixed) && !anyone_gains_by_stalling()) return;
      if (change.sign() == 0) break;
      for (std::size_t place = 0; place < nodes_.size(); ++place) values_[nodes_[place]] = estimates[place];
    }
    decline(
        "moves at once on a cycle can have an irrational value, or no optimal strategy, and no fraction "
        "could be "
        "proved here; add a count of turns that ends the game");
  }

  void iterate_policies() {
    constexpr unsigned first_sweeps = 64;
    const Rational scale = 1U << 20U;
    for (unsigned sweeps = 0; sweeps < first_sweeps && sweep(scale).sign() != 0;) ++sweeps;
    for (std::set<std::vector<Id>> tried; tried.insert(policy()).second;) {
      if (!evaluate_policy())
        decline("play can go round a cycle that pays each time, so the payoffs do not settle");
      if (improve_one_player()) continue;
      if (!anyone_gains_by_stalling()) return;
    }
    decline(
        "play can go round a cycle, and the players' best moves on it do not settle; add a count of turns "
        "that "
        "ends the game");
  }

  [[nodiscard]] std::vector<Id> policy() const {
    return transformed(nodes_, [&](Id node) { return game_.moves_[node]; });
  }

  bool improve_one_player() {
    bool improved = false;
    for (Id player = 0; player < form_.players.size() && !improved; ++player) {
      for (const Id node : nodes_) {
        if (form_.sets[form_.nodes[node].set].player == player && game_.improve(node)) improved = true;
      }
    }
    return improved;
  }

  [[nodiscard]] Mix mix_of(Id set) const {
    return form_.sets[set].is_chance() ? form_.sets[set].chances : game_.mix_at(set);
  }

  /// The edges that the policy takes from a node, with their chances.
  [[nodiscard]] std::vector<std::pair<Edge, Rational>> steps_from(Id node) const {
    const Mix mix = mix_of(form_.nodes[node].set);
    std::vector<std::pair<Edge, Rational>> steps;
    for (std::size_t move = 0; move < mix.size(); ++move) {
      if (mix[move].sign() != 0) steps.emplace_back(form_.edges_of(form_.nodes[node])[move], mix[move]);
    }
    return steps;
  }

  /// The places to which the policy comes back for ever.
  [[nodiscard]] std::vector<bool> recurrent_places() const {
    const auto exit = static_cast<Id>(nodes_.size());
    const Lists next(exit + 1, [&](const auto& add) {
      for (Id place = 0; place < exit; ++place) {
        for (const auto& [edge, chance] : steps_from(nodes_[place]))
          add(place, places_.contains(edge.to) ? places_.at(edge.to) : exit);
      }
    });
    const Lists classes = strong_components(next);
    std::vector<bool> recurrent(exit + 1);
    std::vector<Id> class_of(exit + 1, none);
    for (Id index = 0; index < classes.size(); ++index) {
      for (const Id place : classes[index]) class_of[place] = index;
      const bool is_closed = std::ranges::all_of(classes[index], [&](Id place) {
        return std::ranges::all_of(next[place], [&](Id other) { return class_of[other] == index; });
      });
      for (const Id place : classes[index]) recurrent[place] = is_closed;
    }
    return recurrent;
  }

  /// False if the policy goes round a cycle that pays each time.
  [[nodiscard]] bool evaluate_policy() {
    const std::vector<bool> recurrent = recurrent_places();
    std::vector<SparseVector<Rational>> rows(nodes_.size());
    std::vector<Payoffs> constants(nodes_.size(), form_.outcomes.front());
    for (Id place = 0; place < nodes_.size(); ++place) {
      std::map<Id, Rational> row{{place, 1}};
      for (const auto& [edge, chance] : steps_from(nodes_[place])) {
        if (recurrent[place] && edge.outcome != 0) return false;
        if (recurrent[place]) continue;
        add_to(constants[place], form_.outcomes[edge.outcome], chance);
        if (const auto inside = places_.find(edge.to); inside != places_.end()) {
          row[inside->second] -= chance;
        } else {
          add_to(constants[place], values_[edge.to], chance);
        }
      }
      for (const auto& [column, value] : row) rows[place].push_back({column, value});
    }
    const auto system = SparseLu<Rational>::factor(std::move(rows), game_.budget_).value();
    for (std::size_t player = 0; player < form_.players.size(); ++player) {
      const std::vector<Rational> right =
          system.solve(transformed(constants, [&](const Payoffs& constant) { return constant[player]; }));
      for (std::size_t place = 0; place < nodes_.size(); ++place)
        values_[nodes_[place]][player] = right[place];
    }
    return true;
  }

  /// For each move of `player` at a node that keeps its value, where the others' strategies may take it.
  [[nodiscard]] std::vector<std::vector<Id>> best_options(Id index, Id player) const {
    const Node& node = form_.nodes[index];
    const auto is_own = [&](Id set) { return set != none && form_.sets[set].player == player; };
    const auto weights = [&](Id set) {
      return set == none ? Mix{1} : is_own(set) ? Mix(form_.sets[set].moves.size(), 1) : mix_of(set);
    };
    const Mix rows = weights(node.set);
    const Mix columns = weights(node.second_set);
    std::map<std::size_t, std::pair<Rational, std::vector<Id>>> options;
    for (std::size_t cell = 0; const Edge& edge : form_.edges_of(node)) {
      const std::size_t row = cell / columns.size();
      const std::size_t column = cell++ % columns.size();
      const Rational chance = rows[row] * columns[column];
      if (chance.sign() == 0) continue;
      auto& [value, targets] = options[is_own(node.set) ? row : is_own(node.second_set) ? column : 0];
      value += chance * game_.worth(edge, player);
      targets.push_back(edge.to);
    }
    std::vector<std::vector<Id>> best;
    for (auto& [move, option] : options) {
      if (option.first == values_[index][player]) best.push_back(std::move(option.second));
    }
    return best;
  }

  /// No single deviation gains, but endless play pays 0, which beats a value below that.
  [[nodiscard]] bool anyone_gains_by_stalling() const {
    for (Id player = 0; player < form_.players.size(); ++player) {
      std::map<Id, std::vector<std::vector<Id>>> can_stall;
      for (const Id node : nodes_) can_stall[node] = best_options(node, player);
      const auto stays = [&](const std::vector<Id>& targets) {
        return std::ranges::all_of(targets, [&](Id target) { return can_stall.contains(target); });
      };
      const auto must_leave = [&](const auto& entry) { return std::ranges::none_of(entry.second, stays); };
      while (std::erase_if(can_stall, must_leave) > 0) game_.budget_.tick(can_stall.size());
      if (std::ranges::any_of(can_stall, [&](const auto& entry) { return values_[entry.first][player] < 0; }))
        return true;
    }
    return false;
  }

  Induction& game_;
  const ExtensiveForm& form_;
  std::vector<Payoffs>& values_;
  std::span<const Id> nodes_;
  std::unordered_map<Id, Id> places_;
};

void settle_cycle(Induction& induction, std::span<const Id> nodes) { Cycle(induction, nodes).settle(); }

std::set<std::vector<Payoffs>> cycle_equilibria(Induction& induction, std::span<const Id> nodes,
                                                const std::vector<std::vector<Id>>& moves) {
  return Cycle(induction, nodes).try_every_policy(moves);
}

}  // namespace grundy::detail::extensive
