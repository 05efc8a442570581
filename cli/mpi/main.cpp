// grundy-mpi: `db build` on the processes of an MPI job.
#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <sys/resource.h>

#include <grundy/detail/process.hpp>
#include <grundy/error.hpp>

#include "mpi/world.hpp"
#include "run.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

constexpr const char* usage =
    "Usage: mpirun -n K grundy-mpi db build GAME --up-to N -o DIR [OPTIONS]\n\n"
    "Builds the same database as 'grundy db build', on K processes of one thread each.\n"
    "'grundy db --help' gives the options; --max-memory is for each process.\n";

/// Job logs are files, so progress is a line a minute rather than one line redrawn.
void log_progress(Limits& limits) {
  constexpr double interval = 60;
  limits.on_progress = [next = interval](const Progress& progress) mutable {
    if (progress.seconds < next) return;
    next += interval;
    remark(progress_text(progress));
  };
}

void report_use(World& world) {
  rusage use{};
  getrusage(RUSAGE_SELF, &use);
  std::vector<World::Batch> all(world.size(),
                                {static_cast<std::uint64_t>(use.ru_maxrss), world.bytes_sent()});
  world.exchange(all);
  std::uint64_t kilobytes = 0;
  std::uint64_t sent = 0;
  for (const World::Batch& one : all) {
    kilobytes = std::max(kilobytes, one[0]);
    sent += one[1];
  }
  remark(fmt::format("ranks: {}; peak memory of a rank: {} MB; sent between ranks: {} MB", world.size(),
                     kilobytes >> 10U, sent >> 20U));
}

Status build(const std::vector<std::string>& words, World& world) {
  const bool speaks = world.rank() == 0;
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (has("--help") || has("-h")) {
    print(speaks ? usage : "");
    return Status::answered;
  }
  if (has("--version")) {
    print(speaks ? "grundy-mpi " GRUNDY_VERSION "\n" : "");
    return Status::answered;
  }
  const Arguments arguments = words.empty() || words[0] != "db" ? Arguments() : parse_arguments(words);
  if (arguments.words.size() != 2 || arguments.words[0] != "build")
    throw InputError(std::string("grundy-mpi only builds databases\n\n") + usage);

  Settings settings = settings_from(arguments);
  Limits& limits = settings.limits;
  watch(limits, arguments.has("--quiet") || !speaks);
  if (limits.threads > 1) remark("each rank uses one thread; start more ranks instead");
  if (limits.max_memory == 0) limits.max_memory = detail::usual_memory_limit(world.neighbours());
  if (!limits.on_progress) log_progress(limits);
  const Status status = build_as_asked(arguments, settings, &world);
  report_use(world);
  return status;
}

}  // namespace
}  // namespace grundy::cli

int main(int count, char** words) {
  using namespace grundy::cli;
  World world(count, words);
  const Ending ending = ending_of([&] { return build({words + 1, words + count}, world); });
  if (!ending.complaint.empty()) {
    // Most faults strike all ranks alike. Then the first reports it, and ends the others while they wait.
    if (world.rank() != 0) std::this_thread::sleep_for(std::chrono::seconds(2));
    complain(ending.complaint);
  }
  World::leave(static_cast<int>(ending.status));
  return static_cast<int>(ending.status);
}
