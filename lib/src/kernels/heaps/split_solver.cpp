#include "kernels/heaps/split_solver.hpp"

#include <algorithm>
#include <atomic>

#include "core/bits.hpp"
#include "core/machine.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t first_plan = 2 * slice_bits;
constexpr std::size_t widest_window = std::size_t{1} << 16U;
constexpr std::size_t recent_count = std::size_t{1} << 16U;
constexpr std::size_t most_targets = 4096;

}  // namespace

void refuse_heap_value() {
  throw LimitError(LimitError::Cause::overflow,
                   "a Grundy value is above 65535, the most that the heap solver holds; try `plain`");
}

SplitSolver::SplitSolver(const HeapRule& rule, Budget& budget)
    : rule_(rule), budget_(budget), unequal_(rule.kind == HeapRule::Kind::unequal_split) {
  if (unequal_) split_takes_.push_back(0);
  for (std::size_t take = 0; take < rule.digits.size(); ++take) {
    if ((rule.digits[take] & 2U) != 0) single_takes_.push_back(take);
    if ((rule.digits[take] & 4U) != 0) split_takes_.push_back(take);
  }
  ring_size_ = std::bit_ceil(slice_bits + rule.digits.size());
}

void SplitSolver::extend(Buffer<HeapValue>& values, std::size_t count) {
  values_ = &values;
  while (values.size() < count) {
    if (values.size() >= std::max(first_plan, 2 * planned_at_) || (planned_at_ != 0 && largest_ >= range_))
      plan();
    const std::size_t end = std::min(count, std::max(first_plan, 2 * planned_at_));
    // Helpers wait for each block's number, take their share of its targets, and report back.
    constexpr std::size_t probes_worth_sharing = 20'000;
    const bool shared = probes_per_block_ >= probes_worth_sharing && end - values.size() > 8 * slice_bits;
    std::atomic<std::size_t> block = 0;
    std::atomic<std::size_t> finished = 0;
    run_team(shared ? std::min(budget_.threads(), 4U) : 1, [&](unsigned member, unsigned members) {
      for (std::size_t seen = 0; member != 0; ++finished) {
        for (unsigned spins = 0; block == seen;) back_off(spins);
        if (block == SIZE_MAX) return;
        ++seen;
        probe_block(member, members);
      }
      const Finally dismiss([&] { block = SIZE_MAX; });
      while (values.size() < end && (planned_at_ == 0 || largest_ < range_)) {
        budget_.tick(2 * slice_bits + probes_per_block_ / 16 + std::exchange(pairs_read_, 0) / 256);
        slide_window();
        ++block;
        probe_block(0, members);
        for (unsigned spins = 0; finished != block * (members - 1);) back_off(spins);
        value_block();
      }
    });
  }
}

