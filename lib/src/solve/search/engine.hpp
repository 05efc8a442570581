#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "core/machine.hpp"
#include "core/vectorise.hpp"
#include "solve/search/notes.hpp"
#include "solve/search/reviewer.hpp"
#include "solve/search/reviews.hpp"
#include "solve/search/table.hpp"
#include "solve/search/tuning.hpp"
#include "solve/workers.hpp"

// The search for "does the mover win?": depth first, best move first, to the first win. What a position
// is, and what winning means, is up to a model:
//
//     struct Node;                                      // a position, the mover, and the mover's aim
//     static constexpr unsigned note_bits;
//     TableKey key(const Node&);
//     std::optional<bool> recall(Note, const Node&);    // whether the mover wins, if the note tells
//     Note learn(Note, const Node&, bool wins);
//     bool expand(const Node&, Walker&);                // `offer`s the options; true for a plain win
//
// These are optional:
//
//     std::optional<bool> rate(Option&, Walker&);       // costly bounds and promise, after the table
//     void prepare(Node&, Walker&);                     // simplifies an option whose turn has come
//     Model fork() const;                               // one for another thread
//     Model fork(const Workers::Worker&) const;         // the same, if that needs rules of its own
//     static constexpr bool counts_bits = true;         // it is worth compiling for newer processors too
//
// A model that `CanGuess` has its choice of move reviewed by a `Reviewer`, wherever a position takes long.
// It also needs
//
//     bool is_worth_review(const Node&);                // false where every move is expected to lose
//     std::int32_t bonus(promise, is_in_hand);          // added to the standing that a review finds
//     void choose(Node&);                               // marks an option that a review has put first
namespace grundy::detail::search {

template <class Model>
class Engine {
 public:
  using Node = typename Model::Node;
  struct Option {
    Node node;
    TableKey key;
    std::int32_t promise;      ///< the highest is tried first
    bool again;                ///< the same player moves next
    bool is_deferred = false;  ///< another thread was busy with it
  };
  class Walker;

  /// Unless the game `is_short`, a very long line of play is taken for a cycle, and throws `Unsuitable`. A
  /// proof that is found without one holds whatever cycles lie elsewhere.
  Engine(Model model, Budget& budget, bool is_short = true)
      : model_(std::move(model)), budget_(budget), deepest_(is_short ? SIZE_MAX : 4096) {}
  /// For a model that asks these rules.
  Engine(Model model, Rules& rules, Budget& budget)
      : Engine(std::move(model), budget, rules.traits().short_game) {
    workers_.emplace(rules, budget);
  }

  [[nodiscard]] Model& model() { return model_; }
  [[nodiscard]] std::uint64_t visits() const { return visits_; }

  /// If this is interrupted, the next call goes on from what the table holds.
  [[nodiscard]] bool wins(const Node& root, unsigned threads) {
    constexpr std::uint64_t visits_before_threads = 5000;
    for (;;) {
      if (is_crowded()) table_.grow(budget_);
      const bool is_long = visits_ - visits_answered_ >= visits_before_threads;
      pause_at_ = threads > 1 && !is_long ? visits_answered_ + visits_before_threads : UINT64_MAX;
      if (const std::optional<bool> verdict = run(root, is_long ? threads : 1)) {
        visits_answered_ = visits_;
        return *verdict;
      }
    }
  }

 private:
  struct Paused {};

  [[nodiscard]] bool is_crowded() const { return table_.may_grow() && 2 * filled_ > table_.capacity(); }

  /// All threads search from the root, and each defers the moves that another is busy with (ABDADA).
  std::optional<bool> run(const Node& root, unsigned threads) {
    std::atomic<int> verdict = -1;
    const auto walk = [&](Model& model, bool leads) {
      const Finally stop_the_others([&] { stop_ = true; });
      try {
        Walker walker(*this, model, leads);
        verdict = walker.wins(root) ? 1 : 0;
        if (leads) budget_.tick(walker.unreported_work());
      } catch (const Paused&) {  // NOLINT(bugprone-empty-catch): there is no verdict
      }
    };
    stop_ = false;
    is_shared_ = threads > 1 && can_fork(threads);
    table_.share(is_shared_);
    const Finally alone_again([&] { table_.share(false); });
    if (is_shared_) {
      busy_ = std::vector<std::atomic<std::uint32_t>>(busy_slots);
      run_forks(threads, walk);
    }
    if (!is_shared_) walk(model_, true);
    return verdict < 0 ? std::nullopt : std::optional(verdict == 1);
  }

