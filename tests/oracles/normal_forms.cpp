// Games in normal form against slow methods, on seeded games full of ties and near ties.
#include <bit>
#include <numeric>
#include <set>

#include "numbers/integers.hpp"
#include "strategic/bargaining.hpp"
#include "strategic/correlated.hpp"
#include "strategic/dictionary.hpp"
#include "strategic/dilemma.hpp"
#include "strategic/dominance.hpp"
#include "strategic/equilibria.hpp"
#include "strategic/maximin.hpp"
#include "strategic/offers.hpp"
#include "support/testing.hpp"

namespace grundy::testing::normal_forms {
namespace {

using detail::Budget;
using detail::Mix;
using detail::NormalForm;
using detail::PayoffMatrix;
using detail::Payoffs;

/// By turns: full of ties, generic, tied but for the 15th place, and tied but for the 40th.
NormalForm random_game(Dice& dice, int kind, int most_strategies = 4, bool zero_sum = false) {
  const int rows = 1 + dice.below(most_strategies);
  const int columns = 1 + dice.below(most_strategies);
  NormalForm game({{"Row", NormalForm::numbered(rows)}, {"Column", NormalForm::numbered(columns)}});
  const Rational speck = kind % 4 < 2 ? Rational() : detail::power(10, kind % 4 == 2 ? -15 : -40);
  for (std::size_t profile = 0; profile < game.profile_count(); ++profile) {
    for (const std::size_t player : {0U, 1U}) {
      game.payoff(profile, player) = dice.below(kind % 4 == 1 ? 1000 : 3) - 1;
      game.payoff(profile, player) += speck * dice.below(2);
    }
    if (zero_sum) game.payoff(profile, 1) = -game.payoff(profile, 0);
  }
  return game;
}

/// Nothing unless the square system has one solution.
std::optional<Mix> solved(PayoffMatrix system) {
  const std::size_t size = system.size();
  for (std::size_t column = 0; column < size; ++column) {
    std::size_t pivot = column;
    while (pivot < size && system[pivot][column] == 0) ++pivot;
    if (pivot == size) return std::nullopt;
    std::swap(system[pivot], system[column]);
    for (std::size_t row = 0; row < size; ++row) {
      const Rational factor = row == column ? 0 : system[row][column] / system[column][column];
      for (std::size_t j = 0; j <= size; ++j) system[row][j] -= factor * system[column][j];
    }
  }
  Mix solution;
  for (std::size_t row = 0; row < size; ++row) solution.push_back(system[row][size] / system[row][row]);
  return solution;
}

/// The mixes at which the upper envelope of the replies has a corner: every choice of equations is tried.
std::set<Mix> corner_mixes(const PayoffMatrix& replies) {
  const std::size_t count = replies.front().size();
  std::set<Mix> corners;
  for (unsigned tight = 0; tight < 1U << (count + replies.size()); ++tight) {
    if (std::popcount(tight) != static_cast<int>(count)) continue;
    PayoffMatrix system{Mix(count + 2, 1)};  // in the chances and the best payoff
    system[0][count] = 0;
    for (std::size_t label = 0; label < count + replies.size(); ++label) {
      if ((tight >> label) % 2 == 0) continue;
      system.push_back(label < count ? detail::pure_mix(count, label) : replies[label - count]);
      system.back().insert(system.back().end(), {label < count ? 0 : -1, 0});
    }
    std::optional<Mix> mix = solved(system);
    if (!mix) continue;
    const Rational level = mix->back();
    mix->pop_back();
    if (std::ranges::min(*mix) >= 0 && std::ranges::max(detail::earnings_against(replies, *mix)) == level)
      corners.insert(*mix);
  }
  return corners;
}

bool is_nash(const NormalForm& game, const std::vector<Mix>& mixes) {
  const Payoffs payoffs = game.expected(mixes);
  return std::ranges::max(detail::earnings_against(game.matrix_of(0), mixes[1])) == payoffs[0] &&
         std::ranges::max(detail::earnings_against(game.matrix_of(1), mixes[0])) == payoffs[1];
}

/// The least that the columns can hold the best row to.
Rational slow_value(const PayoffMatrix& matrix) {
  std::set<Rational> levels;
  for (const Mix& mix : corner_mixes(matrix))
    levels.insert(std::ranges::max(detail::earnings_against(matrix, mix)));
  return *levels.begin();
}

Rational sum_of(const Mix& numbers) { return std::accumulate(numbers.begin(), numbers.end(), Rational()); }

detail::MemoryOne random_strategy(Dice& dice, int steps) {
  detail::MemoryOne strategy{.opening = Rational(dice.below(steps + 1), steps)};
  for (Rational& chance : strategy.after) chance = Rational(dice.below(steps + 1), steps);
  return strategy;
}

/// The first player's weighted mean, round by round.
Rational slow_mean(const detail::Dilemma& game, const detail::MemoryOne& first,
                   const detail::MemoryOne& second, std::uint64_t from, std::uint64_t rounds) {
  const auto chance_of = [&](const Rational& meant, bool defects) {
    const Rational cooperates = meant * (1 - game.noise) + (1 - meant) * game.noise;
    return defects ? 1 - cooperates : cooperates;
  };
  detail::ByResult chances;
  for (unsigned now = 0; now < 4; ++now)
    chances[now] = chance_of(first.opening, now / 2 == 1) * chance_of(second.opening, now % 2 == 1);
  Rational sum;
  Rational weights;
  Rational weight = 1;
  for (std::uint64_t round = 0; round < from + rounds; ++round, weight *= game.discount) {
    detail::ByResult next;
    for (unsigned last = 0; last < 4; ++last) {
      if (round >= from) sum += weight * chances[last] * game.payoffs[last];
      for (unsigned now = 0; now < 4; ++now)
        next[now] += chances[last] * chance_of(first.after[last], now / 2 == 1) *
                     chance_of(second.after[last / 2 + last % 2 * 2], now % 2 == 1);
    }
    if (round >= from) weights += weight;
    chances = next;
  }
  return sum / weights;
}

}  // namespace

TEST_CASE("strategic: extreme equilibria are the pairs of corners that answer each other") {
  Dice dice(16);
  Budget budget;
  int degenerate = 0;
  for (int trial = 0; trial < 160; ++trial) {
    const NormalForm game = random_game(dice, trial, trial < 140 ? 4 : 5);
    std::vector<std::vector<Mix>> expected;
    const std::set<Mix> column_mixes = corner_mixes(game.matrix_of(0));
    for (const Mix& rows : corner_mixes(game.matrix_of(1))) {
      for (const Mix& columns : column_mixes) {
        if (is_nash(game, {rows, columns})) expected.push_back({rows, columns});
      }
    }
    const std::vector<detail::Equilibrium> equilibria = detail::extreme_equilibria(game, budget);
    std::vector<std::vector<Mix>> found;
    CAPTURE(trial);
    for (const detail::Equilibrium& equilibrium : equilibria) {
      found.push_back(equilibrium.mixes);
      REQUIRE(equilibrium.payoffs == game.expected(equilibrium.mixes));
    }
    REQUIRE(found == expected);
    degenerate += std::ranges::max(detail::components_of(equilibria)) + 1 < found.size() ? 1 : 0;
  }
  CHECK(degenerate > 25);
}

TEST_CASE("strategic: the optimal faces of a zero-sum game give the equilibria of the general method") {
  Dice dice(31);
  Budget by_faces{Limits{}};
  Budget in_general{Limits{}};
  int with_several = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const NormalForm game = random_game(dice, trial, 7, true);
    // Doubling one player's payoffs keeps the equilibria, but not the sum.
    NormalForm doubled = game;
    for (std::size_t profile = 0; profile < game.profile_count(); ++profile) doubled.payoff(profile, 1) *= 2;
    const std::vector<detail::Equilibrium> found = detail::extreme_equilibria(game, by_faces);
    CAPTURE(trial);
    REQUIRE(std::ranges::equal(found, detail::extreme_equilibria(doubled, in_general), {},
                               &detail::Equilibrium::mixes, &detail::Equilibrium::mixes));
    with_several += found.size() > 1 ? 1 : 0;
  }
  CHECK(with_several > 25);
  CHECK(by_faces.work_done() < in_general.work_done());
}

