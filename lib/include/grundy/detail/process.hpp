#pragma once

#include <cstdint>

// What a command-line program needs to keep its whole process within the memory that it was given.
namespace grundy::detail {

/// Bytes of this process that are in memory now. A signal handler may call it.
[[nodiscard]] std::uint64_t resident_memory();

/// The default of `Limits::max_memory`: half of what is available, if `sharers` processes draw on it.
[[nodiscard]] std::uint64_t usual_memory_limit(unsigned sharers = 1);

/// GMP cannot recover from a failed allocation, and aborts. From now on it calls `end_process` instead.
void on_arithmetic_out_of_memory(void (*end_process)());

}  // namespace grundy::detail
