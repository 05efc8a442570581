#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

struct Run {
  std::string answer;
  double seconds = 0;
  double megabytes = 0;  ///< the peak
};

/// Runs `work` in a process of its own. Work shorter than two seconds is run three times, and the fastest
/// counts.
[[nodiscard]] Run measure(const std::function<std::string()>& work);

/// The same for a program, whose standard output is the answer; nothing if it is not installed.
[[nodiscard]] std::optional<Run> measure_program(std::vector<std::string> words, bool may_repeat = true);
