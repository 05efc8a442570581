// Wythoff's game: who wins by the golden ratio, and Grundy values and remoteness by tables.
#include <algorithm>
#include <array>

#include <grundy/detail/codec.hpp>

#include "core/hash.hpp"
#include "kernels/heaps/value_sets.hpp"
#include "kernels/kernel.hpp"

namespace grundy::detail {
namespace {

using HeapPair = std::array<std::int64_t, 2>;

/// Whether x <= n * phi, since phi is the positive root of t^2 - t - 1. Both are at most 2^63.
bool within_golden_multiple(Int128 x, Int128 n) { return x * (x - n) <= n * n; }

/// The least number from 0 to `most` that passes `test`, or else `most`.
template <class Test>
std::int64_t least_that_passes(std::int64_t most, const Test& test) {
  for (std::int64_t low = 0; low < most;) {
    if (const std::int64_t middle = low + (most - low) / 2; test(middle)) {
      most = middle;
    } else {
      low = middle + 1;
    }
  }
  return most;
}

// The lost positions are (floor(n * phi), floor(n * phi) + n). Misère play has (0, 1) and (2, 2) in place of
// the first two.

/// The other heap of the one lost position that has `heap`.
Int128 lost_partner_of(std::int64_t heap, bool misere) {
  if (misere && heap <= 2) return heap == 2 ? 2 : 1 - heap;
  const std::int64_t n =
      least_that_passes(heap, [&](std::int64_t m) { return within_golden_multiple(heap, m); });
  return within_golden_multiple(Int128{heap} + 1, n) ? n - 1 : Int128{heap} + n;
}

/// The smaller heap of the one lost position whose heaps differ by `gap`; at least `most` if it is beyond
/// that.
std::int64_t lost_heap_with_gap(std::int64_t gap, std::int64_t most, bool misere) {
  if (misere && gap <= 1) return gap == 0 ? 2 : 0;
  return least_that_passes(most, [&](std::int64_t x) { return !within_golden_multiple(Int128{x} + 1, gap); });
}

/// The remoteness of the positions along one line, as far as the next one needs them.
struct RemotenessLine {
  std::uint32_t longest = 0;
  std::uint32_t of_loss = UINT32_MAX;

  void add(std::uint32_t moves) {
    longest = std::max(longest, moves);
    if (moves % 2 == 0) of_loss = moves;
  }
  void clear() { *this = {}; }
};

/// A number for each pair of heaps, which depends on those in its row, its column and its diagonal.
class WythoffTable {
 public:
  enum class Kind : std::uint8_t { grundy, misere_grundy, remoteness };
  WythoffTable(Kind kind, Budget& budget) : kind_(kind), budget_(budget) {}

  std::uint32_t at(HeapPair heaps) {
    const auto [small, large] = std::minmax(heaps[0], heaps[1]);
    if (std::cmp_greater_equal(small, width_) || std::cmp_greater_equal(large, length_))
      grow(static_cast<std::uint64_t>(small) + 1, static_cast<std::uint64_t>(large) + 1);
    return cells_[static_cast<std::size_t>(large) * width_ + static_cast<std::size_t>(small)];
  }

 private:
  static constexpr std::uint64_t cells_per_unit_of_work = 4;

  /// A sweep asks for a little more each time, so the table grows by more than is asked, if that fits.
  void grow(std::uint64_t width, std::uint64_t length) {
    const Uint128 cells = Uint128{width} * length;
    if (cells > UINT64_MAX / 64) budget_.refuse_positions();
    budget_.hold(static_cast<std::uint64_t>(cells) / 2);
    budget_.require_work(static_cast<std::uint64_t>(cells) / cells_per_unit_of_work);
    const std::uint64_t long_side =
        length > length_ ? std::max<std::uint64_t>(length, length_ * 3 / 2) : length_;
    const std::uint64_t short_side =
        std::min(long_side, width > width_ ? std::max<std::uint64_t>(width, width_ * 3 / 2) : width_);
    const std::uint64_t most_cells =
        std::min({budget_.limits().max_positions, budget_.work_left(), budget_.memory_left() / 8});
    if (Uint128{short_side} * long_side <= most_cells) {
      width = short_side;
      length = long_side;
    }
    width_ = length_ = 0;
    cells_ = std::vector<std::uint32_t>();
    budget_.reserve(width * length * sizeof(std::uint32_t));
    if (length > UINT32_MAX / 4) budget_.refuse_positions();
    cells_.resize(static_cast<std::size_t>(width * length));
    fill(static_cast<std::size_t>(width), static_cast<std::size_t>(length));
  }

