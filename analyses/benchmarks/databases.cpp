// Endgame databases, on threads and on MPI.
#include <filesystem>

#include <fmt/core.h>

#include <grundy/grundy.hpp>

#include "baselines.hpp"
#include "results.hpp"

namespace {

using namespace grundy;

std::string last_layer_of(const std::string& folder) {
  const DatabaseInfo info = database_info(folder);
  std::filesystem::remove_all(folder);
  std::string text;
  for (const auto& [score, count] : info.layers.back().scores) text += fmt::format("{}:{} ", score, count);
  return text;
}

Run build(unsigned seeds, unsigned threads) {
  return measure([&] {
    const std::string folder = scratch_file("db");
    build_database(Game("oware"), {seeds}, folder, {.threads = threads});
    return last_layer_of(folder);
  });
}

}  // namespace

void sowing(bool quick) {
  const int few = quick ? 6 : 11;
  const unsigned many = quick ? 8 : 18;
  const Run plain = measure([&] { return baseline::oware(few); });
  compare(fmt::format("oware to {} seeds", few), build(few, 2), plain);
  show(fmt::format("oware to {} seeds", many), build(many, 2), plain, fmt::format("baseline to {}", few));
  show("  on one thread", build(many, 1), plain, fmt::format("baseline to {}", few));
}

void cluster([[maybe_unused]] bool quick) {
#ifdef MPI_LAUNCHER
  const unsigned seeds = quick ? 8 : 20;
  const Run threads = build(seeds, 2);
  const std::string folder = scratch_file("db");
  const std::string program = BINARY_DIR "/grundy-mpi";
  for (const int ranks : {1, 2, 4}) {
    // The peak of a process includes its children's, so this measures the largest rank.
    Run run = measure_program({MPI_LAUNCHER, "-n", std::to_string(ranks), program, "db", "build", "oware",
                               "--up-to", std::to_string(seeds), "-o", folder},
                              false)
                  .value();
    run.answer = last_layer_of(folder);
    compare(fmt::format("oware to {} seeds, MPI ranks: {}", seeds, ranks), run, threads, "two threads");
  }
#else
  fmt::print("Install MPI to measure grundy-mpi.\n");
#endif
}
