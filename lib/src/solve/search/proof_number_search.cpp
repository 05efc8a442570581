// Couples G + *n by proof-number search, after Allis, and Lemoine and Viennot. Each open couple has two
// guesses: the work to prove it won, and to prove it lost. The search always goes down the cheapest proofs,
// lists the options of the part at the end, and revises the guesses on its way back.
#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "core/buffer.hpp"
#include "core/machine.hpp"
#include "core/memo.hpp"
#include "solve/search/move_counts.hpp"
#include "solve/search/searches.hpp"
#include "solve/workers.hpp"

namespace grundy::detail::search {
namespace {

/// The parts that have been met, and what is known of each.
class ProofGraph {
 public:
  using PartId = std::uint32_t;
  struct Couple {
    PartId part;
    unsigned heap;
  };
  static constexpr unsigned values = 64;

  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  [[nodiscard]] Key key_of(PartId part) const { return parts_[part].key; }
  [[nodiscard]] bool has(Key key) const { return ids_.get(key) != 0; }

  /// The work on a part is taken to grow as the cube of its size.
  void add(Key key, std::int32_t size, Budget& budget) {
    if (has(key)) return;
    if (ids_.crowded()) ids_.grow(budget);
    const auto side = static_cast<float>(std::max(size, 1));
    parts_.push_back({key, side * side * side});
    ids_.set(key, static_cast<std::uint32_t>(parts_.size()));
  }

  /// The parts with these keys, the largest first. Equal ones cancel.
  void list(std::span<const Key> keys, std::vector<PartId>& sum) const {
    sum.clear();
    for (const Key key : keys) {
      if (const PartId part = ids_.get(key) - 1; std::erase(sum, part) == 0) sum.push_back(part);
    }
    std::ranges::sort(sum, std::greater(), [&](PartId part) { return std::pair(parts_[part].work, part); });
  }

  /// Whether the mover wins, if that has been proved.
  [[nodiscard]] std::optional<bool> verdict(Couple couple) const {
    const Part& part = parts_[couple.part];
    if (part.value != unknown) return part.value != couple.heap;
    return (part.excluded >> couple.heap & 1U) != 0 ? std::optional(true) : std::nullopt;
  }

  /// Follows the cheapest proofs from the one couple in `path`. Gives the part at the end if its options are
  /// for the caller to list; it must then `release` it.
  [[nodiscard]] std::optional<PartId> descend(std::vector<Couple>& path) {
    while (parts_[path.back().part].options != nullptr) {
      const std::optional<Couple> next = revise(path.back());
      if (!next) return std::nullopt;
      path.push_back(*next);
    }
    Part& leaf = parts_[path.back().part];
    if (!std::exchange(leaf.is_claimed, true)) return path.back().part;
    leaf.work = std::min(2 * leaf.work, most_work);  // which sends this thread elsewhere
    return std::nullopt;
  }
  void release(PartId part) { parts_[part].is_claimed = false; }

  void set_options(PartId part, const Parts& listed) {
    Options& options = options_.emplace_back();
    options.open.reserve(listed.option_count());
    for (std::size_t option = 0; option < listed.option_count(); ++option) {
      list(listed.keys_of(option), sum_);
      if (summands_.size() + sum_.size() > UINT32_MAX || sum_.size() > UINT16_MAX) throw Unsuitable{};
      options.open.push_back(
          {static_cast<std::uint32_t>(summands_.size()), static_cast<std::uint16_t>(sum_.size())});
      summands_.append(sum_.data(), sum_.size());
    }
    parts_[part].options = &options;
  }

  void ascend(std::vector<Couple>& path) {
    for (; !path.empty(); path.pop_back()) {
      if (parts_[path.back().part].options != nullptr) static_cast<void>(revise(path.back()));
    }
  }

  /// The options that have been looked at since the last call.
  [[nodiscard]] std::uint64_t take_looks() { return std::exchange(looks_, 0); }

 private:
  static constexpr std::uint8_t unknown = UINT8_MAX;
  static constexpr float most_work = 1e30F;
  static constexpr float impossible = 1e35F;
  /// A loss takes a proof for every option, and a win for only one.
  static constexpr float loss_to_win = 4;

