#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/buffer.hpp"
#include "kernels/heaps/sparse_space.hpp"
#include "rules/heap_rule.hpp"

namespace grundy::detail {

/// Throws for a Grundy value that a `HeapValue` cannot hold.
[[noreturn]] void refuse_heap_value();

/// Grundy values of single heaps, in order, for games whose moves leave at most two heaps.
///
/// A value is the least number that is no option. Most numbers are shown to be options a block of heaps at
/// a time, by or-ing shifted bitmaps of where each value occurs. Each number left is then either found by
/// a scan or proved missing: by trying every rare heap if it is common, or else every split. The colouring
/// and the choice of probes affect only the speed.
class SplitSolver {
 public:
  SplitSolver(const HeapRule& rule, Budget& budget);

  /// Appends values until there are at least `count`. Nothing else may change `values`.
  void extend(Buffer<HeapValue>& values, std::size_t count);

  [[nodiscard]] std::span<const std::size_t> split_takes() const { return split_takes_; }

 private:
  void plan();
  void note_rare(Heap heap);
  void slide_window();
  void probe_block(unsigned member, unsigned members);
  void value_block();
  [[nodiscard]] HeapValue value_heap(std::size_t size);
  void complete_known(std::size_t total);
  void add_known(std::size_t total, std::uint32_t value);
  [[nodiscard]] bool is_split_option(std::uint32_t value, std::size_t total);
  void append(HeapValue value);
  [[nodiscard]] std::span<std::uint64_t> known(std::size_t total) {
    return {known_.data() + (total & (ring_size_ - 1)) * words_, words_};
  }

  const HeapRule& rule_;
  Budget& budget_;
  bool unequal_;  // the two heaps of a split must differ
  std::vector<std::size_t> split_takes_;
  std::vector<std::size_t> single_takes_;
  Buffer<HeapValue>* values_ = nullptr;
  std::vector<HeapValue> backwards_;  // the latest values, last first, at its end
  std::size_t backwards_start_ = 0;
  std::uint32_t largest_ = 0;

  // The plan.
  std::size_t planned_at_ = 0;
  std::size_t range_ = 0;    // a power of two above all values
  std::size_t targets_ = 0;  // values below this are probed in blocks
  std::size_t words_ = 0;    // 64-bit words in a set of targets
  std::size_t window_ = 0;   // the largest heap that is probed
  Colouring colouring_;
  std::vector<Heap> rare_;
  std::vector<Heap> tiny_rare_;      // smaller than a group
  std::vector<Heap> unprobed_rare_;  // the others that are too small or too large for a probe
  Probes rare_probes_;
  std::vector<Probes> witnesses_;
  std::size_t probes_per_block_ = 0;

  // A bitmap for each value, of the heaps from `origin_` on.
  std::vector<std::uint8_t> rows_;
  std::size_t stride_ = 0;
  std::size_t origin_ = 0;

  std::vector<Slice> slices_;         // for each target, the totals of the block that have it
  std::vector<std::uint64_t> known_;  // for each recent total, the targets that it is known to have
  std::size_t ring_size_ = 0;
  std::size_t known_from_ = 0;
  std::uint64_t pairs_read_ = 0;
};

}  // namespace grundy::detail
