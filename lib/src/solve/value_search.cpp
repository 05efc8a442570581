#include "solve/value_search.hpp"

#include <algorithm>
#include <atomic>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "solve/counting.hpp"
#include "solve/visit_marks.hpp"

namespace grundy::detail {
namespace {

// A memo entry is a visit mark, or a position's number plus `first_number`.
constexpr std::uint32_t first_number = 2;

// A recipe lists Left's options, then Right's, each list closed by `end_of_list`. An option is a word for
// each part: its memo entry, shifted to make room for two flags. The entry `unvisited` stands for the zero
// game.
constexpr std::uint32_t end_of_list = UINT32_MAX;
constexpr unsigned flag_bits = 2;
constexpr std::uint32_t negated = 1;
constexpr std::uint32_t ends_option = 2;

constexpr std::size_t batch_words = 1U << 14U;

}  // namespace

/// A depth-first walk, with its stack on the heap, that numbers positions as it leaves them.
class ValueSearch::Walker {
 public:
  Walker(Rules& rules, bool shortcuts) : rules_(rules), shortcuts_(shortcuts) {}

  [[nodiscard]] bool done() const { return frames_.empty(); }
  [[nodiscard]] std::uint32_t entry(Key key) const { return memo_.get(key); }

  void start(Key key, Budget& budget) {
    for (; !done(); pop()) memo_.set(frames_.back().key, unvisited);  // left by a search that failed
    Turn turn(budget);
    if (entry(key) < first_number) enter(key, turn);
  }

  /// Walks on until it is done or has added a batch of recipes.
  void advance(Recipes& recipes, Budget& budget) {
    Turn turn(budget);
    for (const std::size_t enough = recipes.size() + batch_words; !done() && recipes.size() < enough;) {
      const Frame& frame = frames_.back();
      if (missing_.size() == frame.first_missing) {
        recipes.insert(recipes.end(), words_.begin() + static_cast<std::ptrdiff_t>(frame.first_word),
                       words_.end());
        memo_.set(frame.key, next_entry_++);
        pop();
        continue;
      }
      const auto [key, word] = missing_.back();
      const std::uint32_t found = entry(key);
      if (found == in_progress) decline_cycle(key);
      if (found == unvisited) {
        enter(key, turn);
      } else {
        words_[word] |= found << flag_bits;
        missing_.pop_back();
      }
    }
  }

 private:
  struct Frame {
    Key key;
    std::size_t first_word;
    std::size_t first_missing;
  };

  void enter(Key key, Turn& turn) {
    constexpr std::size_t most_positions = (UINT32_MAX >> flag_bits) - first_number;
    if (memo_.size() >= most_positions)
      throw LimitError(LimitError::Cause::size, "a value search holds at most 2^30 positions");
    if (memo_.crowded()) memo_.grow(turn.budget());
    turn.budget().hold(memo_.size() + 1);
    frames_.push_back({key, words_.size(), missing_.size()});
    memo_.set(key, in_progress);
    for (const Player player : both_players) {
      Parts& parts = options_[side_of(player)];
      if (shortcuts_) {
        rules_.expand_parts(key, player, turn, parts);
      } else {
        rules_.expand(key, player, turn);
        parts.keys = turn.targets();
      }
      for (const Key part : parts.keys) memo_.prefetch(part);
    }
    for (const Parts& parts : options_) write_options(parts);
    turn.budget().tick(2 * (words_.size() - frames_.back().first_word) + 4);
  }

  void write_options(const Parts& parts) {
    for (std::size_t option = 0, part = 0; option < parts.option_count(); ++option) {
      const std::size_t end = parts.start_of(option + 1);
      if (part == end) words_.push_back(0);
      for (; part < end; ++part) {
        std::uint32_t found = entry(parts.keys[part]);
        if (found < first_number) {
          missing_.emplace_back(parts.keys[part], words_.size());
          found = 0;
        }
        words_.push_back(found << flag_bits | (parts.is_negated(part) ? negated : 0));
      }
      words_.back() |= ends_option;
    }
    words_.push_back(end_of_list);
  }

  void pop() {
    words_.resize(frames_.back().first_word);
    missing_.resize(frames_.back().first_missing);
    frames_.pop_back();
  }

  [[noreturn]] void decline_cycle(Key repeated) {
    std::vector<Key> cycle;
    for (auto frame = std::ranges::find(frames_, repeated, &Frame::key); frame != frames_.end(); ++frame)
      cycle.push_back(frame->key);
    decline("this needs a game without cycles, but this one has {}", cycle_text(rules_, cycle));
  }

