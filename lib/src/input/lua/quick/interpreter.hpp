#pragma once

#include <functional>
#include <span>
#include <vector>

#include "input/lua/quick/routine.hpp"
#include "input/lua/verbs.hpp"

namespace grundy::detail::quick {

/// Runs functions of a rules file on one thread. Everything here may throw `Unsupported`.
class Interpreter {
 public:
  /// In place of a number of results: the caller has heard enough, and every function returns at once.
  static constexpr std::size_t stopped = SIZE_MAX;

  /// Lists the verbs that `function` calls in `position`. From time to time it asks `has_heard_enough`, if
  /// there is one, and returns true if that ended the call.
  bool list_moves(const Value& function, Key position, CallLog& log, Budget& budget,
                  const std::function<bool()>& has_heard_enough);
  /// The position that `function` returns.
  [[nodiscard]] Key map_position(const Value& function, Key position, CallLog& log, Budget& budget);

  // The rest is for natives.

  /// Calls `*function` on the `count` values after it. The results replace them; it returns their number.
  std::size_t call(Value* function, std::size_t count) {  // NOLINT(misc-no-recursion)
    if (function->type == Value::Type::native)
      return function->native(*this, function, {function + 1, count});
    return call_other(function, count);
  }
  [[nodiscard]] Arena& arena() { return arena_; }
  [[nodiscard]] CallLog& log() const { return *log_; }
  [[nodiscard]] Key key_of(std::span<const Value> fields);
  [[nodiscard]] VerbCall& add_call(VerbCall::Verb verb);
  [[nodiscard]] bool has_heard_enough();
  /// Gives up unless `count` values fit the stack from `first` on, and a few more.
  void require_room(const Value* first, std::size_t count) const {
    constexpr std::size_t spare = 8;
    require(count < stack_size && first - stack_.data() + count + spare < stack_size);
  }
  /// Counts work, where a round of a loop is 1.
  void spend(std::size_t units) {
    work_ += units;
    if (work_ >= work_between_reports) report_work();
  }

 private:
  static constexpr std::size_t stack_size = 4096;
  static constexpr std::size_t work_between_reports = 4096;

  std::size_t start(const Value& function, Key position, CallLog& log, Budget& budget);
  std::size_t call_other(Value* function, std::size_t count);
  std::size_t run(Value* function, std::size_t count);
  [[nodiscard]] Value make_closure(const Routine& routine, Value* registers, const Closure& maker);
  void close_cells_from(const Value* first);
  void report_work();

  std::vector<Value> stack_;
  Arena arena_{std::size_t{8} << 20U};
  std::vector<Cell*> open_cells_;
  Record record_;
  CallLog* log_ = nullptr;
  Budget* budget_ = nullptr;
  bool listing_moves_ = false;
  const std::function<bool()>* listener_ = nullptr;
  std::size_t next_question_ = 0;  // a number of verbs
  std::size_t work_ = 0;
  std::size_t reported_work_ = 0;
  unsigned depth_ = 0;
};

/// The operator `..` on all of `pieces`, with `separator` between them.
[[nodiscard]] Value concatenated(std::span<const Value> pieces, std::string_view separator,
                                 Interpreter& machine);

/// A function that a rules file can reach, and what does its work here.
struct NativeEntry {
  const char* library;  ///< null for a global, and empty for a method of what verbs return
  const char* name;
  Native native;
};
[[nodiscard]] std::span<const NativeEntry> library_natives();
[[nodiscard]] std::span<const NativeEntry> verb_natives();

}  // namespace grundy::detail::quick
