// Runs every "$ command" in the transcripts of this folder and in the console blocks of the manual, and
// compares what it prints. A line "..." stands for any lines, and "[exit N]" for an exit status other than 0.
#include <span>

#include "support/testing.hpp"

namespace grundy::testing {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

bool matches(std::span<const std::string> expected, std::span<const std::string> printed) {
  if (expected.empty()) return printed.empty();
  if (expected.front() != "...")
    return !printed.empty() && expected.front() == printed.front() &&
           matches(expected.subspan(1), printed.subspan(1));
  return matches(expected.subspan(1), printed) ||
         (!printed.empty() && !printed.front().starts_with("[exit") && matches(expected, printed.subspan(1)));
}

/// Returns the number of commands.
int run_transcript(const std::filesystem::path& file) {
  const Folder folder;
  std::filesystem::create_directory_symlink(SOURCE_DIR "/examples", folder.path() + "/examples");
  const bool is_page = file.extension() == ".md";
  std::vector<std::pair<std::string, Lines>> cases;
  bool inside = !is_page;
  for (const std::string& line : lines_of(contents_of(file))) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      cases.emplace_back(line.substr(2), Lines());
    } else if (inside && !cases.empty() && (is_page || !line.starts_with("## "))) {
      cases.back().second.push_back(line);
    }
  }
  for (auto& [command, expected] : cases) {
    while (!expected.empty() && expected.back().empty()) expected.pop_back();
    const std::string printed = folder.run(command);
    INFO(file.filename().string() << ": $ " << command << "\n" << printed);
    CHECK(matches(expected, lines_of(printed)));
  }
  return static_cast<int>(cases.size());
}

int run_folder(const std::string& path, const std::string& ending) {
  int commands = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path))
    commands += entry.path().extension() == ending ? run_transcript(entry.path()) : 0;
  return commands;
}

}  // namespace

TEST_CASE("the command line prints what its transcripts say") {
  CHECK(run_folder(SOURCE_DIR "/tests/cli", ".txt") > 100);
}

TEST_CASE("the commands in the manual print what it shows") {
  CHECK(run_transcript(SOURCE_DIR "/README.md") > 0);
  CHECK(run_folder(SOURCE_DIR "/docs", ".md") > 20);
}

}  // namespace grundy::testing
