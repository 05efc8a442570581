#include "core/machine.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <thread>
#include <vector>

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#endif

namespace grundy::detail {
namespace {

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

std::uint64_t number_in_file(const char* path) {
  std::uint64_t number = 0;
  return std::ifstream(path) >> number ? number : UINT64_MAX;
}

std::uint64_t free_system_memory() {
  std::ifstream lines("/proc/meminfo");
  for (std::string word; lines >> word;) {
    if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && lines >> kilobytes) return kilobytes * 1024;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
}

}  // namespace

std::uint64_t resident_memory() {
#ifdef __EMSCRIPTEN__
  return *emscripten_get_sbrk_ptr();
#endif
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  if (std::ifstream("/proc/self/statm") >> mapped >> resident) return resident * page_size();
  rusage usage{};  // Without /proc the peak has to do; macOS reports it in bytes.
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

std::uint64_t available_memory() {
#ifdef __EMSCRIPTEN__
  return emscripten_get_heap_max();
#endif
  std::uint64_t bytes = std::min({free_system_memory(), number_in_file("/sys/fs/cgroup/memory.max"),
                                  number_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

std::string memory_text(std::uint64_t bytes) {
  auto size = static_cast<double>(bytes) / 1024;
  for (const char* unit : {"KB", "MB", "GB"}) {
    if (size < 1024) return fmt::format("{:.{}f} {}", size, size < 10 ? 1 : 0, unit);
    size /= 1024;
  }
  return fmt::format("{:.1f} TB", size);
}

unsigned core_count() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void run_team(unsigned threads, const std::function<void(unsigned, unsigned)>& work) {
  if (threads <= 1) {
    work(0, 1);
    return;
  }
  std::atomic<unsigned> members = 0;  // 0 until it is known how many threads the system grants
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto join_in = [&](unsigned index) {
    members.wait(0);
    try {
      work(index, members);
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  std::vector<std::thread> helpers;
  try {
    for (unsigned index = 1; index < threads; ++index) helpers.emplace_back(join_in, index);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a smaller team does the same work
  }
  members = static_cast<unsigned>(helpers.size()) + 1;
  members.notify_all();
  join_in(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

void back_off(unsigned& spins) {
  constexpr unsigned patience = 256;
  ++spins > patience ? std::this_thread::yield() : relax();
}

}  // namespace grundy::detail