TEST_CASE("strategic: pivots in machine words agree with fractions, into and out of overflow") {
  constexpr std::size_t size = 6;
  Dice dice(3);
  std::array<int, 2> pivots{};
  for (int trial = 0; trial < 40; ++trial) {
    PayoffMatrix exact(size, Mix(size));
    std::vector<detail::BigInt> entries;
    for (Mix& row : exact) {
      for (Rational& entry : row) {
        entry = Rational(dice.below(1 << 20) - (1 << 19)) * (1 << trial % 20);
        entries.push_back(detail::big_numerator(entry));
      }
    }
    detail::Dictionary dictionary(size, size, entries);
    Rational determinant = 1;
    for (int step = 0; step < 12; ++step) {
      const std::size_t row = 1 + dice.below(size - 1);
      const std::size_t column = 1 + dice.below(size - 1);
      const PayoffMatrix old = exact;
      dictionary.assign_pivoted(detail::Dictionary(dictionary), row, column);
      ++pivots[dictionary.is_in_words() ? 1 : 0];
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j) {
          if (i != row)
            exact[i][j] = j == column
                              ? -old[i][j]
                              : (old[i][j] * old[row][column] - old[i][column] * old[row][j]) / determinant;
          if (i == row && j == column) exact[i][j] = determinant;
          REQUIRE(detail::to_rational(dictionary.at(i, j)) == exact[i][j]);
        }
      }
      determinant = old[row][column];
      REQUIRE(dictionary.minor_sign(0, 1, 2, 3) ==
              (exact[0][2] * exact[1][3] - exact[0][3] * exact[1][2]).sign());
    }
  }
  CHECK(pivots[0] > 30);
  CHECK(pivots[1] > 30);
}