  void fill(std::size_t width, std::size_t length) {
    if (kind_ == Kind::remoteness) {
      scan(width, length, std::vector<RemotenessLine>(2 * width + 1), [](auto& a, auto& b, auto& c) {
        const std::uint32_t quickest = std::min({a.of_loss, b.of_loss, c.of_loss});
        return 1 + (quickest != UINT32_MAX ? quickest : std::max({a.longest, b.longest, c.longest}));
      });
    } else {
      scan(width, length, ValueSet::many(2 * width + 1, 2 * width + length, budget_),
           [](auto& a, auto& b, auto& c) { return mex_of(a, b, c); });
    }
    width_ = width;
    length_ = length;
  }

  /// There is a line for each small heap, one for the large heap at hand, and one for each diagonal in use.
  template <class Line, class Rule>
  void scan(std::size_t width, std::size_t length, std::vector<Line> lines, const Rule& rule) {
    Line* const diagonals = &lines[width + 1];
    for (std::size_t large = 0; large < length; ++large) {
      Line& own = lines[std::min(large, width)];
      own.clear();
      std::size_t diagonal = large % width;
      diagonals[diagonal].clear();
      for (std::size_t small = 0; small < std::min(width, large + 1); ++small) {
        const std::uint32_t at_the_end = kind_ == Kind::misere_grundy ? 1 : 0;
        const std::uint32_t number = large == 0 ? at_the_end : rule(lines[small], own, diagonals[diagonal]);
        cells_[large * width + small] = number;
        lines[small].add(number);
        own.add(number);
        diagonals[diagonal].add(number);
        diagonal = (diagonal == 0 ? width : diagonal) - 1;
      }
      budget_.tick(width / cells_per_unit_of_work + 1);
    }
  }

  Kind kind_;
  Budget& budget_;
  std::size_t width_ = 0;
  std::size_t length_ = 0;
  std::vector<std::uint32_t> cells_;
};

class WythoffKernel final : public Kernel {
 public:
  WythoffKernel(Rules& rules, Budget& budget)
      : codec_(rules.packer()),
        normal_(WythoffTable::Kind::grundy, budget),
        misere_(WythoffTable::Kind::misere_grundy, budget),
        remoteness_(WythoffTable::Kind::remoteness, budget) {}

  std::optional<std::uint64_t> grundy(Key key, bool misere) override {
    const HeapPair heaps = codec_.decode(key);
    if (!misere && std::min(heaps[0], heaps[1]) == 0) return heaps[0] + heaps[1];
    return (misere ? misere_ : normal_).at(heaps);
  }

  std::optional<std::vector<Key>> winning_options(Key key, bool misere) override {
    const auto [a, b] = codec_.decode(key);
    if (a == 0 && b == 0) return std::nullopt;  // In misère play it is won without a move.
    std::vector<Key> options;
    if (const Int128 left = lost_partner_of(b, misere); left < a)
      options.push_back(codec_.encode({static_cast<std::int64_t>(left), b}));
    if (const Int128 left = lost_partner_of(a, misere); left < b)
      options.push_back(codec_.encode({a, static_cast<std::int64_t>(left)}));
    const std::int64_t small = std::min(a, b);
    if (const std::int64_t take = small - lost_heap_with_gap(std::max(a, b) - small, small, misere); take > 0)
      options.push_back(codec_.encode({a - take, b - take}));
    return options;
  }

  std::optional<Rational> remoteness(Key key) override { return remoteness_.at(codec_.decode(key)); }

  std::optional<Rational> position_count(Key key) override {
    const auto [a, b] = codec_.decode(key);
    return (Rational(a) + 1) * (Rational(b) + 1);
  }

  std::optional<Rational> move_count(Key key) override {
    const auto [a, b] = codec_.decode(key);
    return Rational(a) + b + std::min(a, b);
  }

 private:
  Codec<HeapPair> codec_;
  WythoffTable normal_;
  WythoffTable misere_;
  WythoffTable remoteness_;
};

}  // namespace

std::unique_ptr<Kernel> make_wythoff_kernel(Rules& rules, Budget& budget) {
  return std::make_unique<WythoffKernel>(rules, budget);
}

}  // namespace grundy::detail
