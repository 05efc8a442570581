#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <grundy/analysis.hpp>

namespace grundy {

/// What a diagram holds, and how it looks.
struct DrawOptions {
  bool tree = false;              ///< do not merge equal positions
  bool strategy = false;          ///< keep one best move for the winner, and every reply
  std::optional<unsigned> depth;  ///< cut, and mark the cut, this many moves below the start
  std::string quantity;           ///< what labels the positions; empty for the game's natural quantity
  /// More nodes, or three times as many edges, throw `LimitError`. The default is 300. The explorer takes
  /// thirty times as many moves, and its default is 100,000.
  std::optional<std::size_t> max_nodes;
  bool symmetry = false;    ///< merge positions that the game knows to play alike, such as mirror images
  bool blank = false;       ///< hide labels, outcomes and best moves, but keep the solution's layout
  bool monochrome = false;  ///< black, white and grey only
  bool legend = true;       ///< name the game and explain the signs, under the diagram
  bool standalone = false;  ///< TikZ as a whole document, rather than for `\input`
};

/// The diagram of all that can be reached from `starts`, in Graphviz's DOT language.
[[nodiscard]] std::string draw(Analysis& analysis, const std::vector<Position>& starts,
                               const DrawOptions& options = {});

/// Writes the diagram in the format that the name's ending gives: dot, gv, svg, png, pdf, tex (TikZ), or html
/// (an explorer for the browser). An existing file is replaced only by a complete one.
void draw_to_file(Analysis& analysis, const std::vector<Position>& starts, const std::string& path,
                  const DrawOptions& options = {});

}  // namespace grundy
