#pragma once

#include <grundy/answer.hpp>

#include "graph/components.hpp"
#include "graph/graph.hpp"

namespace grundy::detail {

/// Grundy values on an explicit impartial graph, generalised after Smith and Fraenkel where it has cycles.
class LoopyGrundy {
 public:
  explicit LoopyGrundy(Graph& graph) : graph_(&graph) {}

  [[nodiscard]] GrundyValue value(Key key);

 private:
  static constexpr std::uint32_t unknown = UINT32_MAX;
  static constexpr std::uint32_t infinite = UINT32_MAX - 1;
  class Stages;

  Graph* graph_;
  Buffer<std::uint32_t> values_;
};

}  // namespace grundy::detail
