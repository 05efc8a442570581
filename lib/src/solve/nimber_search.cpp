#include "solve/nimber_search.hpp"

#include <algorithm>
#include <barrier>
#include <exception>
#include <mutex>
#include <random>

#include "core/machine.hpp"
#include "solve/mex.hpp"
#include "solve/visit_marks.hpp"

namespace grundy::detail {
namespace {

// A memo entry is a visit mark, or a value plus `first_value`.
constexpr std::uint32_t first_value = 2;

}  // namespace

/// One depth-first search, with its stack on the heap, advanced a position at a time.
class NimberSearch::Walker {
 public:
  Walker(NimberSearch& search, unsigned seed)
      : search_(search), memo_(search.memo_), turn_(*search.budget_), shuffles_(seed != 0), random_(seed) {}

  /// The positions in the memo or, if that is more, those waiting on the stack.
  [[nodiscard]] std::size_t held() const { return std::max(memo_.size(), pending_.size()); }
  [[nodiscard]] bool done() const { return frames_.empty(); }

  /// Puts a position on the stack; returns the work that took.
  std::size_t enter(Key key) {
    std::uint32_t expected = unvisited;
    memo_.entry(key).compare_exchange_strong(expected, in_progress);
    frames_.push_back({key, keys_.size(), ends_.size(), pending_.size()});
    generate(key);
    for (const Key part : options_.keys) memo_.prefetch(part);
    const std::size_t first = entries_.size();
    entries_.resize(first + options_.keys.size());
    for (std::size_t i = 0; i < options_.keys.size(); ++i) {
      const std::uint32_t entry = entries_[first + i] = memo_.get(options_.keys[i]);
      if (entry < first_value) pending_.push_back(static_cast<std::uint32_t>(i));
      if (entry == first_value) frames_.back().has_win = true;
    }
    keys_.insert(keys_.end(), options_.keys.begin(), options_.keys.end());
    ends_.insert(ends_.end(), options_.ends.begin(), options_.ends.end());
    // Where options come sorted by size, always taking the same end would stack up one frame per counter.
    const auto pending = std::span(pending_).subspan(frames_.back().first_pending);
    if (frames_.size() % 2 == 0) std::ranges::reverse(pending);
    if (shuffles_) std::ranges::shuffle(pending, random_);
    return options_.keys.size() + 4;
  }

  /// Enters the next unknown option of the top position, or finishes that position.
  /// Returns the work done, or nothing on meeting a cycle.
  std::optional<std::size_t> step() {
    Frame& frame = frames_.back();
    while (pending_.size() > frame.first_pending && !(frame.has_win && search_.mode_.outcome_only)) {
      const std::size_t at = frame.first_part + pending_.back();
      entries_[at] = memo_.get(keys_[at]);
      if (entries_[at] == in_progress && !search_.rules_->traits().short_game) return std::nullopt;
      if (entries_[at] < first_value) return enter(keys_[at]);
      frame.has_win |= entries_[at] == first_value;
      pending_.pop_back();
    }
    memo_.set(frame.key, value_of(frame) + first_value);
    pop();
    return 1;
  }

  /// Empties the stack, so that a later search does not mistake it for a cycle.
  void abandon() {
    while (!done()) {
      std::uint32_t expected = in_progress;
      memo_.entry(frames_.back().key).compare_exchange_strong(expected, unvisited);
      pop();
    }
  }

 private:
  struct Frame {
    Key key;
    std::size_t first_part;
    std::size_t first_end;
    std::size_t first_pending;
    bool has_win = false;
  };

  void generate(Key key) {
    Rules& rules = *search_.rules_;
    if (search_.splits_ || !rules.traits().splits) {
      rules.expand_parts(key, Player::left, turn_, options_);
      return;
    }
    rules.expand(key, Player::left, turn_);
    options_.clear();
    for (const Key option : turn_.targets()) options_.add(rules.canonical(option, turn_.budget()));
  }

