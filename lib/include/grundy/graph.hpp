#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <grundy/game.hpp>

namespace grundy {

/// Every position that can be reached from one, with the moves between them. Vertex 0 is the start.
/// Include <grundy/boost_graph.hpp> to hand it to Boost.Graph's algorithms.
class GameGraph {
 public:
  /// A number below `position_count()`.
  using Vertex = std::uint32_t;

  /// Lists them all at once, or throws `LimitError`.
  explicit GameGraph(const Position& start, const Limits& limits = {});

  /// The number of vertices.
  [[nodiscard]] std::size_t position_count() const;
  /// The number of edges.
  [[nodiscard]] std::size_t move_count() const;
  /// The position that a vertex stands for.
  [[nodiscard]] Position position(Vertex vertex) const;
  /// Where the moves of both players, after every roll, can lead.
  [[nodiscard]] std::span<const Vertex> successors(Vertex vertex) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace grundy
