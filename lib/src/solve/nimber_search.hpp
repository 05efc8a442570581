#pragma once

#include <memory>
#include <optional>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"

namespace grundy::detail {

/// Grundy values by memoised depth-first search. It stores no moves, so it reaches much larger games
/// than the explicit graph, and it values independent parts one by one.
class NimberSearch {
 public:
  struct Mode {
    bool misere = false;        ///< a position without moves has value 1, and nothing is split
    bool outcome_only = false;  ///< stop at the first winning move, and give 1 for all values above 0
  };

  NimberSearch(Rules& rules, Budget& budget, Mode mode);
  ~NimberSearch();

  /// Nothing if the search runs into a cycle.
  [[nodiscard]] std::optional<std::uint32_t> value(Key key);

 private:
  class Walker;

  [[nodiscard]] bool value_part(Key part);
  void finish_together(Key part, unsigned threads);

  Memo memo_;
  Rules* rules_;
  Budget* budget_;
  Mode mode_;
  bool splits_;
  std::unique_ptr<Walker> walker_;
};

}  // namespace grundy::detail
