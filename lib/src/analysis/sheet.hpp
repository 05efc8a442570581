#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/choices.hpp"
#include "analysis/quantities.hpp"

namespace grundy::detail {

/// Everything that a report says about a position, before it is laid out as text or JSON.
struct Sheet {
  struct Entry {
    const Quantity* quantity;
    Answer answer;
  };
  struct Line {
    Move move;
    std::vector<Entry> entries;    ///< of the position moved to; none for a gamble
    std::optional<Answer> worth;   ///< to the mover, with chance or scores
    std::optional<Result> result;  ///< for the mover, otherwise
  };

  std::vector<Entry> entries;
  std::vector<std::string>
      skipped;  ///< quantities that apply, but would have taken much longer than the verdict
  std::vector<std::string> notes;
  std::vector<Line> lines;  ///< by player and roll, best first
  std::vector<Choices::End> ends;
  bool has_moves = true;  ///< false if only one quantity was asked for
  bool all_moves_listed = true;
  bool best_known = true;

  [[nodiscard]] const Answer* find(std::string_view quantity) const;
};

/// `for_json` adds the quantities that a text report leaves out.
[[nodiscard]] Sheet fill_sheet(Solver& solver, const Position& position, std::size_t most_moves,
                               bool for_json);

/// The quantity that is worth any effort: the natural one, or the outcome where the graph may be endless.
[[nodiscard]] const Quantity& main_quantity(Solver& solver, const Position& position);

}  // namespace grundy::detail
