// Grundy values of Chomp with at most three rows, by a table. A bar has rows a >= b >= c.
#include <algorithm>
#include <array>

#include "kernels/heaps/value_sets.hpp"
#include "kernels/kernel.hpp"

namespace grundy::detail {
namespace {

using ThreeRows = std::array<std::size_t, 3>;

class NarrowChompTable {
 public:
  NarrowChompTable() = default;
  NarrowChompTable(const ThreeRows& most, bool misere, Budget& budget) : most_(most), first_of_(most[0] + 1) {
    budget.require_work(bars_within(most) / bars_per_unit_of_work);
    budget.reserve(bars_within(most) * sizeof(std::uint32_t));
    values_.reserve(static_cast<std::size_t>(bars_within(most)));
    fill(misere, budget);
  }

  [[nodiscard]] static std::uint64_t bars_within(const ThreeRows& most) {
    std::uint64_t count = 0;
    for (std::uint64_t b = 0; b <= most[1]; ++b)
      count += (most[0] - b + 1) * (std::min<std::uint64_t>(b, most[2]) + 1);
    return count;
  }

  [[nodiscard]] const ThreeRows& most() const { return most_; }
  [[nodiscard]] bool covers(const ThreeRows& bar) const {
    return std::ranges::equal(bar, most_, std::less_equal());
  }
  [[nodiscard]] std::uint32_t at(const ThreeRows& bar) const {
    const auto [a, b, c] = bar;
    const std::size_t triangle = std::min(b, most_[2] + 1);
    return values_[first_of_[a] + triangle * (triangle + 1) / 2 + (b - triangle) * (most_[2] + 1) + c];
  }

 private:
  static constexpr std::uint64_t bars_per_unit_of_work = 2;

  /// The options of a bar are three sets, one for the bites in each row, and each grows by one bar at a time.
  void fill(bool misere, Budget& budget) {
    const std::size_t greatest = most_[0] + most_[1] + most_[2];
    const std::size_t thirds = most_[2] + 1;
    std::vector<ValueSet> first_row =
        ValueSet::many((most_[1] + 1) * thirds, greatest, budget);                // by b and c
    std::vector<ValueSet> second_row = ValueSet::many(thirds, greatest, budget);  // by c
    ValueSet third_row(greatest);
    // Bites that cut the rows below too: in the first row, by c, and in the second.
    std::vector<ValueSet> deep_first = ValueSet::many(thirds, greatest, budget);
    ValueSet deep_second(greatest);
    for (std::size_t a = 1; a <= most_[0]; ++a) {
      first_of_[a] = values_.size();
      deep_second.clear();
      second_row.front().clear();
      for (std::size_t b = 0; b <= std::min(a, most_[1]); ++b) {
        third_row.clear();
        for (std::size_t c = 0; c <= std::min(b, most_[2]); ++c) {
          ValueSet& first = first_row[b * thirds + c];
          if (b == a) first = deep_first[c];
          if (c == b && c > 0) second_row[c] = deep_second;
          const std::uint32_t value =
              misere && a == 1 && b == 0 ? 1 : mex_of(first, second_row[c], third_row);
          values_.push_back(value);
          first.add(value);
          second_row[c].add(value);
          third_row.add(value);
          if (c == b) deep_second.add(value);
        }
        budget.tick(std::min(b, most_[2]) / bars_per_unit_of_work + 1);
      }
      for (std::size_t c = 0; c < thirds && a <= most_[1]; ++c) deep_first[c].add(at({a, a, std::min(a, c)}));
    }
  }

  ThreeRows most_{};
  std::vector<std::size_t> first_of_;  // by the first row
  std::vector<std::uint32_t> values_;
};

class NarrowChompKernel final : public Kernel {
 public:
  NarrowChompKernel(Rules& rules, Budget& budget) : packer_(rules.packer()), budget_(budget) {}

  std::optional<std::uint64_t> grundy(Key key, bool misere) override {
    ThreeRows bar{};
    if (!read_bar(key, bar)) return std::nullopt;
    NarrowChompTable& table = tables_[misere ? 1 : 0];
    if (table.covers(bar)) return table.at(bar);
    if (!is_within_limit(bar)) return std::nullopt;
    // A sweep asks for a little more each time, so the table grows by more than is asked, if that fits.
    ThreeRows roomy = table.most();
    for (std::size_t row = 0; row < roomy.size(); ++row) {
      if (bar[row] > roomy[row]) roomy[row] = std::max(bar[row], roomy[row] + roomy[row] / 4);
      if (row > 0) roomy[row] = std::min(roomy[row], roomy[row - 1]);
    }
    table = {};
    const bool fits =
        NarrowChompTable::bars_within(roomy) <=
        std::min({budget_.limits().max_positions, budget_.work_left(), budget_.memory_left() / 8});
    table = NarrowChompTable(fits ? roomy : bar, misere, budget_);
    return table.at(bar);
  }

  std::optional<Rational> move_count(Key key) override {
    ThreeRows bar{};
    if (!read_bar(key, bar) || !is_within_limit(bar)) return std::nullopt;
    return bar[0] + bar[1] + bar[2] - 1;
  }

 private:
  /// False if the bar is not one for a table.
  [[nodiscard]] bool read_bar(Key key, ThreeRows& bar) {
    constexpr std::int64_t longest_row = 1'000'000;
    packer_.unpack(key, rows_);
    if (rows_.size() > bar.size() || rows_.front() > longest_row) return false;
    std::ranges::copy(rows_, bar.begin());
    return true;
  }
  [[nodiscard]] bool is_within_limit(const ThreeRows& bar) const {
    return NarrowChompTable::bars_within(bar) <= budget_.limits().max_positions;
  }

  Packer& packer_;
  Budget& budget_;
  Fields rows_;
  std::array<NarrowChompTable, 2> tables_;
};

}  // namespace

std::unique_ptr<Kernel> make_chomp_kernel(Rules& rules, Budget& budget) {
  return std::make_unique<NarrowChompKernel>(rules, budget);
}

}  // namespace grundy::detail
