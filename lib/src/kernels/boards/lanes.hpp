#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "games/grid/wide_bits.hpp"

namespace grundy::detail::search {

/// Several sets of bits, to which vector instructions apply each operator at once. A shift must be by
/// 1 to 63 places.
template <class Cells>
class Lanes {
  static constexpr bool is_wide = capacity_of<Cells> > 64;

 public:
  static constexpr unsigned size = is_wide ? 4 : 8;

  Lanes() = default;
  /// The same set in every lane.
  Lanes(Cells cells)
      : a_(Quad{} + low_word(cells)), b_(Quad{} + (is_wide ? high_word(cells) : low_word(cells))) {}

  /// Lane i gets `set_of(i)`.
  [[nodiscard]] static Lanes filled_by(const auto& set_of) {
    std::array<std::uint64_t, 8> words{};
    for (unsigned lane = 0; lane < size; ++lane) {
      const Cells cells = set_of(lane);
      words[lane] = low_word(cells);
      if constexpr (is_wide) words[lane + 4] = high_word(cells);
    }
    return {Quad{words[0], words[1], words[2], words[3]}, Quad{words[4], words[5], words[6], words[7]}};
  }
  /// The size of one set.
  [[nodiscard]] int count(unsigned lane) const {
    return static_cast<int>(bit_count(word(lane)) + (is_wide ? bit_count(word(lane + 4)) : 0));
  }

  friend Lanes operator~(const Lanes& x) { return {~x.a_, ~x.b_}; }
  friend Lanes operator&(const Lanes& x, const Lanes& y) { return {x.a_ & y.a_, x.b_ & y.b_}; }
  friend Lanes operator|(const Lanes& x, const Lanes& y) { return {x.a_ | y.a_, x.b_ | y.b_}; }
  friend Lanes operator^(const Lanes& x, const Lanes& y) { return {x.a_ ^ y.a_, x.b_ ^ y.b_}; }
  friend Lanes operator+(const Lanes& x, const Lanes& y) {
    const Quad sum = x.a_ + y.a_;
    if constexpr (is_wide) return {sum, x.b_ + y.b_ + (((x.a_ & y.a_) | ((x.a_ | y.a_) & ~sum)) >> 63U)};
    return {sum, x.b_ + y.b_};
  }
  friend Lanes operator<<(const Lanes& x, unsigned shift) {
    if constexpr (is_wide) return {x.a_ << shift, x.b_ << shift | x.a_ >> (64 - shift)};
    return {x.a_ << shift, x.b_ << shift};
  }
  friend Lanes operator>>(const Lanes& x, unsigned shift) {
    if constexpr (is_wide) return {x.a_ >> shift | x.b_ << (64 - shift), x.b_ >> shift};
    return {x.a_ >> shift, x.b_ >> shift};
  }
  Lanes& operator&=(const Lanes& other) { return *this = *this & other; }
  Lanes& operator|=(const Lanes& other) { return *this = *this | other; }
  Lanes& operator^=(const Lanes& other) { return *this = *this ^ other; }

  friend Lanes lowest_bit(const Lanes& x) {
    if constexpr (is_wide) return {x.a_ & -x.a_, x.b_ & -x.b_ & -((~x.a_ & (x.a_ - 1)) >> 63U)};
    return {x.a_ & -x.a_, x.b_ & -x.b_};
  }
  friend bool has_any(const Lanes& x) {
    const Quad both = x.a_ | x.b_;
    using Pair [[gnu::vector_size(16)]] = std::uint64_t;
    const Pair folded = Pair{both[0], both[1]} | Pair{both[2], both[3]};
    return (folded[0] | folded[1]) != 0;
  }

 private:
  // Two of them make a class that is passed in memory, whatever instructions a function is compiled for.
  using Quad [[gnu::vector_size(32), gnu::aligned(8)]] = std::uint64_t;

  Lanes(const Quad& a, const Quad& b) : a_(a), b_(b) {}
  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    std::uint64_t result = 0;
    std::memcpy(&result, reinterpret_cast<const char*>(this) + index * sizeof result, sizeof result);
    return result;
  }
  [[nodiscard]] static std::uint64_t high_word(Cells cells) { return low_word(cells >> 32U >> 32U); }

  Quad a_;  // the first four sets, or the low words of wide ones
  Quad b_;
};

}  // namespace grundy::detail::search
