// libFuzzer's way in. The variable GRUNDY_FUZZ names the target.
#include <cstdint>
#include <cstdlib>

#include <grundy/error.hpp>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("GRUNDY_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  static const auto target = grundy::testing::fuzz_targets().at(name == nullptr ? "position" : name);
  try {
    target({data, data + size});
  } catch (const grundy::Error&) {  // NOLINT(bugprone-empty-catch): a fair refusal
  }
  return 0;
}
