#pragma once

#include <string>
#include <string_view>

namespace grundy::cli {

/// A message of the library, with each setting that it names in backquotes spelled as its flag.
[[nodiscard]] std::string with_flags(std::string_view message);

}  // namespace grundy::cli