TEST_CASE("strategic: a coordination game has an equilibrium for every set of strategies") {
  PayoffMatrix diagonal;
  for (std::size_t row = 0; row < 8; ++row) diagonal.push_back(detail::pure_mix(8, row));
  Budget budget;
  CHECK(detail::extreme_equilibria(NormalForm(diagonal, diagonal), budget).size() == 255);
}

TEST_CASE("strategic: values and dominance agree with trying every corner") {
  Dice dice(5);
  Budget budget;
  int by_mixes = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const NormalForm game = random_game(dice, trial, 4, trial % 3 == 0);
    CAPTURE(trial);
    const std::vector<Mix> mixes{detail::maximin(game.matrix_of(0), budget).mix,
                                 detail::maximin(game.matrix_of(1), budget).mix};
    REQUIRE(detail::safety_levels(game, budget) ==
            Payoffs{slow_value(game.matrix_of(0)), slow_value(game.matrix_of(1))});
    if (trial % 3 == 0) REQUIRE(is_nash(game, mixes));

    // Between two players, a strategy is undominated just if it is a best reply to some mix.
    std::vector<std::vector<std::size_t>> kept(2);
    for (const std::size_t player : {0U, 1U}) {
      kept[player].resize(game.strategy_count(player));
      std::iota(kept[player].begin(), kept[player].end(), 0);
    }
    for (std::size_t turn = 0; turn < 12; ++turn) {
      const PayoffMatrix matrix = game.restricted(kept).matrix_of(turn % 2);
      std::set<std::size_t> replies;
      for (const Mix& mix : corner_mixes(matrix)) {
        const Mix earnings = detail::earnings_against(matrix, mix);
        for (std::size_t row = 0; row < matrix.size(); ++row) {
          if (earnings[row] == std::ranges::max(earnings)) replies.insert(kept[turn % 2][row]);
        }
      }
      kept[turn % 2].assign(replies.begin(), replies.end());
    }
    REQUIRE(detail::iterated_dominance(game, detail::Dominators::mixed, budget).kept == kept);
    by_mixes += detail::iterated_dominance(game, detail::Dominators::pure, budget).kept != kept ? 1 : 0;
  }
  CHECK(by_mixes > 0);
}

TEST_CASE("strategic: correlated advice is obeyed, and gives no less than any Nash equilibrium") {
  Dice dice(7);
  Budget budget;
  for (int trial = 0; trial < 60; ++trial) {
    const NormalForm game = random_game(dice, trial, 3);
    const detail::CorrelatedEquilibrium best = detail::best_correlated(game, budget);
    CAPTURE(trial);
    REQUIRE(sum_of(best.chances) == 1);
    for (const std::size_t player : {0U, 1U}) {
      Rational payoff;
      PayoffMatrix gains(game.strategy_count(player), Mix(game.strategy_count(player)));
      for (std::size_t profile = 0; profile < game.profile_count(); ++profile) {
        payoff += best.chances[profile] * game.payoff(profile, player);
        for (std::size_t other = 0; other < gains.size(); ++other)
          gains[game.strategy_in(profile, player)][other] +=
              best.chances[profile] *
              (game.payoff(game.deviation(profile, player, other), player) - game.payoff(profile, player));
      }
      REQUIRE(payoff == best.payoffs[player]);
      for (const Mix& row : gains) REQUIRE(std::ranges::max(row) == 0);
    }
    for (const detail::Equilibrium& equilibrium : detail::extreme_equilibria(game, budget))
      REQUIRE(sum_of(equilibrium.payoffs) <= sum_of(best.payoffs));
  }
}

