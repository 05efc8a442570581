#pragma once

#include <grundy/game.hpp>

#include "values/short/store.hpp"

namespace grundy::detail {

/// A value as a position of `game`, which must be the catalogue's `value`.
[[nodiscard]] Position position_of_value(const Game& game, Store& source, ValueId value);

}  // namespace grundy::detail
