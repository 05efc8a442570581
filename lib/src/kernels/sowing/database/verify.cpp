#include <grundy/database.hpp>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "kernels/sowing/database/folder.hpp"
#include "kernels/sowing/tables.hpp"

namespace grundy {
namespace detail::database {
namespace {

using namespace sowing;

class Verifier {
 public:
  Verifier(const std::string& folder, const Limits& limits)
      : database_(folder),
        budget_(limits),
        sower_(database_.rule(), database_.holes()),
        tables_(sower_, budget_) {}

  /// Returns the number of boards.
  std::uint64_t verify() {
    const std::uint64_t boards = ways_to_share(database_.up_to(), 2 * database_.holes() + 1);
    std::vector<LayerFile> layers;
    for (int seeds = 0; seeds <= database_.up_to(); ++seeds) layers.push_back(checksummed(seeds));
    budget_.reserve(boards + memory_on_threads(database_.holes(), database_.up_to(), budget_.threads()));
    std::uint64_t done = 0;
    for (const LayerFile& layer : layers) {
      const std::span<const Score> scores = load(layer);
      check_successors(layer, scores);
      // A cycle of wrong scores can bear itself out, so the layer is also solved anew.
      const Ranking ranking(tables_.rows(), layer.header().seeds);
      tables_.work_out(
          layer.header().seeds,
          [&](std::uint64_t block, std::span<const Score> right) {
            const std::uint64_t first = block * block_size;
            for (std::size_t i = 0; i < right.size(); ++i) {
              if (scores[first + i] != right[i]) report(layer, ranking.board(first + i), right[i]);
            }
          },
          [&](double part) { budget_.advance(done + part_of(scores.size(), part), boards); });
      done += scores.size();
    }
    return done;
  }

 private:
  LayerFile checksummed(int seeds) {
    try {
      LayerFile layer = database_.layer(seeds);
      for (std::uint64_t block = 0; block < layer.header().blocks.size(); ++block) {
        layer.check(block);
        budget_.check();
      }
      return layer;
    } catch (const InputError& error) {  // A layer of other rules is a fault too.
      throw Damaged(error.what());
    }
  }

  std::span<const Score> load(const LayerFile& layer) {
    const int seeds = layer.header().seeds;
    const std::span<Score> scores = tables_.add_layer(seeds);
    for (std::uint64_t block = 0; block < blocks_in(scores.size()); ++block, budget_.check())
      layer.read(block, scores.subspan(block * block_size, length_of(block, scores.size())));
    std::vector<std::uint64_t> histogram(layer.header().histogram.size());
    for (const Score score : scores) ++histogram[score + seeds];
    if (histogram != layer.header().histogram) layer.report_damage("its scores do not match its histogram");
    return scores;
  }

  /// By moves forwards, which the builder does not use.
  void check_successors(const LayerFile& layer, std::span<const Score> scores) {
    const Ranking ranking(tables_.rows(), layer.header().seeds);
    run_team(useful_threads(scores.size(), budget_.threads()), [&](unsigned member, unsigned members) {
      Sower::Plays buffer;
      for (std::uint64_t block = member; block < blocks_in(scores.size());
           block += members, budget_.check()) {
        const std::uint64_t first = block * block_size;
        ranking.each_board(first, length_of(block, scores.size()),
                           [&](const Board& board, std::size_t offset) {
                             int best = sower_.choices(board) == 0 ? Sower::final_score(board) : -most_seeds;
                             for (const Play& play : sower_.plays(board, buffer))
                               best = std::max(best, play.worth(tables_.score(play.next)));
                             if (best != scores[first + offset]) report(layer, board, best);
                           });
      }
    });
  }

  [[noreturn]] void report(const LayerFile& layer, const Board& board, int right) {
    layer.report_damage(fmt::format("it gives {} the score {}, but the moves give {}",
                                    text_of(board, database_.holes()), tables_.score(board), right));
  }

  Database database_;
  Budget budget_;
  Sower sower_;
  Tables tables_;
};

}  // namespace
}  // namespace detail::database

CheckResult verify_database(const std::string& folder, const Limits& limits) {
  try {
    const std::uint64_t checked = detail::database::Verifier(folder, limits).verify();
    return {true, checked, fmt::format("Verified {}.", database_info(folder).summary())};
  } catch (const detail::database::Damaged& damage) {
    return {.message = damage.what()};
  }
}

}  // namespace grundy
