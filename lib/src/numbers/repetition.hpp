#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace grundy::detail {

struct Repetition {
  std::size_t period;
  std::size_t start;
};

/// The eventual period that explains `count` terms with the fewest given, if enough further terms confirm it.
/// `same(i, j)` compares two terms.
template <class Same>
[[nodiscard]] std::optional<Repetition> observe_repetition(std::size_t count, const Same& same) {
  // The borders of the sequence read backwards give the least period of each of its tails.
  std::vector<std::uint32_t> border(count + 1);
  std::optional<Repetition> best;
  std::size_t most_confirmed = 0;
  for (std::size_t length = 2; length <= count; ++length) {
    std::size_t matched = border[length - 1];
    const auto extends = [&] { return same(count - length, count - 1 - matched); };
    while (matched > 0 && !extends()) matched = border[matched];
    if (extends()) ++matched;
    border[length] = static_cast<std::uint32_t>(matched);
    const bool convincing = matched >= 4 && matched >= length - matched && 3 * matched >= count;
    if (!convincing || matched <= most_confirmed) continue;
    best = {length - matched, count - length};
    most_confirmed = matched;
  }
  return best;
}

}  // namespace grundy::detail
