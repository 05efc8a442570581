#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace grundy::detail {

/// Bytes of this process that are in memory now.
[[nodiscard]] std::uint64_t resident_memory();
/// Bytes that this process could still take, under the system's, its container's and its own limits.
[[nodiscard]] std::uint64_t available_memory();
/// "1.5 GB".
[[nodiscard]] std::string memory_text(std::uint64_t bytes);
/// The cores that this process may run on.
[[nodiscard]] unsigned core_count();

/// Runs `work(index, count)` on `count` threads at the same time, where 1 <= count <= `threads`.
/// Rethrows the first exception once all have returned.
void run_team(unsigned threads, const std::function<void(unsigned index, unsigned count)>& work);

/// Runs an action when its scope is left, in whatever way.
template <class Action>
class Finally {
 public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

 private:
  Action action_;
};

/// Gives way for a moment while waiting for another thread; `spins` counts the calls of one wait.
void back_off(unsigned& spins);
/// One short pause of a spinning thread.
void relax();

}  // namespace grundy::detail
