#include "kernels/sowing/kalah_search.hpp"

#include "kernels/sowing/teams.hpp"
#include "solve/search/engine.hpp"
#include "solve/search/searches.hpp"

namespace grundy::detail::sowing {
namespace {

class KalahModel : public search::ReachesTarget<8> {
 public:
  struct Node {
    Board board;
    int target;  ///< odd or even as the seeds are, like every score
  };

  KalahModel(const Sower& sower, Tables& tables) : sower_(&sower), tables_(&tables) {
    for (int hole = 0; hole < sower.holes(); ++hole) to_store_ += in_hole(hole, sower.holes() - hole);
  }
  [[nodiscard]] KalahModel fork() const { return *this; }

  /// A key has 48 bits for each row.
  [[nodiscard]] static int most_seeds_on(int holes) { return holes <= 6 ? horizon - 1 : 63; }
  [[nodiscard]] search::TableKey key(const Node& node) const {
    const Row mine = sower_->holes() <= 6 ? node.board.mine : squeezed(node.board.mine);
    const Row theirs = sower_->holes() <= 6 ? node.board.theirs : squeezed(node.board.theirs);
    return {mine | theirs << 48U, theirs >> 16U};
  }

  [[nodiscard]] std::optional<bool> known(const Node& node) const {
    const int seeds = seeds_in(node.board);
    if (node.target <= -seeds || node.target > seeds) return node.target <= -seeds;
    if (sower_->choices(node.board) == 0) return Sower::final_score(node.board) >= node.target;
    if (tables_->has(seeds)) return tables_->score(node.board) >= node.target;
    return std::nullopt;
  }

  bool expand(const Node& node, auto& walker) const {
    Sower::Plays buffer;
    for (const Play& play : sower_->plays(node.board, buffer)) {
      const Node next{play.next, play.again ? node.target - play.gain : play.gain - node.target + 2};
      const std::optional<bool> verdict = known(next);
      if (verdict == play.again) return true;
      if (!verdict) walker.offer(next, promise_of(play), play.again);
    }
    walker.charge(8);
    return false;
  }

  /// A move that was good enough for a lower target comes early.
  std::optional<bool> rate(auto& option, auto& walker) const {
    if (const search::Note note = walker.table().find(option.key))
      option.promise += (option.again ? has_least(note) : has_most(note)) ? 16 : -4;
    return std::nullopt;
  }

 private:
  /// Six bits for each hole.
  [[nodiscard]] static Row squeezed(Row row) {
    row = (row & 0x003F003F003F003F) | (row & 0x3F003F003F003F00) >> 2U;
    row = (row & 0x00000FFF00000FFF) | (row & 0x0FFF00000FFF0000) >> 4U;
    return (row & 0xFFFFFF) | (row >> 32U) << 24U;
  }

  /// Gains first, and extra turns from the hole nearest the store. Then moves that leave the opponent few.
  [[nodiscard]] int promise_of(const Play& play) const {
    const Board after = play.again ? play.next : play.next.turned();
    const auto holes_in_use = [](Row row) { return seeds_in(filled(row) >> 7U); };
    const auto extra_turns = [&](Row row) { return sower_->holes() - holes_in_use(row ^ to_store_); };
    return 23 * play.gain + Sower::final_score(after) + holes_in_use(after.mine) -
           7 * holes_in_use(after.theirs) +
           (play.again ? 32 + 23 * play.hole + 4 * extra_turns(after.mine)
                       : play.hole + extra_turns(after.mine) - extra_turns(after.theirs));
  }

  const Sower* sower_;
  Tables* tables_;
  Row to_store_ = 0;  // the seeds that just reach it from each hole
};

}  // namespace

class KalahSearch::Prover : public search::Engine<KalahModel> {
 public:
  using Engine::Engine;
};

KalahSearch::KalahSearch(const Sower& sower, Tables& tables, Budget& budget)
    : sower_(sower),
      tables_(tables),
      budget_(budget),
      prover_(std::make_unique<Prover>(KalahModel(sower, tables), budget)) {}

KalahSearch::~KalahSearch() = default;

std::optional<std::uint64_t> KalahSearch::positions_needed(int seeds) const {
  // With the usual limit this admits the usual game, 6 holes of 4, but not 6 holes of 5.
  constexpr std::uint64_t boards_per_position = 100'000;
  if (seeds > KalahModel::most_seeds_on(sower_.holes())) return std::nullopt;
  return ways_to_share(seeds, 2 * sower_.holes() + 1) / boards_per_position;
}

/// Most of the memory is left to the search.
bool KalahSearch::has_room_for(std::uint64_t boards, int seeds) {
  const std::uint64_t most_positions = budget_.limits().max_positions;
  return (most_positions == Limits().max_positions || boards <= most_positions) &&
         boards + memory_on_threads(sower_.holes(), seeds, budget_.threads()) <= budget_.memory_left() / 4;
}

int KalahSearch::score(const Board& board) {
  const unsigned threads = budget_.threads();
  const auto reaches = [&](std::int64_t target) {
    if (std::abs(target) > seeds_in(board)) return target < 0;
    const KalahModel::Node root{board, static_cast<int>(target + ((target + seeds_in(board)) & 1))};
    const std::optional<bool> known = prover_->model().known(root);
    return known ? *known : prover_->wins(root, threads);
  };
  const auto prove = [&] { return static_cast<int>(search::highest_reached(reaches)); };
  for (int seeds = 0;; ++seeds) {
    const std::uint64_t boards = tables_.boards_missing(seeds);
    if (tables_.has(seeds_in(board))) return tables_.score(board);
    if (boards == 0) continue;
    if (!has_room_for(boards, seeds)) return prove();
    // A board of a table takes about as long as a unit of the search's work.
    if (work_since_layer_ < boards) {
      const Finally count(
          [&, before = budget_.work_done()] { work_since_layer_ += budget_.work_done() - before; });
      if (const auto score = budget_.attempt(boards - work_since_layer_, prove)) return *score;
      budget_.check_allowance();
    }
    tables_.solve(seeds);
    work_since_layer_ = 0;
  }
}

}  // namespace grundy::detail::sowing
