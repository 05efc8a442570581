#pragma once

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// Chomp. A position is packed as the lengths of its rows, longest first.
struct ChompRule : KernelHint {};

}  // namespace grundy::detail
