#pragma once

#include <cstdint>
#include <string>

namespace grundy::detail {

/// What Linux's control groups allow, as a batch system or a container sets it.
struct GroupLimits {
  std::uint64_t memory = UINT64_MAX;
  std::uint64_t cores = UINT64_MAX;  ///< the quota of processor time, rounded up
};

/// The tightest limits from the process's own groups upwards, in either version of the interface.
[[nodiscard]] GroupLimits group_limits(const std::string& membership = "/proc/self/cgroup",
                                       const std::string& mount = "/sys/fs/cgroup");

}  // namespace grundy::detail