void SplitSolver::plan() {
  const std::span<const HeapValue> values(values_->data(), values_->size());
  const std::span<const HeapValue> recent = values.last(std::min(values.size() / 2, recent_count));
  planned_at_ = values.size();
  known_from_ = values.size();
  range_ = std::max<std::size_t>(64, std::bit_ceil(largest_ + 1));

  // Values that are seldom reached are cheaper to settle one heap at a time.
  std::vector<HeapValue> sorted(recent.begin(), recent.end());
  const auto high = sorted.end() - 1 - std::ssize(sorted) / 400;
  std::ranges::nth_element(sorted, high);
  targets_ = range_ > most_targets ? 0 : std::size_t{*high} + 1;
  words_ = (targets_ + 127) / 128 * 2;

  const Sparseness sparseness = best_colouring(values, split_takes_);
  const std::size_t heaps_per_rare =
      4 + 2 * words_;  // where a rare heap costs as much as scanning past others
  colouring_ = sparseness.rare_heaps * heaps_per_rare < values.size() ? sparseness.colouring : Colouring{};
  std::vector<Heap> rare;
  for (std::uint32_t size = 1; size < values.size() && colouring_.mask != 0; ++size) {
    if (colouring_.is_rare_heap(values[size], size)) rare.push_back({size, values[size]});
  }
  const std::size_t wanted_window =
      rare.empty() ? widest_window
                   : std::clamp<std::size_t>(rare.back().size, widest_window / 4, widest_window);
  // Below half of every total, so that a probe and its partner always differ.
  window_ = std::min(wanted_window, values.size() / 2 - 8);
  rare_.clear();
  tiny_rare_.clear();
  unprobed_rare_.clear();
  rare_probes_ = {};
  for (const Heap heap : rare) note_rare(heap);
  witnesses_ = likely_witnesses(values, recent, slice_bits, window_, targets_);
  probes_per_block_ = targets_ * (rare_.size() - unprobed_rare_.size() - tiny_rare_.size()) / 2;
  for (const Probes& probes : witnesses_) {
    for (const std::vector<Probe>& group : probes) probes_per_block_ += group.size();
  }

  stride_ = (((widest_window / 2 + window_) / 512 + 1) | 1U) * 64;  // an odd number of cache lines
  origin_ = (values.size() - window_ - 8) / 8 * 8;
  rows_.assign(targets_ == 0 ? 0 : range_ * stride_, 0);
  for (std::size_t size = origin_; size < values.size() && targets_ != 0; ++size) {
    rows_[values[size] * stride_ + (size - origin_) / 8] |= static_cast<std::uint8_t>(bit(size % 8));
  }
  slices_.assign(64 * words_, {});
  known_.assign(ring_size_ * words_, 0);
}

void SplitSolver::note_rare(Heap heap) {
  rare_.push_back(heap);
  if (heap.size >= slice_bits && heap.size <= window_) {
    add_probe(rare_probes_, heap.size, static_cast<HeapValue>(heap.value));
  } else {
    (heap.size < group_size ? tiny_rare_ : unprobed_rare_).push_back(heap);
  }
}

void SplitSolver::slide_window() {
  if (targets_ == 0 || (values_->size() - origin_) / 8 + 2 * sizeof(Slice) <= stride_) return;
  const std::size_t dropped = (values_->size() - window_ - 8 - origin_) / 8;
  for (auto row = rows_.begin(); row != rows_.end(); row += static_cast<std::ptrdiff_t>(stride_)) {
    const auto end = row + static_cast<std::ptrdiff_t>(stride_);
    std::fill(std::copy(row + static_cast<std::ptrdiff_t>(dropped), end, row), end, 0);
  }
  origin_ += 8 * dropped;
}

void SplitSolver::probe_block(unsigned member, unsigned members) {
  if (targets_ == 0) return;
  const std::uint8_t* rows = rows_.data() + (values_->size() - origin_) / 8;
  constexpr std::size_t run = 8;  // targets in a row, so that each member gets both colours
  std::vector<std::uint32_t> common;
  common.reserve(targets_);
  for (std::uint32_t target = 0; target < targets_; ++target) {
    if (target / run % members != member) continue;
    slices_[target] = {};
    const bool even = colouring_.is_common(target, 0);
    const bool odd = colouring_.is_common(target, 1);
    if (even || odd) common.push_back(target);
    if (!even || !odd) probe_slices(rows, stride_, target, witnesses_[target], slices_[target]);
  }
  probe_slices(rows, stride_, common, rare_probes_, slices_);
}

void SplitSolver::value_block() {
  const std::size_t first = values_->size();
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::size_t column = 0; column < slice_words; ++column) {
      std::array<std::uint64_t, 64> square{};
      for (std::size_t row = 0; row < square.size(); ++row) square[row] = slices_[64 * word + row][column];
      transpose_bits(square);
      for (std::size_t row = 0; row < square.size(); ++row)
        known(first + 64 * column + row)[word] = square[row];
    }
  }
  for (std::size_t size = first; size < first + slice_bits; ++size) {
    complete_known(size);
    append(value_heap(size));
  }
}

void SplitSolver::add_known(std::size_t total, std::uint32_t value) {
  if (value < 64 * words_) known(total)[value / 64] |= bit(value % 64);
}

