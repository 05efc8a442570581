#pragma once

#include <grundy/detail/rules.hpp>
#include <grundy/limits.hpp>

namespace grundy::detail {

/// A strategic game that knows where its exact values get too long, which a solver would find only after
/// hours.
struct LongFractionsRule : KernelHint {
  virtual void reject_if_too_long(Packer& packer, Key key, const Limits& limits) const = 0;
};

}  // namespace grundy::detail
