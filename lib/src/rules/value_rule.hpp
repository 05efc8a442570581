#pragma once

#include <memory>

#include <grundy/detail/rules.hpp>

#include "values/short/universe.hpp"

namespace grundy::detail {

/// A canonical form played as a game. A position's key is the id of its value.
struct ValueRule : Blueprint {
  std::shared_ptr<Universe> universe = std::make_shared<Universe>();
};

}  // namespace grundy::detail
