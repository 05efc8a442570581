#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "games/grid/board.hpp"
#include "kernels/boards/domino_view.hpp"
#include "solve/search/engine.hpp"

namespace grundy::detail::search {

/// Domineering on at least two rows and two columns.
template <class Cells>
class DomineeringModel : public WonOrLost {
 public:
  static constexpr unsigned most_cells = std::min(capacity_of<Cells>, 64 + high_bits(note_bits) - 1);

  /// The empty cells.
  struct Node {
    Cells own;       ///< as the mover sees them
    Cells other;     ///< transposed
    Cells mirrored;  ///< as Left sees them in a mirror
    unsigned mover;
    bool should_lose = false;  ///< it follows the best move of a player who should win
  };

  DomineeringModel(const Board& board, Tuning tuning)
      : DomineeringModel(static_cast<unsigned>(board.height()), static_cast<unsigned>(board.width()),
                         tuning) {}
  [[nodiscard]] DomineeringModel fork() const { return *this; }

  [[nodiscard]] static bool fits(const Board& board) { return board.size() <= most_cells; }
  [[nodiscard]] bool suits(const Board& board) const {
    return board.width() == width_ && board.height() == height_;
  }
  [[nodiscard]] Node node_of(const Board& board, Player mover) const {
    Node node{0, 0, 0, 0};
    for (unsigned cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) == '.') node = joined(node, only(cell));
    }
    return mover == Player::left ? node : passed(node);
  }

  [[nodiscard]] TableKey key(const Node& node) const {
    const DominoView<Cells>& view = views_[0];
    const Cells upright = view.usable(node.mover == 0 ? node.own : node.other);
    const Cells mirrored = view.usable(node.mirrored);
    const Cells least =
        std::min(std::min(upright, mirrored), std::min(view.half_turn(upright), view.half_turn(mirrored)));
    return {low_word(least), low_word(least >> 32U >> 32U) << 1U | node.mover};
  }

  /// Who should win needs one good move, so only the best are counted out. Who should lose needs them all
  /// refuted.
  bool expand(const Node& node, auto& walker) {
    list_moves(node);
    if (ours_.size == 0) return false;
    walker.charge(4 * ours_.size);
    views_[node.mover].find_standings(ours_, order.for_mover);
    if (tuning_.bounds && wins_by_count(node)) return true;
    open_.resize(ours_.size);
    std::iota(open_.begin(), open_.end(), 0U);
    if (tuning_.bounds && node.should_lose) drop_refuted(node);

    views_[1 - node.mover].find_standings(theirs_, order.for_opponent);
    const unsigned best = rank_moves(node);
    for (const unsigned move : open_) {
      Node next = after(node, tops_[move]);
      next.should_lose = !node.should_lose && move == best;
      walker.offer(next, tuning_.ordering ? promises_[move] : 0);
    }
    return false;
  }

  void guess(const Node& node, std::vector<Guess>& guesses) {
    list_moves(node);
    views_[node.mover].find_standings(ours_, likely_wins.for_mover);
    views_[1 - node.mover].find_standings(theirs_, likely_wins.for_opponent);
    for (unsigned move = 0; move < ours_.size; ++move) guesses.push_back({standing_after(move), tops_[move]});
  }
  [[nodiscard]] Node after(const Node& node, Guess guess) const { return after(node, guess.move); }
  [[nodiscard]] bool is_worth_review(const Node& node) const { return tuning_.ordering && !node.should_lose; }
  static void choose(Node& node) { node.should_lose = true; }
  /// Promises count for a little, since they favour the moves that transpose.
  [[nodiscard]] static std::int32_t bonus(std::int32_t promise, bool is_in_hand) {
    return promise * order.eighths_in_review / (8 * point) + (is_in_hand ? 5 : 0);
  }

 private:
  using View = DominoView<Cells>;

  /// How moves are ranked. The numbers after the weights are in points of standing.
  struct Order {
    typename View::Weights for_mover;
    typename View::Weights for_opponent;
    std::int32_t strongest_habit;
    std::int32_t near_best;
    std::int32_t eighths_in_review;  ///< for each point
  };
  /// Chosen on boards of 50 to 64 cells.
  static constexpr Order small_proofs{{8, 4, 4, -1, -8, -3}, {-3, 8, 0, -1, -10, -3}, 14, 16, 6};
  /// Those weights, plus ones fitted to who wins 9x9 boards after 11 to 18 moves.
  static constexpr Order likely_wins{{10, 25, 9, -1, -32, -4}, {-1, 27, 9, 2, -31, -6}, 32, 36, 3};
  /// On a large board, a wrong first choice costs more than a long proof.
  static constexpr Order order = most_cells > 64 ? likely_wins : small_proofs;
  static constexpr std::int32_t point = 512;  // of promise, for one of standing

  using Survey = typename View::Survey;
  template <class Item>
  using ByMove = std::array<Item, Survey::room>;
  /// The moves that have lately won by a count, the last first.
  using Killers = std::array<std::uint8_t, 16>;

  /// A move that may lose to a killer and a count.
  struct Suspect {
    unsigned move;
    unsigned killers_tried = 0;
    unsigned end_of_trials = 0;
  };

  [[nodiscard]] Node after(const Node& node, unsigned top) const {
    return passed(joined(node, dominoes_[node.mover][top]));
  }
  [[nodiscard]] std::int32_t standing_after(unsigned move) const {
    return static_cast<std::int32_t>(ours_.standing[move] - theirs_.standing[move]);
  }

  void list_moves(const Node& node) {
    unsigned move = 0;
    for (Cells tops = views_[node.mover].tops(node.own); tops != 0; tops = without_lowest_bit(tops), ++move) {
      tops_[move] = static_cast<std::uint8_t>(first_bit(tops));
      const Node& domino = dominoes_[node.mover][tops_[move]];
      ours_.empty[move] = node.own ^ domino.own;
      theirs_.empty[move] = node.other ^ domino.other;
    }
    ours_.size = theirs_.size = move;
  }

  /// Tries one batch of the moves that stand best. The count is greedy, so spare lanes try them again after a
  /// half turn.
  bool wins_by_count(const Node& node) {
    const View& view = views_[node.mover];
    const std::int64_t best = std::ranges::max(std::span(ours_.standing).first(ours_.size));
    unsigned count = Survey::room;
    for (std::int64_t margin = order.near_best; count > View::batch && margin >= 0;
         margin = margin * 3 / 4 - 1) {
      count = 0;
      for (unsigned move = 0; move < ours_.size; ++move) {
        tried_[count] = static_cast<std::uint8_t>(move);
        count += ours_.standing[move] >= best - margin ? 1 : 0;
      }
    }
    count = std::min(count, View::batch);
    for (unsigned trial = 0; trial < count; ++trial) {
      trials_.empty[trial] = ours_.empty[tried_[trial]];
      trials_.empty[count + trial] = view.half_turn(trials_.empty[trial]);
      tried_[count + trial] = tried_[trial];
    }
    trials_.size = std::min(2 * count, View::batch);
    view.find_leads(trials_);
    const auto lead_of = [&](unsigned trial) {
      return trials_.lead_as_first[trial] + trials_.lead_as_second[trial];
    };
    std::int64_t best_lead = lead_of(0);
    for (unsigned trial = 0; trial < trials_.size; ++trial) {
      best_lead = std::max(best_lead, lead_of(trial));
      if (trials_.lead_as_second[trial] < 0) continue;
      promote(node.mover, tops_[tried_[trial]]);
      return true;
    }
    // The moves that came closest stand a little better.
    for (unsigned trial = 0; trial < count; ++trial)
      ours_.standing[tried_[trial]] += std::max<std::int64_t>(0, 4 + lead_of(trial) - best_lead);
    return false;
  }

  /// Most moves lose by a count, at once or after one reply, which is mostly a killer.
  void drop_refuted(const Node& node) {
    constexpr std::int64_t close = -2;
    const unsigned replier = 1 - node.mover;
    views_[replier].find_leads(theirs_);
    open_.clear();
    suspects_.clear();
    for (unsigned move = 0; move < theirs_.size; ++move) {
      if (theirs_.lead_as_first[move] < close) {
        open_.push_back(move);
      } else if (theirs_.lead_as_first[move] <= 0) {
        suspects_.push_back({move});
      }
    }
    for (const Killers killers = killers_[replier]; !suspects_.empty();) {
      try_killers(replier, killers);
      std::size_t kept = 0;
      for (unsigned trial = 0; const Suspect suspect : suspects_) {
        while (trial < suspect.end_of_trials && trials_.lead_as_second[trial] < 0) ++trial;
        if (trial < suspect.end_of_trials) {
          promote(replier, tried_[trial]);
        } else if (suspect.killers_tried < killers.size()) {
          suspects_[kept++] = suspect;
        } else {
          open_.push_back(suspect.move);
        }
        trial = suspect.end_of_trials;
      }
      suspects_.resize(kept);
    }
  }

  /// Counts after the next four or more killers for each suspect, as many as fill whole batches.
  void try_killers(unsigned replier, const Killers& killers) {
    const View& view = views_[replier];
    const auto count = static_cast<unsigned>(suspects_.size());
    const unsigned each = (4 * count + View::batch - 1) / View::batch * View::batch / count;
    unsigned trial = 0;
    for (Suspect& suspect : suspects_) {
      const Cells empty = theirs_.empty[suspect.move];
      const Cells legal = view.tops(empty);
      const unsigned end = std::min(Survey::room, trial + each);
      while (trial < end && suspect.killers_tried < killers.size()) {
        const std::uint8_t killer = tried_[trial] = killers[suspect.killers_tried++];
        trials_.empty[trial] = empty ^ dominoes_[replier][killer].own;
        trial += static_cast<unsigned>(low_word(legal >> killer) & 1U);
      }
      suspect.end_of_trials = trial;
    }
    trials_.size = trial;
    view.find_leads(trials_);
  }

  void promote(unsigned player, std::uint8_t top) {
    for (std::uint8_t moved = top; std::uint8_t& killer : killers_[player]) {
      std::swap(killer, moved);
      if (moved == top) break;
    }
  }

  /// Sets the promises, and gives the best move. A winner who keeps to the same moves, in whatever order the
  /// loser makes theirs, meets the same positions again; so a move gains by having lately been best at this
  /// ply.
  unsigned rank_moves(const Node& node) {
    constexpr std::int32_t strongest_habit = order.strongest_habit * point;
    constexpr std::int32_t fading = 8;
    ByMove<std::int32_t>& habits = habits_[bit_count(node.own) / 2];
    unsigned best = open_.empty() ? 0 : open_.front();
    for (const unsigned move : open_) {
      std::int32_t& habit = habits[tops_[move]];
      promises_[move] = point * standing_after(move) - static_cast<std::int32_t>(move);
      if (!node.should_lose) promises_[move] += std::exchange(habit, habit - habit / fading);
      if (promises_[move] > promises_[best]) best = move;
    }
    if (!node.should_lose) habits[tops_[best]] += strongest_habit / fading;
    return best;
  }

  DomineeringModel(unsigned height, unsigned width, Tuning tuning)
      : height_(height), width_(width), views_{{{height, width}, {width, height}}}, tuning_(tuning) {
    for (unsigned cell = 0; cell < height * width; ++cell) {
      if (cell / width + 1 < height) dominoes_[0][cell] = joined(only(cell), only(cell + width));
      if (cell % width + 1 < width)
        dominoes_[1][first_bit(only(cell).other)] = passed(joined(only(cell), only(cell + 1)));
    }
  }

  /// With Left to move.
  [[nodiscard]] Node only(unsigned cell) const {
    const unsigned row = cell / width_;
    const unsigned column = cell % width_;
    return {Cells(1) << cell, Cells(1) << (column * height_ + row),
            Cells(1) << (row * width_ + width_ - 1 - column), 0};
  }
  /// The cells that are in just one of the two.
  [[nodiscard]] static Node joined(const Node& a, const Node& b) {
    return {a.own ^ b.own, a.other ^ b.other, a.mirrored ^ b.mirrored, a.mover};
  }
  [[nodiscard]] static Node passed(const Node& node) {
    return {node.other, node.own, node.mirrored, 1 - node.mover};
  }

  unsigned height_;
  unsigned width_;
  std::array<DominoView<Cells>, 2> views_;
  Tuning tuning_;
  std::array<std::array<Node, most_cells>, 2> dominoes_{};  // of each player, by the upper cell
  std::array<Killers, 2> killers_{};
  std::vector<ByMove<std::int32_t>> habits_{most_cells / 2 + 1};  // by ply, and by the upper cell

  // Of the position in hand.
  ByMove<std::uint8_t> tops_{};
  Survey ours_;    // the board after each move, as the mover sees it
  Survey theirs_;  // and as the opponent does
  ByMove<std::int32_t> promises_{};
  std::vector<unsigned> open_;  // the moves that are not refuted
  std::vector<Suspect> suspects_;
  Survey trials_;
  ByMove<std::uint8_t> tried_{};  // what led to each trial
};

}  // namespace grundy::detail::search
