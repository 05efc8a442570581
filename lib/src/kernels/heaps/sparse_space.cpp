#include "kernels/heaps/sparse_space.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace grundy::detail {

Sparseness best_colouring(std::span<const HeapValue> values, std::span<const std::size_t> split_takes) {
  const std::size_t range = std::bit_ceil(std::size_t{std::ranges::max(values)} + 2);
  const std::size_t offset = split_takes.empty() ? 0 : split_takes.front() % 2;
  const bool parity_is_usable =
      std::ranges::all_of(split_takes, [&](std::size_t take) { return take % 2 == offset; });
  std::vector<std::int64_t> spectrum(2 * range);
  for (std::size_t size = 1; size < values.size(); ++size)
    ++spectrum[values[size] + (size + offset) % 2 * range];
  for (std::size_t half = 1; half < spectrum.size(); half *= 2) {
    for (std::size_t at = 0; at < spectrum.size(); ++at) {
      if ((at & half) != 0) continue;
      const std::int64_t other = spectrum[at + half];
      spectrum[at + half] = spectrum[at] - other;
      spectrum[at] += other;
    }
  }
  // An entry is now the number of rare heaps minus the number of common ones.
  std::size_t best = 1;
  for (std::size_t index = 1; index < (parity_is_usable ? 2 * range : range); ++index) {
    if (index != range && spectrum[index] < spectrum[best]) best = index;
  }
  return {{static_cast<std::uint32_t>(best % range), best >= range, offset},
          static_cast<std::uint64_t>(spectrum[0] + spectrum[best]) / 2};
}

std::vector<Probes> likely_witnesses(std::span<const HeapValue> values, std::span<const HeapValue> recent,
                                     std::size_t smallest, std::size_t largest, std::size_t targets) {
  const std::size_t range = std::bit_ceil(std::max<std::size_t>(std::ranges::max(values) + 1, targets));
  std::vector<double> frequency(range);
  for (const HeapValue value : recent) frequency[value] += 1.0 / static_cast<double>(recent.size());
  std::vector<std::vector<std::size_t>> sizes(range);
  for (std::size_t size = smallest; size <= largest; ++size) sizes[values[size]].push_back(size);
  std::vector<std::uint32_t> partners;
  for (std::uint32_t value = 0; value < range; ++value) {
    if (frequency[value] > 0) partners.push_back(value);
  }
  std::ranges::stable_sort(partners, std::greater(), [&](std::uint32_t value) { return frequency[value]; });

  // A probe is added while it is expected to save more, in scans that a miss would need, than it costs.
  constexpr double probe_cost = 2.0 / slice_bits;
  constexpr std::size_t most_probes = 4096;
  std::vector<Probes> witnesses(targets);
  double needed = 1;  // the chance that a heap's value is above the target
  for (std::uint32_t target = 0; target < targets; ++target) {
    needed -= frequency[target];
    double pair_chance = 1.0 / static_cast<double>(values.size());
    for (const std::uint32_t partner : partners)
      pair_chance += frequency[partner] * frequency[partner ^ target];
    double loss = needed * (200 + 1 / (8 * pair_chance));
    std::size_t count = 0;
    for (const std::uint32_t partner : partners) {
      for (const std::size_t size : sizes[partner ^ target]) {
        if (loss * frequency[partner] < probe_cost || ++count > most_probes) break;
        add_probe(witnesses[target], size, static_cast<HeapValue>(partner ^ target));
        loss *= 1 - frequency[partner] / 3;  // Hits are far from independent; a third was found by measuring.
      }
    }
  }
  return witnesses;
}

}  // namespace grundy::detail
