#pragma once

#include "core/lists.hpp"

namespace grundy::detail {

/// The strongly connected components of a graph, each listed after all that it has edges to.
[[nodiscard]] Lists strong_components(const Lists& edges);

/// The vertices of one cycle in order, or nothing if the graph has none.
[[nodiscard]] std::vector<std::uint32_t> find_cycle(const Lists& edges);

}  // namespace grundy::detail
