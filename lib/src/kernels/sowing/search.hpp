#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernels/sowing/tables.hpp"

namespace grundy::detail::sowing {

/// Alpha-beta search down to the endgames, which keeps apart what is proved and what is guessed at a horizon.
class Search {
 public:
  struct Findings {
    int estimate = 0;
    int least = 0;  ///< proved
    int most = 0;   ///< proved
    int depth = 0;  ///< of the last search that was finished
    bool stopped = false;
    std::optional<Play> play;
  };

  /// It remembers up to `slots` boards from one run to the next.
  Search(const Sower& sower, Endgames& endgames, std::size_t slots);
  [[nodiscard]] static std::uint64_t memory_needed(std::size_t slots) { return slots * sizeof(Entry); }

  /// Searches ever deeper until the score is proved, or `is_over`, which is told the boards visited, says so.
  [[nodiscard]] Findings run(const Board& board, const std::function<bool(std::uint64_t)>& is_over);

 private:
  struct Entry {
    Board board;
    Score least;
    Score most;
    Score guessed_least;
    Score guessed_most;
    std::uint8_t depth;
    std::uint8_t hole;
  };
  struct Verdict {
    bool holds;
    bool proved = true;
    std::size_t relies_on = SIZE_MAX;  ///< the earliest board of the path whose repetition the proof uses
  };
  struct Stopped {};

  /// Whether the mover scores at least `target`.
  [[nodiscard]] Verdict reaches(const Board& board, int target, int depth);
  [[nodiscard]] std::optional<Verdict> known(const Board& board, int target);
  [[nodiscard]] Verdict try_moves(const Board& board, int target, int depth, int& hole);
  [[nodiscard]] Entry& slot_of(const Board& board);
  void remember(const Board& board, int target, int depth, int hole, const Verdict& verdict);

  const Sower& sower_;
  Endgames& endgames_;
  Pages<Entry> entries_;
  std::vector<Board> path_;
  std::uint64_t visits_ = 0;
  const std::function<bool(std::uint64_t)>* is_over_ = nullptr;
};

}  // namespace grundy::detail::sowing
