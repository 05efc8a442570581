#include "analysis/solver.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/variants.hpp"
#include "analysis/workspace.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

Result result_of(Outcome outcome) {
  return outcome == Outcome::next ? Result::win : outcome == Outcome::previous ? Result::loss : Result::draw;
}

Features explore_features(Rules& rules, Key start, Budget& budget) {
  const Features& possible = rules.traits().features;
  Features seen{.solitaire = possible.solitaire, .partizan = possible.partizan};
  std::unordered_set<Key> visited{start};
  std::vector<Key> queue{start};
  Turn turn(budget);
  for (std::size_t next = 0; next < queue.size() && seen != possible; ++next) {
    for (const Player player : {Player::left, Player::right}) {
      if (player == Player::right && !possible.partizan) break;
      rules.expand(queue[next], player, turn);
      budget.tick(16 + 4 * turn.targets().size());
      seen = seen | turn.used();
      for (const Key target : turn.targets()) {
        if (visited.insert(target).second) queue.push_back(target);
      }
    }
  }
  return seen;
}

}  // namespace

bool has_plain_moves(const Features& features) { return features == Features{.partizan = features.partizan}; }

std::uint64_t fewest_positions(const Position& position) {
  Rules& rules = rules_of(position);
  const Blueprint* blueprint = rules.blueprint();
  return blueprint == nullptr ? 0 : blueprint->fewest_positions(rules.packer(), Access::key(position));
}

std::uint64_t spare_work(const Budget& budget) {
  constexpr std::uint64_t least = 3'000'000;
  constexpr std::uint64_t most = 60'000'000;
  return std::min(least + 2 * budget.work_done(), most);
}

Solver::Solver(Settings settings) : settings_(std::move(settings)), budget_(settings_.limits) {
  if (!settings_.database.empty() && (settings_.plain || !settings_.follow.empty()))
    refuse("--db and {} cannot be used together", settings_.plain ? "--plain" : "--follow");
}

Solver::~Solver() = default;

Workspace& Solver::workspace(const Position& position) {
  std::unique_ptr<Workspace>& space = workspaces_[&rules_of(position)];
  if (!space) space = std::make_unique<Workspace>(Access::rules(position), budget_, settings_);
  return *space;
}

Kernel& Solver::kernel(const Position& position) { return workspace(position).kernel(); }

Graph& Solver::exact_graph(const Position& position) { return workspace(position).exact_graph(); }

Position Solver::adapt(const Position& position) {
  if ((!settings_.random_turn && settings_.follow.empty()) ||
      dynamic_cast<Variant*>(&rules_of(position)) != nullptr)
    return position;
  if (settings_.random_turn && !settings_.follow.empty())
    refuse("--random-turn and --follow cannot be used together");
  const std::shared_ptr<Rules>& rules = Access::rules(position);
  auto variant = variants_.find(rules.get());
  if (variant == variants_.end()) {
    const Player follower =
        features_of(position).partizan ? settings_.player.value_or(Player::left) : Player::left;
    variant =
        variants_
            .emplace(rules.get(), settings_.random_turn ? with_random_turns(rules)
                                                        : with_strategy(rules, settings_.follow, follower))
            .first;
  }
  return Access::position(variant->second, Access::key(position));
}

Features Solver::features_in_use(const Position& position) {
  constexpr std::uint64_t most_work = 20'000'000;
  Features features;
  for (const Position& summand : summands_of(position)) {
    Rules& rules = rules_of(summand);
    const auto explore = [&] { return explore_features(rules, Access::key(summand), budget_); };
    const Features& possible = rules.traits().features;
    features =
        features |
        (rules.traits().features_certain ? possible : budget_.attempt(most_work, explore).value_or(possible));
  }
  return features;
}

void Solver::foresee_search(const Position& position) {
  for (const Position& summand : summands_of(position)) {
    const std::uint64_t fewest = fewest_positions(summand);
    if (fewest == 0) continue;
    budget_.foresee(fewest);
    budget_.hold(fewest);
  }
}

std::vector<Player> Solver::movers(const Position& position) const {
  const Features& features = rules_of(position).traits().features;
  if (!features.partizan) return {Player::left};
  if (settings_.player) return {*settings_.player};
  if ((features.chance || features.scores) && !settings_.random_turn) return {Player::left};
  return {Player::left, Player::right};
}

Theory& Solver::theory() {
  if (!theory_) theory_ = std::make_unique<Theory>(budget_);
  return *theory_;
}

ValueId Solver::value(const Position& position) {
  Store& store = theory().store;
  if (!settings_.plain && is_sum(position)) {
    ValueId sum = Store::zero;
    for (const Position& summand : summands_of(position)) sum = store.add(sum, value(summand));
    return sum;
  }
  Workspace& space = workspace(position);
  if (const auto known = space.kernel().value(Access::key(position), theory())) return *known;
  if (!settings_.plain && !features_of(position).partizan) {
    if (const auto size = grundy(position).finite) return store.nimber(*size);
  }
  return space.values(store, !settings_.plain).value(Access::key(position));
}

Result Solver::result_by_value(const Position& position, Player mover) {
  if (!features_of(position).partizan) return result_of(grundy(position).outcome());
  // Comparing one summand with minus the others spares the largest addition.
  std::vector<Position> summands = summands_of(position);
  Store& store = theory().store;
  const ValueId last = value(summands.back());
  summands.pop_back();
  ValueId others = Store::zero;
  for (const Position& summand : summands) others = store.add(others, value(summand));
  return store.no_better(mover, last, store.negate(others)) ? Result::loss : Result::win;
}

