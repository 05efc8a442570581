#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "solve/search/table.hpp"

// What models of the search commonly keep in its table.
namespace grundy::detail::search {

/// For a model whose positions are simply won or lost.
struct WonOrLost {
  static constexpr unsigned note_bits = 2;
  [[nodiscard]] static std::optional<bool> recall(Note note, const auto& /*node*/) { return note == 1; }
  [[nodiscard]] static Note learn(Note /*old*/, const auto& /*node*/, bool wins) { return wins ? 1 : 2; }
};

/// For a model in which to win is to score at least the node's `target`. A note is two bounds on the score.
template <unsigned bits>
struct ReachesTarget {
  static constexpr unsigned note_bits = 2 * bits;
  /// Targets must be smaller than this in size.
  static constexpr std::int64_t horizon = (std::int64_t{1} << (bits - 1)) - 1;

  [[nodiscard]] static std::optional<bool> recall(Note note, const auto& node) {
    if (note >> bits >= as_least(node.target)) return true;
    if ((note & mask) >= as_most(node.target - 1)) return false;
    return std::nullopt;
  }
  [[nodiscard]] static Note learn(Note old, const auto& node, bool wins) {
    return std::max(old >> bits, wins ? as_least(node.target) : 0) << bits |
           std::max(old & mask, wins ? 0 : as_most(node.target - 1));
  }
  [[nodiscard]] static bool has_least(Note note) { return note >> bits != 0; }
  [[nodiscard]] static bool has_most(Note note) { return (note & mask) != 0; }

 private:
  static constexpr Note mask = (Note{1} << bits) - 1;
  [[nodiscard]] static Note as_least(std::int64_t score) { return static_cast<Note>(horizon + 1 + score); }
  [[nodiscard]] static Note as_most(std::int64_t score) { return static_cast<Note>(horizon + 1 - score); }
};

}  // namespace grundy::detail::search
