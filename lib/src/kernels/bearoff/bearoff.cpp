// Bearing off, alone or in a race. Every position is valued in doubles, with a proved bound on the error.
// Exact values then follow only the moves that the doubles cannot rule out.
#include <algorithm>
#include <cfloat>
#include <unordered_map>

#include "core/lists.hpp"
#include "kernels/bearoff/bearoff_space.hpp"
#include "kernels/kernel.hpp"
#include "numbers/big.hpp"
#include "numbers/integers.hpp"

namespace grundy::detail {
namespace {

using Id = BearoffSpace::Id;
using State = std::uint64_t;

/// Both games obey value = 1 +- (the mean over throws of the least value that the throw can reach), with
/// value 0 at the end: plus for the time, minus for the chance to win.
class DiceKernel : public Kernel {
 public:
  DiceKernel(Rules& rules, const BearoffRule& rule, Budget& budget)
      : rule_(rule),
        budget_(budget),
        packer_(rules.packer()),
        throws_(rule.throws()),
        total_(rule.dice == 1 ? rule.faces : rule.faces * rule.faces) {}

  std::optional<Estimate> estimate(Key key, Objective objective, unsigned precision) final {
    if (objective != (rule_.race ? Objective::win : Objective::time)) return std::nullopt;
    Fields position;
    packer_.unpack(key, position);
    const std::optional<State> state = prepare(position);
    if (!state) return std::nullopt;
    constexpr unsigned precision_of_doubles = 80;
    if (precision != 0 && precision <= precision_of_doubles)
      return Estimate{exactly(rough(*state)), exactly(error_)};
    const Exact& value = exact(*state);
    return Estimate{to_rational(value.numerator, power_of_total(value.exponent))};
  }

 protected:
  /// Values in doubles all that `position` can reach; nothing if the general solver should take it.
  [[nodiscard]] virtual std::optional<State> prepare(const Fields& position) = 0;
  [[nodiscard]] virtual double rough(State state) const = 0;
  [[nodiscard]] virtual bool is_over(State state) const = 0;
  virtual void list_results(State state, std::size_t dice, std::vector<State>& results) = 0;

  /// Each turn adds one rounding for each throw and two more, on numbers no larger than `largest`.
  /// Taking a least value or a mean never enlarges an error.
  void bound_error(double turns, double largest) {
    error_ = std::max(error_, turns * static_cast<double>(throws_.size() + 3) * DBL_EPSILON * (largest + 1));
  }
  void forget_exact_values() { exact_.clear(); }

  // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
  const BearoffRule& rule_;
  Budget& budget_;
  Packer& packer_;
  std::vector<BearoffRule::Throw> throws_;
  std::int64_t total_;
  // NOLINTEND(misc-non-private-member-variables-in-classes)

 private:
  /// numerator / total^exponent, never reduced.
  struct Exact {
    BigInt numerator;
    std::size_t exponent = 0;
  };

  const BigInt& power_of_total(std::size_t exponent) {
    while (powers_.size() <= exponent) powers_.push_back(powers_.back() * total_);
    return powers_[exponent];
  }

  [[nodiscard]] BigInt scaled(const Exact& value, std::size_t exponent) {
    return value.numerator * power_of_total(exponent - value.exponent);
  }

  const Exact& exact(State root) {
    std::vector<State> stack{root};
    std::vector<State> results;
    std::vector<const Exact*> best(throws_.size());
    while (!stack.empty()) {
      const State state = stack.back();
      if (is_over(state)) exact_[state];
      const std::size_t height = stack.size();
      for (std::size_t dice = 0; dice < throws_.size() && !exact_.contains(state); ++dice) {
        list_results(state, dice, results);
        best[dice] = least_of(results, stack);
      }
      if (stack.size() > height) continue;
      stack.pop_back();
      if (!exact_.contains(state)) exact_[state] = combine(best);
    }
    return exact_[root];
  }

