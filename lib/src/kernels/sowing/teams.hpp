#pragma once

#include <functional>

#include <grundy/detail/team.hpp>

namespace grundy::detail::sowing {

/// Runs `work` on a team of up to `threads` threads. If one throws, the others are stopped at their next
/// exchange, and its exception is passed on.
void run_on_threads(unsigned threads, const std::function<void(Team&)>& work);

/// What each member offers, by rank.
[[nodiscard]] std::vector<Team::Batch> pooled(Team& team, const Team::Batch& offer);

/// Returns once all members have called it.
void meet(Team& team);

}  // namespace grundy::detail::sowing
