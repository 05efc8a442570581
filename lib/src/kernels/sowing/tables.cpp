#include "kernels/sowing/tables.hpp"

#include "kernels/sowing/teams.hpp"

namespace grundy::detail::sowing {

std::vector<int> Tables::layers_missing(int seeds) const {
  std::vector<int> missing;
  for (int layer = 0; layer <= seeds; ++layer) {
    if (!has(layer) && (layer != seeds - 1 || sower_.may_gain(1))) missing.push_back(layer);
  }
  return missing;
}

std::uint64_t Tables::boards_missing(int seeds) const {
  std::uint64_t boards = 0;
  for (const int layer : layers_missing(seeds)) boards += ways_to_share(layer, 2 * sower_.holes());
  return boards;
}

void Tables::solve(int seeds) {
  const std::uint64_t boards = boards_missing(seeds);
  budget_.require_work(boards);
  // The usual bound on positions is meant for solvers that spend many bytes on each.
  if (budget_.limits().max_positions != Limits().max_positions) budget_.hold(boards);
  budget_.reserve(boards + memory_on_threads(sower_.holes(), seeds, budget_.threads()));
  std::uint64_t done = 0;
  for (const int layer : layers_missing(seeds)) {
    rows_.extend_to(layer);
    Layer solved{Ranking(rows_, layer)};
    solved.scores = Pages<Score>(solved.ranking.size());
    work_out(
        layer,
        [&](std::uint64_t block, std::span<const Score> scores) {
          std::ranges::copy(scores, &solved.scores[block * block_size]);
        },
        [&](double part) { budget_.advance(done + part_of(solved.ranking.size(), part), boards); });
    done += solved.ranking.size();
    layers_[layer] = std::move(solved);
  }
}

std::span<Score> Tables::add_layer(int seeds) {
  rows_.extend_to(seeds);
  const Ranking ranking(rows_, seeds);
  return layers_[seeds].emplace(ranking, Pages<Score>(ranking.size())).scores;
}

void Tables::work_out(int seeds, const std::function<void(std::uint64_t, std::span<const Score>)>& take,
                      const Reporter& report) {
  const Ranking ranking(rows_, seeds);
  const auto read = [&](int smaller, std::uint64_t block, std::span<Score> scores) {
    std::copy_n(&layers_[smaller].value().scores[block * block_size], scores.size(), scores.begin());
  };
  run_on_threads(useful_threads(ranking.size(), budget_.threads()), [&](Team& team) {
    const Share share = solve_layer(sower_, ranking, read, team, team.rank() == 0 ? report : [](double) {});
    std::vector<Score> scores;
    for (std::uint64_t block = team.rank(); block < blocks_in(ranking.size()); block += team.size()) {
      scores.resize(length_of(block, ranking.size()));
      share.read(block, scores);
      take(block, scores);
    }
  });
}

}  // namespace grundy::detail::sowing
