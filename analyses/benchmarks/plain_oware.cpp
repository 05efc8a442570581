#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "baselines.hpp"

namespace {

constexpr int row = 6;
constexpr int ring = 2 * row;
using Board = std::array<int, ring>;

class Sweeper {
 public:
  explicit Sweeper(int most_seeds) : binomials_(most_seeds + ring + 1) {
    for (std::size_t n = 0; n < binomials_.size(); ++n) {
      for (int k = 0; k <= ring; ++k)
        binomials_[n][k] = k == 0 ? 1 : n == 0 ? 0 : binomials_[n - 1][k - 1] + binomials_[n - 1][k];
    }
  }

  const std::vector<std::int8_t>& solve_next_layer() {
    const auto seeds = static_cast<int>(scores_.size());
    std::vector<std::int8_t>& layer = scores_.emplace_back(binomials_[seeds + ring - 1][ring - 1]);
    for (std::uint64_t changes = 1; changes > 0;) {
      changes = 0;
      Board board{};
      board.back() = seeds;
      do {
        const auto score = static_cast<std::int8_t>(best_score(board, seeds));
        changes += std::exchange(layer[index_of(board)], score) != score ? 1 : 0;
      } while (step(board));
    }
    return layer;
  }

 private:
  /// To the next board with as many seeds, if there is one.
  static bool step(Board& board) {
    const int spare = std::exchange(board[0], 0);
    auto* const giver = std::ranges::find_if(board, [](int seeds) { return seeds > 0; });
    if (giver == board.end()) return false;
    --*giver;
    *(giver - 1) = spare + 1;
    return true;
  }

  [[nodiscard]] std::uint64_t index_of(const Board& board) const {
    std::uint64_t index = 0;
    int divider = -1;
    for (int hole = 1; hole < ring; ++hole) {
      divider += board[hole - 1] + 1;
      index += binomials_[divider][hole];
    }
    return index;
  }

  [[nodiscard]] int best_score(const Board& board, int seeds) const {
    std::optional<std::pair<bool, int>> best;  // A move that leaves the opponent seeds beats any other.
    for (int hole = 0; hole < row; ++hole) {
      if (board[hole] == 0) continue;
      Board after = board;
      int last = hole;
      for (int hand = std::exchange(after[hole], 0); hand > 0; --hand) {
        last = (last + 1) % ring;
        if (last == hole) ++last;
        ++after[last];
      }
      int gain = 0;
      while (last >= row && after[last] / 2 == 1) gain += std::exchange(after[last--], 0);
      std::swap_ranges(after.begin(), after.begin() + row, after.begin() + row);
      const bool feeds = std::any_of(after.begin(), after.begin() + row, [](int left) { return left > 0; });
      best = std::max(best, std::optional(std::pair(feeds, gain - scores_[seeds - gain][index_of(after)])));
    }
    return best ? best->second : -seeds;
  }

  std::vector<std::array<std::uint64_t, ring + 1>> binomials_;
  std::vector<std::vector<std::int8_t>> scores_;
};

}  // namespace

std::string baseline::oware(int seeds) {
  Sweeper sweeper(seeds);
  for (int smaller = 0; smaller < seeds; ++smaller) sweeper.solve_next_layer();
  std::map<int, std::uint64_t> counts;
  for (const std::int8_t score : sweeper.solve_next_layer()) ++counts[score];
  std::string text;
  for (const auto& [score, count] : counts) text += fmt::format("{}:{} ", score, count);
  return text;
}