  /// The least exact value among the contenders; those that have none yet are added to `missing`.
  const Exact* least_of(const std::vector<State>& results, std::vector<State>& missing) {
    const double bar =
        rough(std::ranges::min(results, {}, [&](State result) { return rough(result); })) + 3 * error_;
    const Exact* least = nullptr;
    for (const State result : results) {
      if (rough(result) > bar) continue;
      const auto known = exact_.find(result);
      if (known == exact_.end()) {
        missing.push_back(result);
        continue;
      }
      const std::size_t exponent = least == nullptr ? 0 : std::max(least->exponent, known->second.exponent);
      if (least == nullptr || scaled(known->second, exponent) < scaled(*least, exponent))
        least = &known->second;
    }
    return least;
  }

  Exact combine(const std::vector<const Exact*>& best) {
    const std::size_t exponent = std::ranges::max(best, {}, &Exact::exponent)->exponent;
    BigInt sum;
    for (std::size_t dice = 0; dice < best.size(); ++dice)
      sum += scaled(*best[dice], exponent) * throws_[dice].weight;
    budget_.hold(exact_.size());
    budget_.tick(best.size() * (8 + exponent / 64));
    return {rule_.race ? power_of_total(exponent + 1) - sum : power_of_total(exponent + 1) + sum,
            exponent + 1};
  }

  double error_ = 0;
  std::vector<BigInt> powers_{1};
  std::unordered_map<State, Exact> exact_;
};

/// No game lasts more turns than this.
double pips_of(std::span<const std::int64_t> side) {
  double pips = 0;
  for (std::size_t i = 0; i < side.size(); ++i)
    pips += static_cast<double>(side[i]) * static_cast<double>(side.size() - i);
  return pips;
}

class TimeKernel final : public DiceKernel {
 public:
  using DiceKernel::DiceKernel;

 private:
  std::optional<State> prepare(const Fields& side) override {
    if (!intact_) {
      space_.emplace(rule_, budget_);
      times_.clear();
      forget_exact_values();
    }
    intact_ = false;
    const Id root = space_->add(side);
    const std::size_t valued = times_.size();
    times_.resize(space_->size());
    double largest = 0;
    for (const Id id : std::span(space_->order()).subspan(valued)) {
      if (space_->is_empty(id)) continue;
      double sum = 0;
      for (const BearoffRule::Throw& dice : throws_) {
        double least = DBL_MAX;
        for (const Id result : space_->results(id, dice)) least = std::min(least, times_[result]);
        sum += static_cast<double>(dice.weight) * least;
      }
      times_[id] = 1 + sum / static_cast<double>(total_);
      largest = std::max(largest, times_[id]);
    }
    largest_ = std::max(largest_, largest);
    bound_error(pips_of(side), largest_);
    intact_ = true;
    return root;
  }

  [[nodiscard]] double rough(State state) const override { return times_[state]; }
  [[nodiscard]] bool is_over(State state) const override { return space_->is_empty(static_cast<Id>(state)); }
  void list_results(State state, std::size_t dice, std::vector<State>& results) override {
    const std::span<const Id> ids = space_->results(static_cast<Id>(state), throws_[dice]);
    results.assign(ids.begin(), ids.end());
  }

  bool intact_ = false;  // false if the last question was cut short
  std::optional<BearoffSpace> space_;
  std::vector<double> times_;
  double largest_ = 0;
};

/// A state is a pair of sides, and which of the two is to roll.
class RaceKernel final : public DiceKernel {
 public:
  using DiceKernel::DiceKernel;

 private:
  struct Side {
    std::unique_ptr<BearoffSpace> space;
    Lists results;  // for each position and throw
  };

  [[nodiscard]] std::size_t width() const { return sides_[1].space->size(); }
  [[nodiscard]] State state_of(std::size_t first, std::size_t second, std::size_t roller) const {
    return (first * width() + second) * 2 + roller;
  }
  [[nodiscard]] std::array<Id, 2> sides_in(State state) const {
    return {static_cast<Id>(state / 2 / width()), static_cast<Id>(state / 2 % width())};
  }

