#pragma once

#include <string>
#include <vector>

#include "input/lua/sandbox.hpp"

// Remarks on what a rules file sets up to no effect.
namespace grundy::detail {

/// Call it once the file has run, before its globals are frozen.
void remark_on_unused_definitions(Sandbox& sandbox);
void remark_on_unused_options(Sandbox& sandbox, const std::vector<std::string>& options);

}  // namespace grundy::detail
