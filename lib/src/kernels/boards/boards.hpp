#pragma once

#include <memory>

#include "solve/search/searches.hpp"

namespace grundy::detail::search {

/// The engine on bitboards, for who wins in normal play.
class BoardSearch : public Search {
 public:
  /// On a board that is narrow or has fallen apart, values may well be quicker.
  enum class Fit : std::uint8_t { none, fair, good };

  [[nodiscard]] virtual Fit fit(Key key) = 0;
  [[nodiscard]] virtual bool mover_wins(Key key, Player mover, unsigned threads) = 0;
};

/// Null if the game has none.
[[nodiscard]] std::unique_ptr<BoardSearch> make_board_search(Rules& rules, Budget& budget, Tuning tuning);

}  // namespace grundy::detail::search
