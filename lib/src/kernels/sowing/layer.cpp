// Retrograde analysis with counters, after Romein and Bal. A board knows the best that any answered move is
// worth, and how many moves are still open. It is settled when none is open, or when its best reaches the
// bar, the most that an unsettled board can still be worth. The bar falls from all the seeds to 1; what is
// unsettled then is worth 0. A settled board sends each of its parents a message with the worth of that move.
#include "kernels/sowing/layer.hpp"

#include <cstring>

#include "core/hash.hpp"
#include "core/vectorise.hpp"

namespace grundy::detail::sowing {
namespace {

/// The best worth in the high byte. In the low byte, the open moves, and the top bits once it is settled.
using Cell = std::int16_t;
constexpr int open_bits = 0xFF;
constexpr int settled_bit = 0x80;
constexpr int settled_mark = 0xF0;  // stays above `settled_bit` while the other moves are answered
constexpr int worthless = -128;

/// A place in the receiver's cells above a byte of score.
using Message = std::uint64_t;
constexpr Message message_of(std::uint64_t place, int score) {
  return place << 8U | static_cast<std::uint8_t>(score);
}
constexpr int score_in(Message message) { return static_cast<Score>(message & 0xFFU); }

/// Few enough to stay in the processor's cache, but on a cluster enough to make each batch worth sending.
constexpr std::size_t messages_per_round(unsigned members) {
  return std::max<std::size_t>(32, members) * 512;
}
constexpr std::size_t rounds_in_queue = 16;
constexpr std::size_t cells_per_scan = 64;

constexpr bool is_ready(int cell, int bar) {
  // Without short cuts, so that it compiles to no branch.
  return (static_cast<int>((cell & settled_bit) == 0) &
          (static_cast<int>((cell & open_bits) == 0) | static_cast<int>(cell >= bar * 256))) != 0;
}

/// A bit for each of `cells_per_scan` cells that can be settled.
std::uint64_t ready_among(const Cell* cells, int bar) {
  std::array<std::uint8_t, cells_per_scan> flags{};
  const auto least = static_cast<Cell>(bar * 256);
  for (std::size_t i = 0; i < cells_per_scan; ++i) {
    const auto open = static_cast<Cell>(cells[i] & open_bits);
    flags[i] = static_cast<std::uint8_t>(static_cast<int>(open < settled_bit) &
                                         (static_cast<int>(open == 0) | static_cast<int>(cells[i] >= least)));
  }
  std::uint64_t ready = 0;
  for (std::size_t i = 0; i < cells_per_scan; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[i], sizeof eight);
    if constexpr (std::endian::native == std::endian::big) eight = __builtin_bswap64(eight);
    ready |= std::uint64_t{gathered(eight << 7U)} << i;
  }
  return ready;
}

std::uint64_t blocks_of_member(std::uint64_t boards, unsigned rank, unsigned members) {
  return (blocks_in(boards) + members - 1 - rank) / members;
}

std::uint64_t memory_of_member(std::uint64_t boards, unsigned members) {
  const std::uint64_t buffers = 2 * rounds_in_queue * messages_per_round(members) * sizeof(Message);
  return blocks_of_member(boards, 0, members) * block_size * sizeof(Cell) +
         (boards > block_size ? buffers : 0);
}

class Member {
 public:
  Member(const Sower& sower, const Ranking& ranking, Team& team, const Reporter& report)
      : sower_(sower),
        ranking_(ranking),
        team_(team),
        report_(report),
        rank_(team.rank()),
        members_(team.size()),
        round_size_(messages_per_round(members_)),
        per_member_((std::uint64_t{1} << 63U) / members_ + 1),
        cells_(ranking.size() < block_size && rank_ == 0
                   ? (ranking.size() / cells_per_scan + 1) * cells_per_scan
                   : blocks_of_member(ranking.size(), rank_, members_) * block_size),
        queue_(rounds_in_queue * std::min(round_size_, cells_.size()) + 1),
        batches_(members_) {}