  /// The proof number and the disproof number.
  struct Work {
    float to_win = 0;
    float to_lose = 0;
  };
  /// The parts whose values are not known, and the sum of the values of the others.
  struct Option {
    std::uint32_t first_summand;
    std::uint16_t summands;
    std::uint8_t heap = 0;
  };
  struct Options {
    std::vector<Option> open;
    std::vector<Work> work_by_heap;  // zero for a couple that has not been visited
  };
  struct Part {
    Key key;
    float work;
    std::uint8_t value = unknown;
    bool is_claimed = false;
    std::uint64_t excluded = 0;  // a bit for each value that it is known not to have
    Options* options = nullptr;
  };

  [[nodiscard]] Work work_on(Couple couple) const {
    if (const std::optional<bool> wins = verdict(couple))
      return *wins ? Work{0, impossible} : Work{impossible, 0};
    const Part& part = parts_[couple.part];
    if (part.options != nullptr && couple.heap < part.options->work_by_heap.size()) {
      if (const Work work = part.options->work_by_heap[couple.heap]; work.to_win > 0) return work;
    }
    return {part.work, loss_to_win * part.work};
  }

  /// The next question on the way to a part's value.
  [[nodiscard]] Couple next_couple(PartId part) const {
    const auto heap = static_cast<unsigned>(std::countr_one(parts_[part].excluded));
    if (heap == values) throw Unsuitable{};
    return {part, heap};
  }

  /// Moves the values that have become known into the option's heap.
  [[nodiscard]] std::span<const PartId> open_parts(Option& option) {
    const std::span<PartId> parts(summands_.data() + option.first_summand, option.summands);
    option.summands = 0;
    for (const PartId part : parts) {
      if (parts_[part].value == unknown) {
        parts[option.summands++] = part;
      } else {
        option.heap ^= parts_[part].value;
      }
    }
    return parts.first(option.summands);
  }

  /// Of several parts, all but the largest need their values first.
  [[nodiscard]] Work work_on_sum(std::span<const PartId> parts) const {
    constexpr float share_of_largest = 0.3F;
    const auto next_step = [&](PartId part) {
      const Work work = work_on(next_couple(part));
      return std::min(work.to_win, work.to_lose);
    };
    float values_first = 0;
    for (const PartId part : parts.subspan(1)) values_first += next_step(part);
    const float largest = share_of_largest * next_step(parts.front());
    return {values_first + largest, values_first + loss_to_win * largest};
  }

  /// Works the couple out from its options, and gives the one to go on with, unless that settles it.
  [[nodiscard]] std::optional<Couple> revise(Couple couple) {
    if (verdict(couple)) return std::nullopt;
    Part& part = parts_[couple.part];
    Work work{impossible, 0};
    Couple cheapest{};
    const auto count_in = [&](Work reply, Couple next) {
      if (reply.to_lose < work.to_win) cheapest = next;
      work = {std::min(work.to_win, reply.to_lose), work.to_lose + std::min(reply.to_win, most_work)};
    };
    std::vector<Option>& open = part.options->open;
    looks_ += open.size();
    for (Option& option : open) {
      const std::span<const PartId> parts = open_parts(option);
      if (parts.empty()) {
        part.excluded |= std::uint64_t{1} << option.heap;
      } else if (parts.size() == 1) {
        const Couple next{parts.front(), couple.heap ^ option.heap};
        count_in(work_on(next), next);
      } else {
        count_in(work_on_sum(parts), next_couple(parts.back()));
      }
    }
    std::erase_if(open, [](const Option& option) { return option.summands == 0; });
    if (verdict(couple)) return std::nullopt;
    for (Couple lower{couple.part, 0}; lower.heap < couple.heap; ++lower.heap)
      count_in(work_on(lower), lower);
    if (work.to_lose == 0) {  // Every option is won, for the work on an open one is never 0.
      part.value = static_cast<std::uint8_t>(couple.heap);
      *part.options = {};
      return std::nullopt;
    }
    std::vector<Work>& by_heap = part.options->work_by_heap;
    if (by_heap.size() <= couple.heap) by_heap.resize(couple.heap + 1);
    by_heap[couple.heap] = {std::min(work.to_win, most_work), std::min(work.to_lose, most_work)};
    return cheapest;
  }

