#include "measure.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int not_installed = 127;

/// `child` writes to its standard output and returns its exit status.
std::optional<Run> run_once(const std::function<int()>& child) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const auto start = std::chrono::steady_clock::now();
  const pid_t process = fork();
  if (process == 0) {
    dup2(ends[1], STDOUT_FILENO);
    const int status = child();
    std::fflush(nullptr);
    _exit(status);
  }
  close(ends[1]);
  Run run;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(ends[0], block.data(), block.size())) > 0;)
    run.answer.append(block.data(), static_cast<std::size_t>(count));
  close(ends[0]);
  int status = 0;
  rusage usage{};
  wait4(process, &status, 0, &usage);
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  run.megabytes = static_cast<double>(usage.ru_maxrss) / 1024;
  if (WIFEXITED(status) && WEXITSTATUS(status) == not_installed) return std::nullopt;
  if (status != 0) throw std::runtime_error("a measured run failed: " + run.answer);
  return run;
}

std::optional<Run> best_run(const std::function<int()>& child) {
  std::optional<Run> best = run_once(child);
  for (int repeat = 0; repeat < 2 && best && best->seconds > 0.03 && best->seconds < 2; ++repeat) {
    if (std::optional<Run> again = run_once(child); again && again->seconds < best->seconds) best = again;
  }
  return best;
}

}  // namespace

Run measure(const std::function<std::string()>& work) {
  const auto child = [&] {
    try {
      std::fputs(work().c_str(), stdout);
      return 0;
    } catch (const std::exception& error) {
      std::fputs(error.what(), stdout);
      return 1;
    }
  };
  return best_run(child).value();
}

std::optional<Run> measure_program(std::vector<std::string> words, bool may_repeat) {
  return (may_repeat ? best_run : run_once)([&] {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    execvp(arguments.front(), arguments.data());
    return not_installed;
  });
}
