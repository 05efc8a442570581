#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/lists.hpp"
#include "input/graphs/graph_file.hpp"

// The turns of a graph file that has chances, points or owners, worked out once.
namespace grundy::detail {

/// All that such a file says. Each list has an item for every node, or for every edge.
struct NumberedGraph {
  const std::string& path;
  std::span<const std::string> names;
  std::span<const GraphFile::Edge> edges;
  std::span<const std::string> edge_names;
  std::span<const std::array<Ending, 2>> endings;
  const Lists& edges_from;
  const GraphNumbers& numbers;
  Features features;  ///< apart from the numbers
  bool normalise;
  Budget& budget;
};

class TurnTable {
 public:
  /// A call of one of the verbs of `Turn`.
  struct Entry {
    enum class Verb : std::uint8_t { roll, move, gamble, odds, end };
    static constexpr std::uint32_t unnamed = UINT32_MAX;

    Verb verb;
    std::optional<Player> player = {};  ///< nothing: it is for both
    bool again = false;
    Ending ending = Ending::none;
    std::uint32_t named_by = unnamed;  ///< an edge
    GraphFile::Id to = 0;
    std::int64_t weight = 1;
    std::int64_t points = 0;
  };

  Traits traits;
  std::vector<Player> sides;  ///< of each node, MAX being Left; empty without owners
  std::vector<Entry> entries;
  std::vector<std::size_t> starts{0};  ///< of each node's entries, and their end

  void replay(Key node, Player player, std::span<const std::string> edge_names, Turn& turn) const;
};

/// Refuses a file whose numbers make no game.
[[nodiscard]] TurnTable turns_of(const NumberedGraph& graph);

}  // namespace grundy::detail