/// Values win where a position falls apart, and stopping at the first winning move wins where it does not.
/// Both remember their work, so they take turns with growing allowances until one is done.
Result Solver::race_value_against_search(const Position& position, Player mover) {
  const auto search = [&] {
    return workspace(position).ordered_outcomes().mover_wins(Access::key(position), mover) ? Result::win
                                                                                           : Result::loss;
  };
  const auto by_value = [&] { return result_by_value(position, mover); };
  constexpr std::uint64_t first_allowance = 200'000;
  constexpr std::uint64_t last_allowance = std::uint64_t{1} << 40U;
  for (std::uint64_t allowance = first_allowance; allowance < last_allowance; allowance *= 2) {
    const std::uint64_t before = budget_.work_done();
    if (const auto result = budget_.attempt(allowance, by_value)) return *result;
    budget_.foresee(0);
    if (budget_.work_done() - before < allowance / 2) break;  // It met a real limit.
    if (const auto result = budget_.attempt(2 * allowance, search)) return *result;
    budget_.foresee(0);
    if (budget_.work_done() - before < 2 * allowance) return by_value();
  }
  return search();
}

std::optional<Result> Solver::result_by_shortcut(const Position& position, Player mover) {
  const Traits& traits = rules_of(position).traits();
  if (settings_.plain || !has_plain_moves(traits.features)) return std::nullopt;
  Workspace& space = workspace(position);
  const auto by_size = [](std::uint64_t size) { return size == 0 ? Result::loss : Result::win; };
  if (const auto size = space.kernel().grundy(Access::key(position), settings_.misere)) return by_size(*size);
  const bool falls_apart = !settings_.misere && (traits.splits || is_sum(position));
  if (traits.short_game &&
      (traits.features.partizan ? !settings_.misere : falls_apart && !is_sum(position))) {
    return race_value_against_search(position, mover);
  }
  if (falls_apart) {
    try {
      return result_by_value(position, mover);
    } catch (const Inapplicable&) {  // A partizan part has cycles.
      return std::nullopt;
    } catch (const LimitError& error) {  // An endless summand has no value, yet the sum may have a short win.
      if (traits.finite || error.cause() != LimitError::Cause::size) throw;
      return std::nullopt;
    }
  }
  if (!traits.short_game || traits.features.partizan) return std::nullopt;
  foresee_search(position);
  return by_size(space.outcomes().value(Access::key(position)).value());
}

Result Solver::result(const Position& position, Player mover) {
  if (const auto result = result_by_shortcut(position, mover)) return *result;
  return workspace(position).labeller(false).label(Access::key(position), mover).result;
}

Outcome Solver::outcome(const Position& position) {
  const std::vector<Player> starters = movers(position);
  const Result first = result(position, starters.front());
  const Result second = starters.size() == 1 ? first : result(position, starters.back());
  if (first == Result::draw || second == Result::draw) return Outcome::draw;
  if (first == second) return first == Result::win ? Outcome::next : Outcome::previous;
  return first == Result::win ? Outcome::left : Outcome::right;
}

std::optional<Rational> Solver::remoteness(const Position& position, Player mover) {
  Workspace& space = workspace(position);
  if (!settings_.misere) {
    if (auto moves = space.kernel().remoteness(Access::key(position))) return moves;
  }
  foresee_search(position);
  const std::uint32_t moves = space.labeller(true).label(Access::key(position), mover).remoteness;
  return moves == Label::endless ? std::nullopt : std::optional<Rational>(moves);
}

GrundyValue Solver::grundy(const Position& position) {
  if (settings_.misere || settings_.plain || !is_sum(position)) return grundy_of_summand(position);
  GrundyValue sum{.finite = 0};
  for (const Position& summand : summands_of(position)) sum = sum + grundy_of_summand(summand);
  return sum;
}

GrundyValue Solver::grundy_of_summand(const Position& position) {
  Workspace& space = workspace(position);
  const Key key = Access::key(position);
  if (const auto value = space.kernel().grundy(key, settings_.misere)) return {.finite = value};
  foresee_search(position);
  if (settings_.misere || (!settings_.plain && !space.has_cycles)) {
    if (const auto value = space.nimbers().value(key)) return {.finite = value};
    space.has_cycles = true;
  }
  if (settings_.misere) {
    decline("a misère Grundy value needs a game without cycles, but this one has {}",
            describe_cycle(space.graph(), key));
  }
  return space.loopy_grundy().value(key);
}

Rational Solver::position_count(const Position& position) {
  Rational product = 1;
  for (const Position& summand : !settings_.plain ? summands_of(position) : std::vector{position}) {
    Workspace& space = workspace(summand);
    const std::optional<Rational> known = space.kernel().position_count(Access::key(summand));
    if (!known) foresee_search(summand);
    product *= known ? *known : count_positions(space.exact_graph(), Access::key(summand));
  }
  return product;
}

Rational Solver::play_count(const Position& position) {
  foresee_search(position);
  Rational total;
  for (const Player first : movers(position))
    total += workspace(position).play_counter().plays(Access::key(position), first);
  return total;
}

Estimate Solver::estimate(const Position& position, Objective objective, Player hero, bool hero_moves,
                          unsigned precision) {
  Workspace& space = workspace(position);
  const Key key = Access::key(position);
  if (auto known = settings_.misere ? std::nullopt : space.kernel().estimate(key, objective, precision)) {
    // Kernels serve only games without draws, in which one player's gain is the other's loss.
    if (!hero_moves) known->value = (objective == Objective::win ? 1 : 0) - known->value;
    return *known;
  }
  const bool partizan = rules_of(position).traits().features.partizan;
  return space.expectation({objective, partizan ? hero : Player::left, precision, settings_.misere})
      .estimate(key, hero_moves);
}

}  // namespace grundy::detail
