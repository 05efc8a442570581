#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <grundy/analysis.hpp>

namespace grundy {

struct DrawOptions {
  bool tree = false;              ///< do not merge equal positions
  bool strategy = false;          ///< keep one best move for the winner, and every reply
  std::optional<unsigned> depth;  ///< cut, and mark the cut, this many moves below the start
  std::string quantity;           ///< what labels the positions; empty for the game's natural quantity
  std::size_t max_nodes = 300;    ///< more nodes, or three times as many edges, throw `LimitError`
};

/// The diagram of all that can be reached from `starts`, in Graphviz's DOT language.
[[nodiscard]] std::string draw(Analysis& analysis, const std::vector<Position>& starts,
                               const DrawOptions& options = {});

/// Writes the diagram in the format that the name's ending gives: dot, gv, svg, png or pdf.
/// An existing file is replaced only by a complete one.
void draw_to_file(Analysis& analysis, const std::vector<Position>& starts, const std::string& path,
                  const DrawOptions& options = {});

}  // namespace grundy
