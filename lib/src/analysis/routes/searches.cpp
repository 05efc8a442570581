// The routes to the win/loss engine: each search by itself, and in a race with an exhaustive method.
#include "analysis/routes/searches.hpp"

#include "analysis/routes/race.hpp"
#include "kernels/boards/boards.hpp"

namespace grundy::detail {

Method<Result> result_by_values, result_by_graph;
Method<GrundyValue> grundy_by_search;
Method<Estimate> expectation_by_graph;

namespace {

using Odds = Race::Odds;
using search::BoardSearch;
using search::TurnSearch;

/// The searches of one game, each made when it is first needed.
class Searches {
 public:
  explicit Searches(const Query& query)
      : tuning_(query.solver.parts().get<search::Tuning>()),
        board_(search::make_board_search(query.rules(), query.budget(), tuning_)) {}
  [[nodiscard]] static Searches& of(const Query& query) {
    return query.workspace().parts().get<Searches>(query);
  }

  [[nodiscard]] BoardSearch::Fit fit(const Query& query) {
    return board_ ? board_->fit(query.key()) : BoardSearch::Fit::none;
  }

  [[nodiscard]] Result by_board(const Query& query, unsigned threads) {
    return won_if(board_->mover_wins(query.key(), query.player, threads));
  }

  [[nodiscard]] Result by_sums(const Query& query) {
    Theory& theory = query.solver.theory();
    if (!sums_) sums_ = search::make_sum_search(theory, query.traits().short_game, tuning_);
    std::vector<search::SumSearch::Summand> open;
    ValueId known = Store::zero;
    for (const Position& summand : summands_of(query.position)) {
      Kernel& kernel = query.solver.kernel(summand);
      const Key key = Access::key(summand);
      if (const std::optional<ValueId> value = kernel.value(key, theory)) {
        known = theory.store.add(known, *value);
      } else if (const std::optional<std::uint64_t> heap = kernel.grundy(key, false)) {
        known = theory.store.add(known, theory.store.nimber(*heap));
      } else {
        open.push_back({&rules_of(summand), key});
      }
    }
    return won_if(sums_->mover_wins(open, known, query.player));
  }

  [[nodiscard]] Result by_couples(const Query& query, unsigned threads) {
    return won_if(!has_value(query, 0, threads));
  }
  [[nodiscard]] GrundyValue grundy(const Query& query, unsigned threads) {
    unsigned value = 0;
    while (!has_value(query, value, threads)) ++value;
    return {value};
  }

  [[nodiscard]] Result by_turns(const Query& query, unsigned threads) {
    const TurnSearch::Goal goal = query.misere() ? TurnSearch::Goal::misere : TurnSearch::Goal::normal_play;
    if (!results_) results_ = search::make_turn_search(query.rules(), goal, query.budget(), tuning_);
    if (results_->reaches(query.key(), query.player, 1, threads)) return Result::win;
    return results_->reaches(query.key(), query.player, 0, threads) ? Result::draw : Result::loss;
  }

  [[nodiscard]] Estimate score(const Query& query, unsigned threads) {
    if (!scores_)
      scores_ = search::make_turn_search(query.rules(), TurnSearch::Goal::points, query.budget(), tuning_);
    const Player mover = query.own_turn ? query.player : opponent(query.player);
    const std::int64_t score = search::highest_reached(
        [&](std::int64_t target) { return scores_->reaches(query.key(), mover, target, threads); });
    return {query.own_turn ? score : -score};
  }

  Race for_result;
  Race for_grundy;
  Race for_score;

 private:
  [[nodiscard]] static Result won_if(bool wins) { return wins ? Result::win : Result::loss; }

  [[nodiscard]] bool has_value(const Query& query, unsigned value, unsigned threads) {
    // Best first lists the fewest moves, which pays where they are costly, as in Sprouts. On a bitboard they
    // cost less than the choice between them.
    const auto make = query.traits().short_game && !query.traits().concurrent
                          ? search::make_proof_number_search
                          : search::make_couple_search;
    if (!couples_) couples_ = make(query.rules(), query.budget(), tuning_);
    return couples_->has_value(query.key(), value, threads);
  }

  search::Tuning tuning_;
  std::unique_ptr<BoardSearch> board_;
  std::unique_ptr<search::SumSearch> sums_;
  std::unique_ptr<search::CoupleSearch> couples_;
  std::unique_ptr<TurnSearch> results_;
  std::unique_ptr<TurnSearch> scores_;
};

/// A game that has gone to the trouble of a hook expects to be searched.
bool has_hooks(const Query& query) {
  return query.rules().promise(query.key(), query.player) || query.rules().bounds(query.key(), query.player);
}

bool is_partizan(const Query& query) { return query.traits().features.partizan; }

template <class Work>
auto unless_unsuitable(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const search::Unsuitable&) {
    return std::nullopt;
  }
}

}  // namespace

