#pragma once

#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace grundy::detail {

/// What Graphviz's `dot` program makes of `source` in `format`. It runs without a shell, under the budget.
[[nodiscard]] std::string run_graphviz(std::string_view source, const std::string& format, Budget& budget);

}  // namespace grundy::detail
