#pragma once

#include <array>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"

namespace grundy::detail {

/// Who wins a short game under normal play, by a search that stops at the first winning move. It tries first
/// the moves that leave the mover many moves and the opponent few.
class OutcomeSearch {
 public:
  OutcomeSearch(Rules& rules, Budget& budget) : rules_(&rules), budget_(&budget), turn_(budget) {}

  [[nodiscard]] bool mover_wins(Key key, Player mover);

 private:
  struct Frame {
    Key key;
    Player mover;
    std::size_t first_option;
  };
  struct Option {
    Key key;
    std::int64_t promise;
  };

  [[nodiscard]] Memo& memo(Player mover) {
    return memos_[rules_->traits().features.partizan ? static_cast<std::size_t>(mover) : 0];
  }
  [[nodiscard]] std::int64_t move_count(Key key, Player player);
  void enter(Key key, Player mover);

  std::array<Memo, 2> memos_;
  Rules* rules_;
  Budget* budget_;
  Turn turn_;
  std::vector<Frame> frames_;
  std::vector<Option> options_;  // still to try, the most promising last
};

}  // namespace grundy::detail