  static constexpr bool forks_alone = requires(const Model& model) { model.fork(); };
  [[nodiscard]] bool can_fork(unsigned threads) {
    return forks_alone || (workers_ && workers_->gather(threads) > 1);
  }

  void run_forks(unsigned threads, const auto& walk) {
    if constexpr (forks_alone) {
      run_team(threads, [&](unsigned index, unsigned /*count*/) {
        Model own = model_.fork();
        walk(own, index == 0);
      });
    } else if constexpr (requires(const Workers::Worker& worker) { model_.fork(worker); }) {
      workers_.value().run(threads, [&](const Workers::Worker& worker) {
        Model own = model_.fork(worker);
        walk(own, worker.index == 0);
      });
    }
  }

  /// By the leading thread.
  void report(std::uint64_t work) {
    if ((visits_ - visits_answered_) / visits_per_position > budget_.limits().max_positions) {
      visits_answered_ = visits_;
      budget_.refuse_positions();
    }
    budget_.hold(std::min<std::uint64_t>(filled_, budget_.limits().max_positions));
    budget_.tick(work);
    if (is_crowded() || visits_ >= pause_at_) stop_ = true;
  }

  static constexpr std::size_t busy_slots = 4096;

  Model model_;
  Budget& budget_;
  std::size_t deepest_;
  std::optional<Workers> workers_;
  TranspositionTable<Model::note_bits> table_;
  std::vector<std::atomic<std::uint32_t>> busy_;  // hashes of the positions that some thread has long been in
  Reviews<Option> reviews_;
  bool is_shared_ = false;
  std::uint64_t pause_at_ = 0;
  std::uint64_t visits_answered_ = 0;
  alignas(64) std::atomic<bool> stop_ = false;
  std::atomic<std::uint64_t> visits_ = 0;
  std::atomic<std::uint64_t> filled_ = 0;
};

/// One thread's search, with its stack on the heap.
template <class Model>
class Engine<Model>::Walker {
 public:
  Walker(Engine& engine, Model& model, bool leads)
      : engine_(engine), table_(engine.table_), model_(model), leads_(leads) {}
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  ~Walker() { hand_in_counts(); }

  void offer(const Node& node, std::int32_t promise = 0, bool again = false) {
    options_.push_back({node, model_.key(node), promise, again});
    table_.prefetch(options_.back().key);
  }
  /// Reports work beyond the usual for a move.
  void charge(std::uint64_t units) { work_ += units; }
  [[nodiscard]] std::uint64_t unreported_work() const { return work_; }
  [[nodiscard]] const auto& table() const { return table_; }

  /// A model may call this from `prepare`, to ask a question of its own.
  [[nodiscard, gnu::noinline]] bool wins(const Node& root) {  // NOLINT(misc-no-recursion)
    constexpr unsigned most_nested = 500;
    if (++nested_ > most_nested) throw Unsuitable{};
    bool won = false;
    if constexpr (requires { Model::counts_bits; }) {
      run_tuned([&] { won = walk(root); });
    } else {
      won = walk(root);
    }
    --nested_;
    return won;
  }

 private:
  struct Frame {
    Option position;
    std::size_t first_option;
    std::uint64_t visits_before;
    bool has_tried_one = false;
    bool has_choice = false;  // a review has put the next move last among the options
    bool is_marked = false;
    bool is_long = false;             // it has lasted beyond a check
    std::uint64_t visits_booked = 0;  // for review
  };
  /// What a `Reviewer` needs of the search.
  struct Proofs {
    Walker& walker;

    void prefetch(const TableKey& key) const { walker.table_.prefetch(key); }
    [[nodiscard]] auto recall(const Node& node, const TableKey& key) const {
      return walker.recall(node, key);
    }
    void charge(std::uint64_t work) const {
      walker.charge(work);
      if (walker.work_ >= work_between_checks) walker.report();
    }
  };

  static constexpr std::uint64_t work_between_checks = 2048;