TEST_CASE("strategic: Nash's bargain is a lottery of two cells, and no cell lies beyond its tangent") {
  Dice dice(9);
  Budget budget;
  for (int trial = 0; trial < 120; ++trial) {
    const NormalForm game = random_game(dice, trial);
    const Payoffs threat = detail::safety_levels(game, budget);
    const Payoffs bargain = detail::nash_bargain(game, threat);
    const Payoffs gains{bargain[0] - threat[0], bargain[1] - threat[1]};
    CAPTURE(trial);
    REQUIRE(std::ranges::min(gains) >= 0);
    bool is_lottery = false;
    for (std::size_t one = 0; one < game.profile_count(); ++one) {
      const Payoffs a{game.payoff(one, 0) - bargain[0], game.payoff(one, 1) - bargain[1]};
      REQUIRE(a[0] * gains[1] + a[1] * gains[0] <= 0);
      REQUIRE((std::ranges::min(a) < 0 || sum_of(a) == 0));
      for (std::size_t other = 0; other <= one; ++other) {
        const Payoffs b{game.payoff(other, 0) - bargain[0], game.payoff(other, 1) - bargain[1]};
        is_lottery |= a[0] * b[1] == a[1] * b[0] && a[0] * b[0] + a[1] * b[1] <= 0;
      }
    }
    REQUIRE(is_lottery);
  }
}

TEST_CASE("strategic: offers agree with backward induction") {
  const Budget budget;
  for (int tenths = 0; tenths < 36; ++tenths) {
    const Mix patience{Rational(tenths / 6, 5), Rational(tenths % 6, 5)};
    for (std::uint64_t rounds = 1; rounds < 8; ++rounds) {
      Rational kept = 1;
      for (std::uint64_t round = rounds; round > 0; --round) {
        REQUIRE(detail::Offers{patience, rounds}.proposers_share(round, budget) == kept);
        kept = 1 - patience[(round - 1) % 2] * kept;
      }
    }
  }
}

TEST_CASE("strategic: the repeated dilemma agrees with playing round by round") {
  Dice dice(11);
  Budget budget;
  const Rational speck = detail::power(10, -30);
  for (int trial = 0; trial < 90; ++trial) {
    const int steps = 1 + trial % 3;
    const detail::MemoryOne first = random_strategy(dice, steps);
    const detail::MemoryOne second = random_strategy(dice, steps);
    detail::Dilemma game{.payoffs = {3, 0, 5, 1}, .noise = trial % 5 == 4 ? Rational(1, 10) : 0};
    const auto mean = [&] { return detail::payoffs_per_round(game, first, second, budget)[0]; };
    CAPTURE(trial);
    const Rational long_run = mean();
    // A sure path is in its cycle after 4 rounds, and every cycle's length divides 12.
    if (steps == 1 && game.noise == 0) REQUIRE(long_run == slow_mean(game, first, second, 4, 12));
    game.discount = 1 - speck;
    REQUIRE(detail::absolute(mean() - long_run) < 1'000'000 * speck);
    game.discount = Rational(1, 10);
    REQUIRE(detail::absolute(mean() - slow_mean(game, first, second, 0, 32)) < speck);
    game.discount = trial % 2 == 0 ? 1 : Rational(2, 3);
    game.rounds = 1 + dice.below(20);
    REQUIRE(mean() == slow_mean(game, first, second, 0, *game.rounds));
  }
}

TEST_CASE("strategic: no strategy beats a best reply, and two rounds need no more than a fixed rule") {
  Dice dice(13);
  Budget budget;
  for (int trial = 0; trial < 24; ++trial) {
    const detail::MemoryOne opponent = random_strategy(dice, 1 + trial % 3);
    detail::Dilemma game{.payoffs = {3, 0, 5, 1},
                         .discount = trial % 4 < 2 ? 1 : Rational(4, 5),
                         .noise = Rational(trial % 2, 20)};
    for (const std::optional<std::uint64_t> rounds : {std::optional<std::uint64_t>(), {2}, {7}}) {
      game.rounds = rounds;
      const detail::BestReply best = detail::best_reply(game, opponent, budget);
      CAPTURE(trial, rounds.value_or(0));
      if (rounds != 7)
        REQUIRE(best.payoffs ==
                detail::payoffs_per_round(game, best.phases.front().strategy, opponent, budget));
      for (int rival = 0; rival < 8; ++rival)
        REQUIRE(detail::payoffs_per_round(game, random_strategy(dice, 1 + rival % 2), opponent, budget)[0] <=
                best.payoffs[0]);
    }
  }
}

TEST_CASE("strategic: Blotto by shuffled detachments agrees with the whole table") {
  for (const std::string game :
       {"blotto:fields=1", "blotto:fields=2", "blotto:fields=3", "blotto:fields=4"}) {
    for (const std::string armies : {"0,0", "1,3", "3,3", "4,2", "4,3"}) {
      CAPTURE(game, armies);
      const std::string score = ask(game, armies, "score");
      CHECK(score == ask(game, armies, "score", {.plain = true}));
      CHECK(score == ask(game, armies, "score", {.follow = ask(game, armies, "mix")}));
    }
  }
}

}  // namespace grundy::testing::normal_forms
