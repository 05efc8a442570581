#include "results.hpp"

#include <filesystem>

#include <fmt/core.h>
#include <unistd.h>

void show(const std::string& task, const Run& ours, const std::optional<Run>& other,
          const std::string& other_name) {
  fmt::print("{:<38} {:>6.2f} s {:>4.0f} MB", task, ours.seconds, ours.megabytes);
  if (other)
    fmt::print("   {} {:.2f} s {:.0f} MB, ratio {:.2f}", other_name, other->seconds, other->megabytes,
               other->seconds / ours.seconds);
  fmt::print("\n");
}

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("the answers differ: " + what);
}

void compare(const std::string& task, const Run& ours, const Run& other, const std::string& other_name) {
  require(ours.answer == other.answer, task);
  show(task, ours, other, other_name);
}

std::string scratch_file(const std::string& ending) {
  return std::filesystem::temp_directory_path() / fmt::format("grundy-{}.{}", getpid(), ending);
}
