#include "core/machine.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <optional>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#endif

#include "core/cgroup.hpp"

namespace grundy::detail {
namespace {

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

struct ProcessSize {
  std::uint64_t mapped;
  std::uint64_t resident;
  std::uint64_t data;
};

/// Allocates nothing, since it must work in a signal handler, and when memory has run out.
std::optional<ProcessSize> process_size() {
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::array<char, 160> text{};
  const ssize_t length = read(file, text.data(), text.size());
  close(file);
  std::array<std::uint64_t, 6> pages{};
  const char* next = text.data();
  for (std::uint64_t& count : pages) {
    if (next >= text.data() + length) return std::nullopt;
    next = std::from_chars(next, text.data() + length, count).ptr + 1;
  }
  return ProcessSize{pages[0] * page_size(), pages[1] * page_size(), pages[5] * page_size()};
}

const GroupLimits& own_group_limits() {
  static const GroupLimits limits = group_limits();
  return limits;
}

std::uint64_t cores_in_affinity_mask() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
    return static_cast<std::uint64_t>(CPU_COUNT(&cores));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

/// Batch systems and their users say with this variable how many threads a job may have.
std::uint64_t threads_in_environment() {
  const char* text = std::getenv("OMP_NUM_THREADS");  // NOLINT(concurrency-mt-unsafe): nothing here sets it
  const std::int64_t count = text == nullptr ? 0 : std::strtoll(text, nullptr, 10);
  return count > 0 ? static_cast<std::uint64_t>(count) : UINT64_MAX;
}

std::uint64_t free_system_memory() {
#ifdef __EMSCRIPTEN__
  return emscripten_get_heap_max();
#endif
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
  if (const auto size = process_size()) return size->resident;
  rusage usage{};  // Without /proc the peak has to do; macOS reports it in bytes.
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

std::uint64_t address_space_left() {
#ifdef __EMSCRIPTEN__
  return UINT64_MAX;
#endif
  std::uint64_t bytes = UINT64_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const ProcessSize size = process_size().value_or(ProcessSize{});
    const std::uint64_t taken = resource == RLIMIT_AS ? size.mapped : size.data;
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur - std::min<std::uint64_t>(taken, limit.rlim_cur));
  }
  return bytes;
}

std::uint64_t usual_memory_limit(unsigned sharers) {
  const std::uint64_t shared = std::min(free_system_memory(), own_group_limits().memory);
  return std::max<std::uint64_t>(std::min(shared / sharers, address_space_left()) / 2, 1);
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
  // A thread's stack and its share of the heap take many more addresses than bytes.
  constexpr std::uint64_t addresses_of_thread = std::uint64_t{256} << 20U;
  return static_cast<unsigned>(
      std::min({cores_in_affinity_mask(), own_group_limits().cores, threads_in_environment(),
                address_space_left() / addresses_of_thread + 1}));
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
