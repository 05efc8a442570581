// Nim by Bouton's theory, for heaps of any size.
#include <algorithm>

#include "kernels/kernel.hpp"

namespace grundy::detail {
namespace {

class NimKernel final : public Kernel {
 public:
  explicit NimKernel(Rules& rules) : packer_(rules.packer()) {}

  /// In misère play the values differ only when no heap has more than one counter.
  std::optional<std::uint64_t> grundy(Key key, bool misere) override {
    const Fields heaps = heaps_of(key);
    const bool flips = misere && std::ranges::max(heaps) <= 1;
    return static_cast<std::uint64_t>(nim_sum(heaps) ^ (flips ? 1 : 0));
  }

  /// A loser can make every move take one counter, by taking from the heap with the lowest set bit.
  std::optional<Rational> remoteness(Key key) override {
    const Fields heaps = heaps_of(key);
    const std::int64_t sum = nim_sum(heaps);
    std::int64_t largest_take = 1;
    for (const std::int64_t heap : heaps) largest_take = std::max(largest_take, heap - (heap ^ sum));
    return total(heaps) - largest_take + 1;
  }

  std::optional<Rational> position_count(Key key) override {
    Rational count = 1;
    for (const std::int64_t heap : heaps_of(key)) count *= Rational(heap) + 1;
    return count;
  }

  std::optional<Rational> move_count(Key key) override { return total(heaps_of(key)); }

  std::optional<std::vector<Key>> shortlist(Key key, std::uint64_t wanted, bool misere) override {
    if (misere && wanted == grundy(key, true)) return std::nullopt;
    Fields heaps = heaps_of(key);
    const std::int64_t change = nim_sum(heaps) ^ static_cast<std::int64_t>(wanted);
    std::vector<Key> options;
    for (std::int64_t& heap : heaps) {
      const std::int64_t before = heap;
      for (const std::int64_t after : Fields{before ^ change, before - 1, 1, 0}) {
        heap = after;
        if (after >= 0 && after < before) options.push_back(packer_.pack(heaps));
      }
      heap = before;
    }
    return options;
  }

 private:
  [[nodiscard]] Fields heaps_of(Key key) const {
    Fields heaps;
    packer_.unpack(key, heaps);
    return heaps;
  }
  static std::int64_t nim_sum(const Fields& heaps) {
    std::int64_t sum = 0;
    for (const std::int64_t heap : heaps) sum ^= heap;
    return sum;
  }
  static Rational total(const Fields& heaps) {
    Rational sum;
    for (const std::int64_t heap : heaps) sum += heap;
    return sum;
  }

  Packer& packer_;
};

}  // namespace

std::unique_ptr<Kernel> make_nim_kernel(Rules& rules) { return std::make_unique<NimKernel>(rules); }

}  // namespace grundy::detail
