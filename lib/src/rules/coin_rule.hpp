#pragma once

#include <cstdint>

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// A coin-turning game. A position is packed as the length of the row, then the places of the heads from 0.
struct CoinRule : KernelHint {
  enum class Kind : std::uint8_t { mock_turtles, ruler, turnips };
  Kind kind = Kind::mock_turtles;
};

}  // namespace grundy::detail