  Memo memo_;
  Rules& rules_;
  bool shortcuts_;
  std::uint32_t next_entry_ = first_number;
  std::array<Parts, 2> options_;
  std::vector<Frame> frames_;
  Recipes words_;                                     // the unfinished recipes of all frames
  std::vector<std::pair<Key, std::size_t>> missing_;  // parts without a number yet, and their words
};

ValueSearch::ValueSearch(Rules& rules, Store& store, bool shortcuts)
    : rules_(&rules),
      store_(&store),
      shortcuts_(shortcuts),
      walker_(std::make_unique<Walker>(rules, shortcuts)) {
  values_.resize(first_number, Store::zero);
}

ValueSearch::~ValueSearch() = default;

ValueId ValueSearch::value(Key key) {
  if (!shortcuts_) return value_part(key);
  Parts parts;
  rules_->split(key, parts, store_->budget());
  ValueId sum = Store::zero;
  for (std::size_t i = 0; i < parts.keys.size(); ++i) {
    const ValueId part = value_part(parts.keys[i]);
    sum = store_->add(sum, parts.is_negated(i) ? store_->negate(part) : part);
  }
  return sum;
}

ValueId ValueSearch::value_part(Key key) {
  constexpr std::size_t batches_before_threads = 8;
  Budget& budget = store_->budget();
  walker_->start(key, budget);
  for (std::size_t batches = 0; !walker_->done(); ++batches) {
    if (batches == batches_before_threads && budget.threads() > 1) finish_in_pipeline();
    walker_->advance(recipes_, budget);
    follow_recipes();
  }
  follow_recipes();
  return values_[walker_->entry(key)];
}

/// If either half fails, no recipe that was written is lost, so that a later question can go on from there.
void ValueSearch::finish_in_pipeline() {
  constexpr std::size_t most_waiting = 64 * batch_words;
  Budget& budget = store_->budget();
  Limits limits = budget.limits();
  limits.on_progress = nullptr;
  Budget walkers_budget(limits);
  std::mutex handing_over;
  Recipes waiting;
  std::atomic<std::size_t> waiting_words = 0;
  std::atomic<bool> stop = false;
  const auto take = [&] {
    const std::scoped_lock lock(handing_over);
    recipes_.insert(recipes_.end(), waiting.begin(), waiting.end());
    waiting.clear();
    waiting_words = 0;
  };
  const auto walk = [&] {
    Recipes batch;
    const auto hand_over = [&] {
      const std::scoped_lock lock(handing_over);
      waiting.insert(waiting.end(), batch.begin(), batch.end());
      waiting_words = waiting.size();
      batch.clear();
    };
    const Finally hand_over_the_rest(hand_over);
    for (; !stop && !walker_->done(); hand_over()) {
      for (unsigned spins = 0; waiting_words > most_waiting && !stop;) back_off(spins);
      walker_->advance(batch, walkers_budget);
    }
  };
  const Finally take_the_rest([&] {
    take();
    budget.absorb(walkers_budget);
  });
  run_team(2, [&](unsigned member, unsigned members) {
    const Finally stop_the_other([&] { stop = true; });
    if (member == 1) walk();
    while (member == 0 && members > 1 && !stop) {
      for (unsigned spins = 0; waiting_words == 0 && !stop;) back_off(spins);
      take();
      follow_recipes();
    }
  });
}

void ValueSearch::follow_recipes() {
  constexpr std::size_t lookahead = 48;
  while (followed_ < recipes_.size()) {
    std::size_t at = followed_;
    for (ValueList& list : lists_) {
      list.clear();
      for (ValueId sum = Store::zero; recipes_[at] != end_of_list; ++at) {
        if (at + lookahead < recipes_.size())
          __builtin_prefetch(values_.data() +
                             std::min<std::size_t>(recipes_[at + lookahead] >> flag_bits, values_.size()));
        const ValueId part = values_[recipes_[at] >> flag_bits];
        sum = store_->add(sum, (recipes_[at] & negated) != 0 ? store_->negate(part) : part);
        if ((recipes_[at] & ends_option) != 0) list.push_back(std::exchange(sum, Store::zero));
      }
      ++at;
    }
    values_.push_back(store_->make(lists_));
    followed_ = at;
    store_->budget().hold(values_.size() - first_number);
    store_->budget().tick(8);
  }
  recipes_.clear();
  followed_ = 0;
}

}  // namespace grundy::detail
