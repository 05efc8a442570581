// What each release printed. A record may gain answers, and lose only wrong ones.
#include <nlohmann/json.hpp>

#include "support/transcript.hpp"

namespace grundy::testing {
namespace {

/// Objects may have gained members; nothing else may differ.
bool extends(const nlohmann::json& now, const nlohmann::json& released) {
  if (!released.is_structured() || now.type() != released.type()) return now == released;
  if (released.is_array()) return std::ranges::equal(now, released, extends);
  return std::ranges::all_of(released.items(), [&](const auto& member) {
    return now.contains(member.key()) && extends(now[member.key()], member.value());
  });
}

/// A statement of DOT may have gained attributes, after those that it had.
bool extends_line(const std::string& now, const std::string& released) {
  return now == released || (released.ends_with("];") && now.ends_with("];") &&
                             now.starts_with(released.substr(0, released.size() - 2) + ", "));
}

bool is_as_released(const std::string& printed, const Lines& expected) {
  if (std::ranges::equal(lines_of(printed), expected, extends_line)) return true;
  std::string text;
  for (const std::string& line : expected) text += line + "\n";
  const auto released = nlohmann::json::parse(text, nullptr, false);
  return released.is_object() && extends(nlohmann::json::parse(printed, nullptr, false), released);
}

void replay(const std::string& release, const std::string& file) {
  const Folder folder;
  const std::string record = SOURCE_DIR "/tests/released/" + release;
  std::filesystem::create_directory_symlink(SOURCE_DIR "/examples", folder.path() + "/examples");
  std::filesystem::create_directory_symlink(record, folder.path() + "/record");
  const std::vector<TranscriptCase> cases = read_transcript(record + "/" + file);
  CHECK(cases.size() > 30);
  for (const auto& [command, expected] : cases) {
    // Messages may be reworded.
    const std::string printed = folder.run("{ " + command + "; } 2>/dev/null");
    INFO(file << ": $ " << command << "\n" << printed);
    CHECK(is_as_released(printed, expected));
  }
}

}  // namespace

TEST_CASE("release 0.1.0: every game and quantity") { replay("0.1.0", "quantities.txt"); }
TEST_CASE("release 0.1.0: JSON") { replay("0.1.0", "json.txt"); }
TEST_CASE("release 0.1.0: sequences, tables and DOT") { replay("0.1.0", "tables.txt"); }

TEST_CASE("a record allows new members in JSON and new attributes in DOT, and no other change") {
  CHECK(is_as_released("n0 [a=1, b=2];", {"n0 [a=1];"}));
  CHECK(!is_as_released("n0 [a=12];", {"n0 [a=1];"}));
  const Lines released{R"({"a": "1", "moves": [{"to": "2"}]})"};
  CHECK(is_as_released(R"({"a": "1", "b": "0", "moves": [{"to": "2", "c": "3"}]})", released));
  for (const char* changed : {R"({"a": 1, "moves": [{"to": "2"}]})", R"({"a": "1", "moves": []})",
                              R"({"moves": [{"to": "2"}]})", "a"})
    CHECK(!is_as_released(changed, released));
}

}  // namespace grundy::testing
