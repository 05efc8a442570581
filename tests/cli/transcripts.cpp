// Runs the transcripts of this folder and of the manual.
#include "support/transcript.hpp"

namespace grundy::testing {
namespace {

/// Returns the number of commands.
int run_transcript(const std::filesystem::path& file) {
  const Folder folder;
  std::filesystem::create_directory_symlink(SOURCE_DIR "/examples", folder.path() + "/examples");
  const std::vector<TranscriptCase> cases = read_transcript(file);
  for (const auto& [command, expected] : cases) {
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