  [[nodiscard]] std::uint32_t value_of(const Frame& frame) {
    const auto entries = std::span(entries_).subspan(frame.first_part);
    const auto ends = std::span(ends_).subspan(frame.first_end);
    if (entries.empty() && search_.mode_.misere) return 1;
    if (search_.mode_.outcome_only) return frame.has_win ? 1 : 0;
    mex_.begin(std::max(entries.size(), ends.size()));
    if (ends.empty()) {
      for (const std::uint32_t entry : entries) mex_.add(entry - first_value);
    }
    std::size_t part = 0;
    for (const std::uint32_t end : ends) {
      std::uint32_t sum = 0;
      for (; part < end; ++part) sum ^= entries[part] - first_value;
      mex_.add(sum);
    }
    return mex_.result();
  }

  void pop() {
    const Frame& frame = frames_.back();
    keys_.resize(frame.first_part);
    entries_.resize(frame.first_part);
    ends_.resize(frame.first_end);
    pending_.resize(frame.first_pending);
    frames_.pop_back();
  }

  NimberSearch& search_;
  Memo& memo_;
  Turn turn_;
  Parts options_;
  Mex mex_;
  bool shuffles_;
  std::minstd_rand random_;

  std::vector<Frame> frames_;
  std::vector<Key> keys_;               // the parts of all options of all frames
  std::vector<std::uint32_t> entries_;  // their memo entries
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> pending_;  // parts not yet known, counted within their frame
};

NimberSearch::NimberSearch(Rules& rules, Budget& budget, Mode mode)
    : rules_(&rules),
      budget_(&budget),
      mode_(mode),
      splits_(rules.traits().splits && !mode.misere && !mode.outcome_only),
      walker_(std::make_unique<Walker>(*this, 0)) {}

NimberSearch::~NimberSearch() = default;

std::optional<std::uint32_t> NimberSearch::value(Key key) {
  if (!splits_) {
    key = rules_->canonical(key, *budget_);
    return value_part(key) ? std::optional(memo_.get(key) - first_value) : std::nullopt;
  }
  Parts parts;
  rules_->split(key, parts, *budget_);
  std::uint32_t sum = 0;
  for (const Key part : parts.keys) {
    if (!value_part(part)) return std::nullopt;
    sum ^= memo_.get(part) - first_value;
  }
  return sum;
}

bool NimberSearch::value_part(Key part) {
  constexpr std::size_t steps_before_threads = 20'000;
  if (memo_.get(part) >= first_value) return true;
  const bool shareable = rules_->traits().concurrent && rules_->traits().short_game && !mode_.outcome_only;
  walker_->abandon();
  if (memo_.crowded()) memo_.grow(*budget_);
  budget_->tick(walker_->enter(part));
  for (std::size_t steps = 0; !walker_->done(); ++steps) {
    if (steps == steps_before_threads && shareable && budget_->threads() > 1) {
      finish_together(part, budget_->threads());
      break;
    }
    if (memo_.crowded()) memo_.grow(*budget_);
    const std::optional<std::size_t> work = walker_->step();
    if (!work) return false;
    budget_->hold(walker_->held());
    budget_->tick(*work);
  }
  return true;
}

/// Every thread searches from the same position in its own order. They share the work through the memo
/// alone, and meet only to grow it.
void NimberSearch::finish_together(Key part, unsigned threads) {
  std::atomic<bool> stop = false;
  std::exception_ptr failure;
  const auto grow = [&]() noexcept {
    try {
      if (!stop && memo_.crowded()) memo_.grow(*budget_);
    } catch (...) {
      failure = std::current_exception();
      stop = true;
    }
  };
  std::optional<std::barrier<decltype(grow)>> meeting;
  std::once_flag meeting_made;
  run_team(threads, [&](unsigned index, unsigned count) {
    std::call_once(meeting_made, [&] { meeting.emplace(count, grow); });
    const Finally leave([&] {
      stop = true;
      meeting->arrive_and_drop();
    });
    Walker helper(*this, index);
    Walker& walker = index == 0 ? *walker_ : helper;
    if (index != 0) walker.enter(part);
    for (std::size_t steps = 0; !stop.load(std::memory_order_relaxed) && !walker.done(); ++steps) {
      constexpr std::size_t steps_between_checks = 16;
      if (steps % steps_between_checks == 0 && memo_.crowded()) meeting->arrive_and_wait();
      const std::size_t work = walker.step().value_or(0);
      if (index != 0) continue;
      if (steps % steps_between_checks == 0) budget_->hold(walker.held());
      budget_->tick(work);
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace grundy::detail