  std::optional<State> prepare(const Fields& position) override {
    const auto middle = position.begin() + std::ssize(position) / 2;
    const std::array<Fields, 2> checkers{Fields(position.begin(), middle), Fields(middle, position.end())};
    if (pips_of(checkers[0]) == 0) return std::nullopt;
    for (std::size_t roller = 0; roller < 2 && intact_; ++roller) {
      const Id first = sides_[0].space->find(checkers[roller]);
      const Id second = sides_[1].space->find(checkers[1 - roller]);
      if (first != IdTable::absent && second != IdTable::absent) return state_of(first, second, roller);
    }
    intact_ = false;
    forget_exact_values();
    chances_ = {};
    for (std::size_t side = 0; side < 2; ++side) {
      sides_[side].space = std::make_unique<BearoffSpace>(rule_, budget_);
      sides_[side].space->add(checkers[side]);
    }
    const std::size_t pairs = sides_[0].space->size() * width();
    budget_.hold(pairs);
    budget_.reserve(2 * pairs * sizeof(double));
    for (Side& side : sides_) tabulate_results(side);
    fill_tables();
    bound_error(pips_of(checkers[0]) + pips_of(checkers[1]), 1);
    intact_ = true;
    return state_of(0, 0, 0);
  }

  void tabulate_results(Side& side) const {
    side.results = Lists(side.space->size() * throws_.size(), [&](const auto& add) {
      for (std::size_t list = 0; list < side.space->size() * throws_.size(); ++list) {
        for (const Id result :
             side.space->results(static_cast<Id>(list / throws_.size()), throws_[list % throws_.size()]))
          add(list, result);
      }
    });
  }

  /// For each position of the first side, first its row as the roller, then its row as the waiting side.
  void fill_tables() {
    for (std::vector<double>& table : chances_) table.resize(sides_[0].space->size() * width());
    std::vector<double> least(width());
    const auto total = static_cast<double>(total_);
    for (const Id first : sides_[0].space->order()) {
      if (sides_[0].space->is_empty(first)) continue;
      double* rolling = &chances_[0][first * width()];
      for (std::size_t dice = 0; dice < throws_.size(); ++dice) {
        std::ranges::fill(least, 1);
        for (const Id result : sides_[0].results[first * throws_.size() + dice]) {
          const double* reply = &chances_[1][result * width()];
#pragma omp simd
          for (std::size_t second = 0; second < least.size(); ++second)
            least[second] = std::min(least[second], reply[second]);
        }
        for (std::size_t second = 0; second < least.size(); ++second)
          rolling[second] += static_cast<double>(throws_[dice].weight) * least[second];
      }
      for (Id second = 0; second < least.size(); ++second)
        rolling[second] = sides_[1].space->is_empty(second) ? 0 : 1 - rolling[second] / total;
      for (Id second = 0; second < least.size(); ++second) {
        double sum = 0;
        for (std::size_t dice = 0; dice < throws_.size(); ++dice) {
          double best = 1;
          for (const Id result : sides_[1].results[second * throws_.size() + dice])
            best = std::min(best, rolling[result]);
          sum += static_cast<double>(throws_[dice].weight) * best;
        }
        chances_[1][first * width() + second] = 1 - sum / total;
      }
      budget_.tick(width() * throws_.size() / 2);
    }
  }

  [[nodiscard]] double rough(State state) const override { return chances_[state % 2][state / 2]; }
  [[nodiscard]] bool is_over(State state) const override {
    const std::size_t waiting = 1 - state % 2;
    return sides_[waiting].space->is_empty(sides_in(state)[waiting]);
  }
  void list_results(State state, std::size_t dice, std::vector<State>& results) override {
    const std::size_t roller = state % 2;
    std::array<Id, 2> after = sides_in(state);
    results.clear();
    for (const Id result : sides_[roller].results[after[roller] * throws_.size() + dice]) {
      after[roller] = result;
      results.push_back(state_of(after[0], after[1], 1 - roller));
    }
  }

  bool intact_ = false;
  std::array<Side, 2> sides_;
  std::array<std::vector<double>, 2>
      chances_;  // of the roller, when that is the first side and when the second
};

}  // namespace

std::unique_ptr<Kernel> make_bearoff_kernel(Rules& rules, const BearoffRule& rule, Budget& budget) {
  if (rule.race) return std::make_unique<RaceKernel>(rules, rule, budget);
  return std::make_unique<TimeKernel>(rules, rule, budget);
}

}  // namespace grundy::detail