  Share solve(const BlockReader& finished) && {
    count_choices();
    hear_from_smaller_layers(finished);
    for (bar_ = std::max(ranking_.seeds(), 1); bar_ > 0; --bar_) {
      scanned_ = 0;
      do {
        run_tuned([&] { tell_parents(); });
      } while (swap_messages(queued_ > 0 || scanned_ < cells_.size()));
    }
    return {std::move(cells_), members_};
  }

 private:
  [[nodiscard]] std::uint64_t index_of(std::uint64_t place) const {
    return (place / block_size * members_ + rank_) * block_size + place % block_size;
  }

  void count_choices() {
    for (std::uint64_t place = 0; place < cells_.size(); place += block_size) {
      const std::size_t length = length_of(index_of(place) / block_size, ranking_.size());
      Cell* const cells = &cells_[place];
      ranking_.each_board(index_of(place), length, [&](const Board& board, std::size_t offset) {
        const int choices = sower_.choices(board);
        cells[offset] =
            static_cast<Cell>(choices > 0 ? worthless * 256 + choices : Sower::final_score(board) * 256);
      });
      std::fill(cells + length, cells + std::min<std::uint64_t>(block_size, cells_.size() - place),
                settled_mark);
      report_(0);
    }
  }

  /// Adds the parents of a settled board to `drafts_`.
  void draft(const Board& child, int score, int gain) {
    sower_.each_parent(child, gain, [&](const Board& parent, Link link) {
      const int worth = link == Link::turn_passes ? gain - score
                        : link == Link::again     ? gain + score
                                                  : worthless;
      drafts_.emplace_back(parent, worth);
    });
  }

  /// Turns the drafts into messages. Apart from `draft`, whose branches would stall this arithmetic.
  void post() {
    const Ranking& ranking = ranking_;
    const std::uint64_t members = members_;
    const std::uint64_t per_member = per_member_;
    Team::Batch* const batches = batches_.data();
    for (const auto& [parent, worth] : drafts_) {
      const std::uint64_t index = ranking.index(parent);
      const std::uint64_t block = index / block_size;
      const auto own_block = static_cast<std::uint64_t>(static_cast<Uint128>(2 * block) * per_member >> 64U);
      batches[block - own_block * members].push_back(
          message_of(own_block * block_size + index % block_size, worth));
    }
    unsent_ += drafts_.size();
    drafts_.clear();
  }

  void tell_of_smaller(const Ranking& smaller, std::uint64_t first, std::span<const Score> scores) {
    const int gain = ranking_.seeds() - smaller.seeds();
    smaller.each_board(first, scores.size(),
                       [&](const Board& child, std::size_t offset) { draft(child, scores[offset], gain); });
    post();
  }

  void hear_from_smaller_layers(const BlockReader& finished) {
    std::vector<Score> scores;
    for (int seeds = 0; seeds < ranking_.seeds(); ++seeds) {
      if (!sower_.may_gain(ranking_.seeds() - seeds)) continue;
      const Ranking smaller(ranking_.rows(), seeds);
      for (std::uint64_t block = rank_; block < blocks_in(smaller.size()); block += members_) {
        scores.resize(length_of(block, smaller.size()));
        finished(seeds, block, scores);
        constexpr std::size_t slice = 256;
        for (std::size_t at = 0; at < scores.size(); at += slice) {
          run_tuned([&] {
            tell_of_smaller(smaller, block * block_size + at,
                            std::span(scores).subspan(at, std::min(slice, scores.size() - at)));
          });
          if (unsent_ >= round_size_) swap_messages(true);
        }
        report_(0);
      }
    }
    while (swap_messages(false)) continue;
  }

  void tell_parents() {
    std::array<Board, 64> children;
    while (unsent_ < round_size_) {
      while (queued_ < children.size() && scanned_ < cells_.size()) scan();
      const std::size_t count = std::min(queued_, children.size());
      if (count == 0) return;
      queued_ -= count;
      told_ += count;
      const Message* const settled = &queue_[queued_];
      for (std::size_t i = 0; i < count; ++i) children[i] = ranking_.board(index_of(settled[i] >> 8U));
      for (std::size_t i = 0; i < count; ++i) draft(children[i], score_in(settled[i]), 0);
      post();
    }
  }

