#pragma once

#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"
#include "values/store.hpp"

namespace grundy::detail {

/// Canonical forms by memoised depth-first search over independent parts, with its stack on the heap.
class ValueSearch {
 public:
  /// Without `shortcuts`, positions are neither split nor merged with symmetric ones.
  ValueSearch(Rules& rules, Store& store, bool shortcuts);

  /// Declines, naming a cycle, if play can go on for ever.
  [[nodiscard]] ValueId value(Key key);

 private:
  struct Option {
    std::uint32_t end;  // of its parts, counted within the frame
    Player player;
  };
  struct Frame {
    Key key;
    std::size_t first_part;
    std::size_t first_option;
    std::size_t next_part;  // those before it are known
  };
  struct Part {
    Key key;
    std::uint32_t entry;
    bool negated;
  };

  [[nodiscard]] ValueId value_part(Key key);
  void enter(Key key);
  void finish();
  void pop();
  [[noreturn]] void decline_cycle(Key repeated);

  Memo memo_;
  Rules* rules_;
  Store* store_;
  bool shortcuts_;
  Turn turn_;
  std::array<Parts, 2> generated_;
  OptionLists lists_;
  std::vector<Frame> frames_;
  std::vector<Part> parts_;
  std::vector<Option> options_;
};

}  // namespace grundy::detail
