#pragma once

#include <functional>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"

namespace grundy::detail {

/// Visits the positions of an impartial game without cycles, options first. Positions are taken apart only
/// where they are true sums, so what is folded over them may be anything that depends on the game's tree.
class PartWalk {
 public:
  PartWalk(Rules& rules, Budget& budget, bool may_split)
      : rules_(rules), budget_(budget), splits_(may_split && rules.traits().splits_exactly) {}

  [[nodiscard]] std::vector<Key> parts_of(Key key) const;

  /// Calls `finish` once for `part` and each part in its reach that is not yet known, with its options.
  /// It stops if `finish` returns false, and then returns false. Declines a cycle.
  bool visit(Key part, const std::function<bool(Key)>& is_known,
             const std::function<bool(Key, const Parts&)>& finish) const;

 private:
  [[nodiscard]] Parts options_of(Key part, Turn& turn) const;

  Rules& rules_;
  Budget& budget_;
  bool splits_;
};

}  // namespace grundy::detail
