#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "baselines.hpp"

namespace baseline {
namespace {

/// A bar is its row lengths, one to a hexadecimal digit.
unsigned chomp_value(std::uint64_t bar, std::unordered_map<std::uint64_t, unsigned>& known) {
  if (const auto found = known.find(bar); found != known.end()) return found->second;
  const auto length = [bar](unsigned row) { return bar >> (4 * row) & 15U; };
  std::bitset<256> options;
  for (unsigned row = 0; length(row) > 0; ++row) {
    for (std::uint64_t kept = row == 0 ? 1 : 0; kept < length(row); ++kept) {
      std::uint64_t bitten = bar;
      for (unsigned lower = row; length(lower) > kept; ++lower)
        bitten -= (length(lower) - kept) << (4 * lower);
      options.set(chomp_value(bitten, known));
    }
  }
  unsigned value = 0;
  while (options[value]) ++value;
  return known[bar] = value;
}

class SparseSpace {
 public:
  explicit SparseSpace(const std::string& code)
      : unequal_(code == "grundy"), digits_(unequal_ ? "4" : code.substr(0, 1) + code.substr(2)) {}

  unsigned value_up_to(std::size_t last) {
    for (std::size_t heap = 0; heap <= last; ++heap) {
      if (std::has_single_bit(heap)) choose_mask();
      values_.push_back(static_cast<std::uint16_t>(mex(heap)));
      ++counts_[values_.back()];
      if (heap > 0 && is_rare(values_.back())) rare_.push_back(heap);
    }
    return values_.back();
  }

 private:
  static constexpr unsigned range = 2048;

  [[nodiscard]] bool is_rare(unsigned value) const { return std::popcount(value & mask_) % 2 == 0; }

  void choose_mask() {
    std::pair<std::size_t, unsigned> best(SIZE_MAX, 1);
    for (mask_ = 1; mask_ < range; ++mask_) {
      std::size_t rare = 0;
      for (unsigned value = 0; value < range; ++value) rare += is_rare(value) ? counts_[value] : 0;
      best = std::min(best, {rare, mask_});
    }
    mask_ = best.second;
    rare_.clear();
    for (std::size_t heap = 1; heap < values_.size(); ++heap) {
      if (is_rare(values_[heap])) rare_.push_back(heap);
    }
  }

  unsigned mex(std::size_t heap) {
    const auto stamp = static_cast<int>(heap);
    const std::uint16_t* values = values_.data();
    int* seen = seen_.data();
    std::vector<std::size_t> totals;
    for (std::size_t take = 0; take < digits_.size() && take <= heap; ++take) {
      const auto digit = static_cast<unsigned>(digits_[take] - '0');
      const std::size_t rest = heap - take;
      if ((digit & (rest == 0 ? 1U : 2U)) != 0) seen[rest == 0 ? 0 : values[rest]] = stamp;
      if ((digit & 4U) != 0 && rest > 0) totals.push_back(rest);
    }
    for (const std::size_t total : totals) {
      const std::size_t barred = unequal_ && total % 2 == 0 ? total / 2 : 0;
      for (const std::size_t part : rare_) {
        if (part < total && part != barred) seen[values[part] ^ values[total - part]] = stamp;
      }
    }
    unsigned least = 0;
    while (seen[least] == stamp) ++least;
    for (const std::size_t total : totals) {
      const std::size_t last = (total - (unequal_ ? 1 : 0)) / 2;
      for (std::size_t part = 1; part <= last && is_rare(least); ++part) {
        seen[values[part] ^ values[total - part]] = stamp;
        while (seen[least] == stamp) ++least;
      }
    }
    return least;
  }

  bool unequal_;
  std::string digits_;
  unsigned mask_ = 0;
  std::vector<std::uint16_t> values_;
  std::vector<std::size_t> rare_;
  std::vector<std::size_t> counts_ = std::vector<std::size_t>(range);
  std::vector<int> seen_ = std::vector<int>(range, -1);
};

}  // namespace

std::string chomp(int rows, int columns) {
  std::uint64_t bar = 0;
  for (int row = 0; row < rows; ++row) bar = 16 * bar + static_cast<std::uint64_t>(columns);
  std::unordered_map<std::uint64_t, unsigned> known;
  return std::to_string(chomp_value(bar, known));
}

std::string heap_value(const std::string& code, std::size_t heap) {
  return std::to_string(SparseSpace(code).value_up_to(heap));
}

}  // namespace baseline
