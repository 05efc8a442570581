#pragma once

#include <memory>
#include <optional>

#include "kernels/sowing/tables.hpp"

namespace grundy::detail::sowing {

/// Scores of Kalah, whose play never circles, by searching down to endgame tables. The tables get a further
/// layer whenever the search has worked as long as that takes.
class KalahSearch {
 public:
  KalahSearch(const Sower& sower, Tables& tables, Budget& budget);
  ~KalahSearch();

  /// The least limit on positions that gives any hope of proving a board with so many seeds; nothing if the
  /// search cannot hold such a board.
  [[nodiscard]] std::optional<std::uint64_t> positions_needed(int seeds) const;
  [[nodiscard]] int score(const Board& board);

 private:
  class Prover;

  [[nodiscard]] bool has_room_for(std::uint64_t boards, int seeds);

  const Sower& sower_;
  Tables& tables_;
  Budget& budget_;
  std::unique_ptr<Prover> prover_;
  std::uint64_t work_since_layer_ = 0;
};

}  // namespace grundy::detail::sowing
