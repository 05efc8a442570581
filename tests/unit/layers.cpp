#include <map>
#include <set>

#include "support/testing.hpp"

namespace grundy::testing {
namespace {

/// Each module may use those in the rows above its own.
const std::vector<std::set<std::string>> layers{
    {"core"},           {"numbers"}, {"values"},  {"rules"},    {"games", "graph"},
    {"input", "solve"}, {"chance"},  {"kernels"}, {"analysis"}, {"calc"},
    {"sweep"},          {"draw"},    {"report"},  {"diagram"},  {"play"}};

}  // namespace

TEST_CASE("modules include only those below them") {
  std::map<std::string, std::size_t> height;
  for (std::size_t row = 0; row < layers.size(); ++row) {
    for (const std::string& module : layers[row]) height[module] = row;
  }
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/lib/src")) {
    std::ifstream file(entry.path());
    const std::string module = *entry.path().lexically_relative(SOURCE_DIR "/lib/src").begin();
    for (std::string line; entry.is_regular_file() && std::getline(file, line);) {
      if (!line.starts_with("#include \"") || !mentions(line, "/")) continue;
      const std::string used = line.substr(10, line.find('/') - 10);
      CAPTURE(entry.path(), line);
      CHECK((used == module || height.at(used) < height.at(module)));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

}  // namespace grundy::testing
