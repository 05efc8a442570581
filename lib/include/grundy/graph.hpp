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
  using Vertex = std::uint32_t;

  explicit GameGraph(const Position& start, const Limits& limits = {});

  [[nodiscard]] std::size_t position_count() const;
  [[nodiscard]] std::size_t move_count() const;
  [[nodiscard]] Position position(Vertex vertex) const;
  /// Where the moves of both players, after every roll, can lead.
  [[nodiscard]] std::span<const Vertex> successors(Vertex vertex) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace grundy