  Memo ids_;  // each plus one
  Buffer<Part> parts_;
  std::deque<Options> options_;
  Buffer<PartId> summands_;
  std::vector<PartId> sum_;
  std::uint64_t looks_ = 0;
};

/// Threads take turns at the graph, and list options side by side.
class ProofNumberSearch final : public CoupleSearch {
 public:
  ProofNumberSearch(Rules& rules, Budget& budget, Tuning tuning)
      : rules_(rules), budget_(budget), tuning_(tuning), lister_(rules, budget), workers_(rules, budget) {}

  bool has_value(Key key, unsigned value, unsigned threads) override {
    if (value >= ProofGraph::values) throw Unsuitable{};
    Parts parts;
    rules_.split(key, parts, budget_);
    for (const Key part : parts.keys) graph_.add(part, lister_.move_counts.size_of(part), budget_);
    std::vector<ProofGraph::PartId> sum;
    graph_.list(parts.keys, sum);
    if (sum.empty()) return value == 0;
    for (const ProofGraph::PartId part : std::span(sum).subspan(1)) {
      unsigned own = 0;
      while (wins({part, own}, threads)) ++own;
      value ^= own;
    }
    return !wins({sum.front(), value}, threads);
  }
  [[nodiscard]] std::uint64_t visits() const override { return visits_; }

 private:
  using Couple = ProofGraph::Couple;

  /// What one thread needs.
  struct Lister {
    Lister(Rules& own, Budget& budget) : rules(own), turn(budget), move_counts(own, budget) {}

    Rules& rules;
    Turn turn;
    MoveCounts move_counts;
    Parts options;
    std::vector<std::pair<Key, std::int32_t>> new_parts;  // with their sizes
    std::vector<Couple> path;
  };

  bool wins(Couple root, unsigned threads) {
    constexpr unsigned steps_before_threads = 500;
    if (root.heap >= ProofGraph::values) throw Unsuitable{};
    for (unsigned steps = 0; step(root, lister_); ++steps) {
      if (steps != steps_before_threads || workers_.gather(threads) == 1) continue;
      workers_.run(threads, [&](const Workers::Worker& worker) {
        Lister own(worker.rules, worker.budget);
        while (!workers_.is_stopped() && step(root, own)) {
        }
      });
    }
    return graph_.verdict(root).value();
  }

  /// False once the root is settled.
  bool step(Couple root, Lister& lister) {
    std::unique_lock lock(in_use_);
    if (graph_.verdict(root)) return false;
    lister.path.assign(1, root);
    const std::optional<ProofGraph::PartId> leaf = graph_.descend(lister.path);
    if (leaf) expand(*leaf, lister, lock);
    graph_.ascend(lister.path);
    Budget& budget = lister.turn.budget();
    budget.hold(graph_.size());
    const std::uint64_t looks = graph_.take_looks();
    lock.unlock();
    budget.tick(1 + looks / 8 + lister.move_counts.work());
    if (!leaf) relax();
    return true;
  }

  /// Lets go of the lock whenever it asks the rules.
  void expand(ProofGraph::PartId part, Lister& lister, std::unique_lock<std::mutex>& lock) {
    const Finally release([&] { graph_.release(part); });
    const auto unlocked = [&](const auto& work) {
      lock.unlock();
      const Finally lock_again([&] { lock.lock(); });
      work();
    };
    Budget& budget = lister.turn.budget();
    unlocked([&, key = graph_.key_of(part)] {
      lister.rules.expand_parts(key, Player::left, lister.turn, lister.options);
      budget.tick(4 * lister.options.keys.size());
    });
    lister.new_parts.clear();
    for (const Key key : lister.options.keys) {
      if (!graph_.has(key)) lister.new_parts.emplace_back(key, 1);
    }
    unlocked([&] {
      for (auto& [key, size] : lister.new_parts)
        size = tuning_.ordering ? lister.move_counts.size_of(key) : 1;
    });
    for (const auto& [key, size] : lister.new_parts) graph_.add(key, size, budget);
    graph_.set_options(part, lister.options);
    ++visits_;
  }

  Rules& rules_;
  Budget& budget_;
  Tuning tuning_;
  Lister lister_;
  Workers workers_;
  std::mutex in_use_;  // for the graph and the count
  ProofGraph graph_;
  std::uint64_t visits_ = 0;
};

}  // namespace

std::unique_ptr<CoupleSearch> make_proof_number_search(Rules& rules, Budget& budget, Tuning tuning) {
  return std::make_unique<ProofNumberSearch>(rules, budget, tuning);
}

}  // namespace grundy::detail::search