  void scan() {
    for (std::uint64_t ready = ready_among(&cells_[scanned_], bar_); ready != 0; ready &= ready - 1) {
      const std::uint64_t place = scanned_ + std::countr_zero(ready);
      queue_[queued_++] = message_of(place, cells_[place] >> 8);
      cells_[place] |= settled_mark;
    }
    scanned_ += cells_per_scan;
  }

  /// False once no member has anything left to do or to say.
  bool swap_messages(bool has_work) {
    for (Team::Batch& batch : batches_) batch.push_back(has_work || unsent_ > 0 ? 1 : 0);
    unsent_ = 0;
    team_.exchange(batches_);
    bool goes_on = false;
    for (Team::Batch& batch : batches_) {
      goes_on |= batch.back() != 0;
      batch.pop_back();
      // With a full queue, the ready boards are left for a new scan, so that memory stays bounded.
      const bool queues = bar_ > 0 && queued_ + batch.size() < queue_.size();
      if (!queues) scanned_ = 0;
      run_tuned([&] { hear(batch, queues); });
      batch.clear();
    }
    report_(static_cast<double>(told_) / static_cast<double>(cells_.size() + 1));
    return goes_on;
  }

  void hear(std::span<const Message> messages, bool queues) {
    constexpr std::size_t lead = 48;
    Cell* const cells = cells_.data();
    Message* top = &queue_[queued_];
    const int bar = bar_;
    for (std::size_t i = 0; i < messages.size(); ++i) {
      __builtin_prefetch(&cells[messages[std::min(i + lead, messages.size() - 1)] >> 8U], 1);
      const std::uint64_t place = messages[i] >> 8U;
      const int cell =
          std::max<int>(cells[place], score_in(messages[i]) * 256 + (cells[place] & open_bits)) - 1;
      const int ready = static_cast<int>(queues) & static_cast<int>(is_ready(cell, bar));
      cells[place] = static_cast<Cell>(cell | (-ready & settled_mark));
      *top = message_of(place, cell >> 8);
      top += ready;
    }
    queued_ = static_cast<std::size_t>(top - queue_.data());
  }

  const Sower& sower_;
  const Ranking& ranking_;
  Team& team_;
  const Reporter& report_;
  unsigned rank_;
  unsigned members_;
  std::size_t round_size_;
  std::uint64_t per_member_;  // 2^63 / members_, to divide by multiplying
  Pages<Cell> cells_;
  Pages<Message> queue_;  // settled boards whose parents have not been told
  std::size_t queued_ = 0;
  std::vector<std::pair<Board, int>> drafts_;  // a parent, and the worth of its move
  std::vector<Team::Batch> batches_;
  std::size_t unsent_ = 0;
  std::uint64_t scanned_ = 0;
  std::uint64_t told_ = 0;
  int bar_ = 0;  // 0 until the smaller layers have been heard
};

}  // namespace

void Share::read(std::uint64_t block, std::span<Score> scores) const {
  const Cell* const cells = &cells_[block / members_ * block_size];
  for (std::size_t i = 0; i < scores.size(); ++i)
    scores[i] = static_cast<Score>((cells[i] >> 8) & -((cells[i] & settled_bit) >> 7));
}

Share solve_layer(const Sower& sower, const Ranking& ranking, const BlockReader& finished, Team& team,
                  const Reporter& report) {
  return Member(sower, ranking, team, report).solve(finished);
}

std::uint64_t memory_per_process(int holes, int seeds, unsigned members) {
  return memory_of_member(ways_to_share(seeds, 2 * holes), members) + Rows::memory_needed(holes, seeds);
}

std::uint64_t memory_on_threads(int holes, int seeds, unsigned threads) {
  const std::uint64_t boards = ways_to_share(seeds, 2 * holes);
  const unsigned members = useful_threads(boards, threads);
  return members * memory_of_member(boards, members) + Rows::memory_needed(holes, seeds);
}

unsigned useful_threads(std::uint64_t boards, unsigned threads) {
  return static_cast<unsigned>(std::min<std::uint64_t>(threads, blocks_in(boards)));
}

}  // namespace grundy::detail::sowing
