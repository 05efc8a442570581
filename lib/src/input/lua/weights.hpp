#pragma once

#include <cstdint>
#include <vector>

#include "input/lua/verbs.hpp"

// Weights that are fractions. They are written as text, since 1/3 would be a float.
namespace grundy::detail {

struct LuaWeight {
  std::int64_t numerator;
  std::int64_t denominator = 1;
};

/// An integer, or text such as "1/3", "0.25" or "25%".
[[nodiscard]] LuaWeight read_weight(lua_State* lua, int index);

/// Makes the weights of the rolls whole, and those of each gamble. False if some of them look like chances,
/// but do not add up to 1.
[[nodiscard]] bool clear_denominators(std::vector<VerbCall>& calls);

}  // namespace grundy::detail
