#pragma once

#include "core/lists.hpp"

namespace grundy::detail {

/// The strongly connected components of a graph, each listed after all that it has edges to.
[[nodiscard]] Lists strong_components(const Lists& edges);

/// The memory that it takes to list the edges and find those components.
[[nodiscard]] constexpr std::uint64_t bytes_for_components(std::uint64_t vertices, std::uint64_t edges) {
  return 48 * vertices + 8 * edges;
}

/// The vertices of one cycle in order, or nothing if the graph has none.
[[nodiscard]] std::vector<std::uint32_t> find_cycle(const Lists& edges);

}  // namespace grundy::detail