/// Adds the splits with a rare heap that no probe covers.
void SplitSolver::complete_known(std::size_t total) {
  const HeapValue* values = values_->data();
  for (std::size_t word = 0; word < words_ && total % group_size == 0; word += 2) {
    const GroupSets sets = sums_with(unprobed_rare_, values + total, static_cast<std::uint32_t>(64 * word));
    for (std::size_t i = 0; i < group_size; ++i) {
      known(total + i)[word] |= sets[i][0];
      known(total + i)[word + 1] |= sets[i][1];
    }
    pairs_read_ += 32 * unprobed_rare_.size();
  }
  for (const auto [size, value] : tiny_rare_) add_known(total, values[total - size] ^ value);
  // Two equal heaps are no split here; whether another gives 0 is left to a scan.
  if (unequal_ && words_ > 0 && total % 2 == 0 && colouring_.mask != 0 &&
      colouring_.is_rare_heap(values[total / 2], total / 2))
    known(total)[0] &= ~bit(0);
}

HeapValue SplitSolver::value_heap(std::size_t size) {
  const HeapValue* values = values_->data();
  const bool takes_all = size < rule_.digits.size() && (rule_.digits[size] & 1U) != 0;
  for (std::size_t word = 0; word < bit(16) / 64; ++word) {
    std::uint64_t options = takes_all && word == 0 ? 1 : 0;
    for (const std::size_t take : single_takes_) {
      if (take < size && values[size - take] / 64 == word) options |= bit(values[size - take] % 64);
    }
    for (const std::size_t take : split_takes_) {
      if (word < words_ && size >= known_from_ + take) options |= known(size - take)[word];
    }
    for (; ~options != 0; options |= options + 1) {
      const auto candidate =
          static_cast<std::uint32_t>(64 * word) + static_cast<std::uint32_t>(std::countr_one(options));
      const auto has_it = [&](std::size_t take) {
        return take < size && is_split_option(candidate, size - take);
      };
      if (std::ranges::none_of(split_takes_, has_it)) return static_cast<HeapValue>(candidate);
    }
  }
  refuse_heap_value();
}

bool SplitSolver::is_split_option(std::uint32_t value, std::size_t total) {
  const HeapValue* values = values_->data();
  const auto is_split = [&](std::size_t size) { return size < total && !(unequal_ && 2 * size == total); };
  if (colouring_.is_common(value, total)) {
    if (value < targets_ && total >= known_from_) return false;
    pairs_read_ += 16 * rare_.size();
    return std::ranges::any_of(rare_, [&](Heap heap) {
      return is_split(heap.size) && (values[total - heap.size] ^ heap.value) == value;
    });
  }
  const std::size_t splits = unequal_ ? (total - 1) / 2 : total / 2;
  const HeapValue* partners = backwards_.data() + backwards_start_ + (values_->size() - total);
  const bool found = has_pair(values + 1, partners, splits, static_cast<HeapValue>(value), pairs_read_);
  if (found && total >= known_from_) add_known(total, value);
  return found;
}

void SplitSolver::append(HeapValue value) {
  const std::size_t size = values_->size();
  values_->push_back(value);
  largest_ = std::max<std::uint32_t>(largest_, value);
  if (targets_ != 0 && value < range_)
    rows_[value * stride_ + (size - origin_) / 8] |= static_cast<std::uint8_t>(bit(size % 8));
  if (colouring_.mask != 0 && colouring_.is_rare_heap(value, size)) {
    note_rare({static_cast<std::uint32_t>(size), value});
    for (std::size_t total = size + 1; total % group_size != 0; ++total)
      add_known(total, value ^ (*values_)[total - size]);
  }

  // Scans read the larger heap of each split from here, so a little over half of the values is enough.
  if (backwards_start_ == 0) {
    const std::size_t kept = std::min(size, size / 2 + rule_.digits.size() + 2);
    backwards_start_ = size / 8 + slice_bits;
    std::vector<HeapValue>().swap(backwards_);
    backwards_.resize(backwards_start_ + kept);
    for (std::size_t back = 0; back < kept; ++back)
      backwards_[backwards_start_ + back] = (*values_)[size - 1 - back];
  }
  backwards_[--backwards_start_] = value;
}

}  // namespace grundy::detail
