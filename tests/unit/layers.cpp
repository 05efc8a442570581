#include <map>
#include <set>

#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("modules include only those below them") {
  const std::map<std::string, std::set<std::string>> below{
      {"core", {}},
      {"numbers", {"core"}},
      {"values", {"core", "numbers"}},
      {"rules", {"core", "values"}},
      {"games", {"core", "values", "rules"}},
      {"lua", {"core", "rules"}},
      {"files", {"core", "lua"}},
      {"graph", {"core"}},
      {"solve", {"core", "values", "graph"}},
      {"chance", {"core", "numbers", "graph", "solve"}},
      {"sowing", {"core", "rules"}},
      {"database", {"core", "rules", "games", "sowing"}},
      {"kernels", {"core", "numbers", "values", "rules", "solve", "chance", "sowing", "database"}},
      {"query",
       {"core", "numbers", "values", "rules", "games", "files", "graph", "solve", "chance", "kernels"}},
      {"sweep", {"core", "numbers", "values", "kernels", "query"}},
      {"play", {"core", "query", "render"}},
      {"render", {"core", "numbers", "rules", "values", "query"}},
  };
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/lib/src")) {
    std::ifstream file(entry.path());
    const std::string module = entry.path().parent_path().filename();
    for (std::string line; entry.is_regular_file() && std::getline(file, line);) {
      if (!line.starts_with("#include \"")) continue;
      const std::string used = line.substr(10, line.find('/') - 10);
      CAPTURE(entry.path(), line);
      CHECK((used == module || below.at(module).contains(used)));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

}  // namespace grundy::testing
