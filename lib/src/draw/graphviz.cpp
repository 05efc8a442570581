#include "draw/graphviz.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/files.hpp"
#include "core/text.hpp"

extern char** environ;  // Not every system's headers declare it

namespace grundy::detail {
namespace {

[[noreturn]] void fail(const std::string& message) { throw LimitError(LimitError::Cause::resource, message); }

/// A file with no name. Unlike a pipe it never fills, so the two programs cannot wait for each other.
class Scratch {
 public:
  explicit Scratch(std::string_view bytes = {}) : file_(std::tmpfile(), &std::fclose) {
    const bool ready = file_ &&
                       (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1) &&
                       std::fflush(file_.get()) == 0 && lseek(number(), 0, SEEK_SET) == 0;
    if (!ready) fail("cannot write a temporary file for Graphviz: " + system_message());
  }

  [[nodiscard]] int number() const { return fileno(file_.get()); }
  [[nodiscard]] std::string contents() const {
    std::string bytes(static_cast<std::size_t>(lseek(number(), 0, SEEK_END)), '\0');
    if (pread(number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
      fail("cannot read what Graphviz wrote");
    return bytes;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Nothing if the status is lost, as it is in a program that ignores SIGCHLD.
std::optional<int> wait_for(pid_t child, Budget& budget) {
  int status = 0;
  pid_t ended = 0;
  try {
    while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
      budget.check();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  } catch (...) {
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    throw;
  }
  return ended == child ? std::optional(status) : std::nullopt;
}

}  // namespace

std::string run_graphviz(std::string_view source, const std::string& format, Budget& budget) {
  const std::array streams{Scratch(source), Scratch(), Scratch()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; const Scratch& scratch : streams)
    posix_spawn_file_actions_adddup2(&actions, scratch.number(), stream++);
  std::array<std::string, 2> words{"dot", "-T" + format};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t child = 0;
  errno = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  const std::string problem = errno == 0 ? "" : system_message();
  posix_spawn_file_actions_destroy(&actions);
  if (!problem.empty()) {
    fail(fmt::format(
        "cannot run Graphviz's 'dot' program ({}). Install the package graphviz, or write a .dot file",
        problem));
  }
  const std::optional<int> status = wait_for(child, budget);
  budget.check();
  std::string picture = streams[1].contents();
  const std::string complaint = shortened(trimmed(streams[2].contents()), 400);
  if (picture.empty() || (status ? *status != 0 : complaint.find("Error") != std::string::npos))
    fail("Graphviz failed: " + (complaint.empty() ? "its 'dot' program stopped without a word" : complaint));
  return picture;
}

}  // namespace grundy::detail
