#pragma once

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// Wythoff's game. A position is two heaps, packed as fields.
struct WythoffRule : KernelHint {};

}  // namespace grundy::detail
