#pragma once

#include <memory>

#include <grundy/detail/rules.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {

/// A canonical form played as a game. A position's key is the id of its value.
struct ValueRule : KernelHint {
  struct Values {
    Budget budget;
    Theory theory{budget};
  };
  std::shared_ptr<Values> values = std::make_shared<Values>();
};

}  // namespace grundy::detail
