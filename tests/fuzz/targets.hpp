#pragma once

#include <map>
#include <string>

namespace grundy::testing {

/// Gives any bytes to one parser. A `grundy::Error` is a fair refusal; anything else thrown is a fault.
using FuzzTarget = void (*)(const std::string& bytes);

[[nodiscard]] const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace grundy::testing