bool may_search(const Query& query) {
  return !query.solver.settings().plain && (query.traits().short_game || !query.traits().finite);
}

bool suits_board_search(const Query& query) {
  return may_search(query) && Searches::of(query).fit(query) != BoardSearch::Fit::none;
}

bool suits_sum_search(const Query& query) { return may_search(query) && is_partizan(query); }

bool suits_couple_search(const Query& query) {
  return may_search(query) && !is_partizan(query) && query.traits().splits &&
         (query.traits().short_game || has_hooks(query));
}

bool suits_race(const Query& query) {
  return suits_couple_search(query) ||
         (suits_sum_search(query) && (query.traits().splits || is_sum(query.position)));
}

bool suits_turn_race(const Query& query) {
  const Features& features = query.traits().features;
  if (!may_search(query)) return false;
  if (!has_plain_moves(features)) return true;
  if (is_partizan(query)) return query.misere() || !suits_race(query);
  return !query.traits().splits && has_hooks(query);
}

bool suits_grundy_race(const Query& query) { return suits_couple_search(query) && has_hooks(query); }

bool suits_score_search(const Query& query) {
  return may_search(query) && query.objective == Objective::score;
}

std::optional<Result> result_by_board_search(const Query& query) {
  return Searches::of(query).by_board(query, query.budget().threads());
}

std::optional<Result> result_by_sum_search(const Query& query) {
  return unless_unsuitable([&] { return Searches::of(query).by_sums(query); });
}

std::optional<Result> result_by_couple_search(const Query& query) {
  return unless_unsuitable([&] { return Searches::of(query).by_couples(query, query.budget().threads()); });
}

std::optional<Result> result_by_turn_search(const Query& query) {
  return unless_unsuitable([&] { return Searches::of(query).by_turns(query, query.budget().threads()); });
}

std::optional<GrundyValue> grundy_by_couple_search(const Query& query) {
  return unless_unsuitable([&] { return Searches::of(query).grundy(query, query.budget().threads()); });
}

std::optional<Estimate> expectation_by_search(const Query& query) {
  return unless_unsuitable([&] { return Searches::of(query).score(query, query.budget().threads()); });
}

std::optional<Result> result_by_race(const Query& query) {
  Searches& searches = Searches::of(query);
  const BoardSearch::Fit fit = searches.fit(query);
  const bool is_favoured = fit == BoardSearch::Fit::good || has_hooks(query);
  const auto by_values = [&] {
    const std::optional<Result> result = result_by_values(query);
    return result ? result : result_by_graph(query);
  };
  const auto by_search = [&](unsigned threads) {
    return fit != BoardSearch::Fit::none ? searches.by_board(query, threads)
           : is_partizan(query)          ? searches.by_sums(query)
                                         : searches.by_couples(query, threads);
  };
  return searches.for_result.run(query.budget(), query.traits().short_game,
                                 is_favoured ? Odds::good : Odds::even, by_values, by_search);
}

std::optional<Result> result_by_turn_race(const Query& query) {
  Searches& searches = Searches::of(query);
  // Values need no more positions than the graph, and tell at once who wins each of them.
  const bool has_values = is_partizan(query) && query.traits().short_game && !query.misere() &&
                          has_plain_moves(query.traits().features);
  return searches.for_result.run(
      query.budget(), query.traits().short_game, has_hooks(query) ? Odds::good : Odds::even,
      [&] { return has_values ? result_by_values(query) : result_by_graph(query); },
      [&](unsigned threads) { return searches.by_turns(query, threads); });
}

std::optional<GrundyValue> grundy_by_race(const Query& query) {
  Searches& searches = Searches::of(query);
  return searches.for_grundy.run(
      query.budget(), query.traits().short_game, Odds::good, [&] { return grundy_by_search(query); },
      [&](unsigned threads) { return searches.grundy(query, threads); });
}

std::optional<Estimate> expectation_by_race(const Query& query) {
  Searches& searches = Searches::of(query);
  return searches.for_score.run(
      query.budget(), query.traits().short_game, has_hooks(query) ? Odds::good : Odds::poor,
      [&] { return expectation_by_graph(query); },
      [&](unsigned threads) { return searches.score(query, threads); });
}

}  // namespace grundy::detail