  bool walk(const Node& root) {  // NOLINT(misc-no-recursion)
    const std::size_t base = frames_.size();
    for (Option next{root, model_.key(root), 0, true};; next = take_best_option()) {
      bool won = visit(next);  // by the mover of the top frame
      if (work_ >= work_between_checks) won = check_in(base, won);
      while (frames_.size() > base && (won || options_.size() == frames_.back().first_option))
        won = leave(won);
      if (frames_.size() == base) return won;
    }
  }

  [[nodiscard]] std::optional<bool> recall(const Option& option) const {
    return recall(option.node, option.key);
  }
  [[nodiscard]] std::optional<bool> recall(const Node& node, const TableKey& key) const {
    const Note note = table_.find(key);
    return note == 0 ? std::nullopt : model_.recall(note, node);
  }

  /// Puts the option on the stack unless it is known. True if the mover of the top frame then has a win.
  bool visit(Option option) {  // NOLINT(misc-no-recursion)
    if constexpr (requires { model_.prepare(option.node, *this); }) {
      model_.prepare(option.node, *this);
      option.key = model_.key(option.node);
    }
    if (const std::optional<bool> known = recall(option)) return *known == option.again;
    if (frames_.size() >= engine_.deepest_) throw Unsuitable{};
    const std::size_t first = options_.size();
    // Without a mark at once, two threads that finish one move together would start the next together.
    const bool is_worth_marking = !frames_.empty() && frames_.back().is_long;
    frames_.push_back({option, first, visits_++});
    if (is_worth_marking) mark(frames_.back());
    const bool won = model_.expand(option.node, *this);
    work_ += 4 + options_.size() - first;
    if (won || prune(first, [&](const Option& next) { return recall(next); })) return true;
    if constexpr (requires { model_.rate(option, *this); })
      return prune(first, [&](Option& next) { return model_.rate(next, *this); });
    return false;
  }

  /// Drops the options that `judge` finds to lose. True if it finds one to win.
  bool prune(std::size_t first, const auto& judge) {
    const auto end = options_.end();
    auto kept = options_.begin() + static_cast<std::ptrdiff_t>(first);
    for (auto option = kept; option != end; ++option) {
      const std::optional<bool> verdict = judge(*option);
      if (verdict == option->again) return true;
      if (!verdict) *kept++ = *option;
    }
    options_.erase(kept, end);
    return false;
  }

  [[gnu::noinline]] static void sort(std::span<Option> options) {
    std::ranges::sort(options, {},
                      [](const Option& option) { return std::pair(option.promise, option.key.low); });
  }

  Option take_best_option() {
    // Sorting pays only in long lists, since the first option tried is mostly the last.
    constexpr std::size_t long_list = 64;
    const auto urgency = [](const Option& option) { return option.is_deferred ? INT32_MIN : option.promise; };
    Frame& frame = frames_.back();
    if (CanGuess<Model> && std::exchange(frame.has_choice, false)) {
      const Option taken = options_.back();
      options_.pop_back();
      return taken;
    }
    const std::span<Option> open = std::span(options_).subspan(frame.first_option);
    const bool is_first = !std::exchange(frame.has_tried_one, true);
    if (open.size() > long_list && is_first) sort(open);
    for (const std::span<Option> best = open.last(std::min(open.size(), long_list));;) {
      Option& option = *std::ranges::max_element(best, {}, urgency);
      if (engine_.is_shared_ && !is_first && !option.is_deferred && is_busy(option.key)) {
        option.is_deferred = true;
        continue;
      }
      const Option taken = std::exchange(option, best.back());
      options_.pop_back();
      return taken;
    }
  }

  /// Notes the verdict on the top frame, and gives what it means for the one below.
  bool leave(bool won) {
    const Frame& frame = frames_.back();
    const auto revise = [&](Note old) { return model_.learn(old, frame.position.node, won); };
    filled_ += table_.update(frame.position.key, visits_ - frame.visits_before, revise) ? 1 : 0;
    if constexpr (CanGuess<Model>) {
      if (frame.visits_booked > 0) engine_.reviews_.close(frame.position.key);
    }
    const bool again = frame.position.again;
    pop();
    return won == again;
  }

