#pragma once

#include <vector>

#include "chance/system.hpp"

// Questions about a `System` that its graph answers, with no arithmetic.
namespace grundy::detail {

/// Choices that lead out of the set by a shortest route, and which states have such a route at all.
struct WayOut {
  Policy policy;
  std::vector<bool> exists;
};
/// Uses only the choices marked in `allowed`.
[[nodiscard]] WayOut find_way_out(const System& system, const std::vector<bool>& allowed);

/// The states from which one player can make sure, with probability 1, of leaving the set.
[[nodiscard]] std::vector<bool> sure_to_leave(const System& system);

/// Who decides a roll when a trap is sought.
enum class Trapper : std::uint8_t { maximiser, minimiser, both };

/// The largest part of `within` in which the trapper can keep the play for ever, when only the choices
/// marked in `allowed` are used. The result marks the allowed choices that stay in that part.
[[nodiscard]] std::vector<bool> find_trap(const System& system, const std::vector<bool>& allowed,
                                          std::vector<bool> within, Trapper trapper);

/// The states of a cycle of allowed choices that can be repeated for ever and has a gain; or nothing.
[[nodiscard]] std::vector<std::uint32_t> find_gaining_cycle(const System& system, std::vector<bool> allowed);

/// 1 or -1 if the set cannot be left, and however it is played the total runs off that way; otherwise 0.
[[nodiscard]] int sure_drift(const System& system);

/// The choices of `policy`, as marks.
[[nodiscard]] std::vector<bool> marks_of(const System& system, const Policy& policy);

}  // namespace grundy::detail
