#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// Hackenbush. Every edge of a position is connected to the ground, which is vertex 0.
struct HackenbushRule : KernelHint {
  enum Colour : std::uint8_t { blue, red, green };
  using Edge = std::array<std::int64_t, 3>;  ///< two vertices and a colour
  using State = std::vector<Edge>;
};

}  // namespace grundy::detail
