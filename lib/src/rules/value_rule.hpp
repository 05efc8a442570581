#pragma once

#include <memory>

#include <grundy/detail/rules.hpp>

#include "values/short/forms.hpp"

namespace grundy::detail {

/// A game in Conway's notation. A position's key is the id of its form.
struct ValueRule : KernelHint {
  struct Values {
    Budget budget;
    Theory theory{budget};
    Forms forms{theory};
  };
  std::shared_ptr<Values> values = std::make_shared<Values>();
};

}  // namespace grundy::detail