  void pop() {
    const Frame& frame = frames_.back();
    if (frame.is_marked) mark_of(frame.position.key).store(0, std::memory_order_relaxed);
    options_.erase(options_.begin() + static_cast<std::ptrdiff_t>(frame.first_option), options_.end());
    frames_.pop_back();
  }

  [[nodiscard]] std::atomic<std::uint32_t>& mark_of(const TableKey& key) const {
    return engine_.busy_[static_cast<std::size_t>(scale_to(key.hash(), busy_slots))];
  }
  void mark(Frame& frame) {
    if (std::exchange(frame.is_marked, true)) return;
    mark_of(frame.position.key)
        .store(static_cast<std::uint32_t>(frame.position.key.hash() >> 16U), std::memory_order_relaxed);
  }
  [[nodiscard]] bool is_busy(const TableKey& key) const {
    return mark_of(key).load(std::memory_order_relaxed) == static_cast<std::uint32_t>(key.hash() >> 16U);
  }

  void report() {
    hand_in_counts();
    const std::uint64_t work = std::exchange(work_, 0);
    if (leads_) engine_.report(work);
    if (engine_.stop_) throw Paused{};
  }
  void hand_in_counts() {
    engine_.visits_ += visits_ - std::exchange(visits_handed_in_, visits_);
    engine_.filled_ += std::exchange(filled_, 0);
  }

  /// Gives `won`, unless another thread has settled a frame, which then becomes the top one.
  [[gnu::noinline]] bool check_in(std::size_t base, bool won) {
    report();
    for (std::size_t depth = base; engine_.is_shared_ && depth < frames_.size(); ++depth) {
      Frame& frame = frames_[depth];
      if (const std::optional<bool> known = recall(frame.position)) {
        while (frames_.size() > depth + 1) pop();
        options_.erase(options_.begin() + static_cast<std::ptrdiff_t>(frame.first_option), options_.end());
        return *known;
      }
      frame.is_long = true;
      mark(frame);
    }
    if constexpr (CanGuess<Model>) {
      if (!won) follow_reviews(base);
    }
    return won;
  }

  /// Reviews what is due, and drops the line of play from the first position where another move is chosen.
  void follow_reviews(std::size_t base) {
    for (std::size_t depth = base; depth + 1 < frames_.size(); ++depth) {
      Frame& frame = frames_[depth];
      if (!model_.is_worth_review(frame.position.node)) continue;
      const std::uint64_t spent = visits_ - frame.visits_before;
      const auto status = engine_.reviews_.book(frame.position.key, spent - frame.visits_booked);
      if (!status) return;
      frame.visits_booked = spent;
      const std::optional<Option> choice = status->is_due ? review(depth, status->visits) : status->choice;
      if (!choice || choice->key == frames_[depth + 1].position.key) continue;
      const std::span<Option> open = options_at(depth);
      const auto chosen = std::ranges::find(open, choice->key, &Option::key);
      if (chosen == open.end() || recall(*choice) == !choice->again) {
        engine_.reviews_.withdraw(frame.position.key);
        continue;
      }
      *chosen = frames_[depth + 1].position;
      while (frames_.size() > depth + 1) pop();
      frame.has_choice = true;
      options_.push_back(*choice);
      return;
    }
  }

  [[nodiscard]] std::span<Option> options_at(std::size_t depth) {
    return std::span(options_).first(frames_[depth + 1].first_option).subspan(frames_[depth].first_option);
  }

  [[nodiscard]] Option review(std::size_t depth, std::uint64_t visits) {
    std::optional<Option> choice;
    const Finally conclude([&] { engine_.reviews_.conclude(frames_[depth].position.key, choice); });
    choice = Reviewer(model_, Proofs{*this}, visits).best_of(frames_[depth + 1].position, options_at(depth));
    model_.choose(choice->node);
    return *choice;
  }

  Engine& engine_;
  TranspositionTable<Model::note_bits>& table_;
  Model& model_;
  bool leads_;
  unsigned nested_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t visits_ = 0;
  std::uint64_t visits_handed_in_ = 0;
  std::uint64_t filled_ = 0;
  std::vector<Frame> frames_;
  std::vector<Option> options_;  // still to try, frame by frame
};

}  // namespace grundy::detail::search
