#pragma once

#include <grundy/detail/rules.hpp>

// The games on boards that have a tuned search. Each writes a position as its rows.
namespace grundy::detail {

struct DomineeringRule : KernelHint {};
struct ClobberRule : KernelHint {};
struct NoGoRule : KernelHint {};

}  // namespace grundy::detail
