#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "input/graphs/readers.hpp"

namespace grundy::detail {

inline constexpr std::size_t most_title_rows = 10;

/// Where the moves stand in a table, and what its columns are.
struct EdgeLayout {
  std::size_t first_row = 0;
  std::size_t from = 0;
  std::size_t to = 1;
  std::vector<std::string_view> header = {};
  std::vector<std::string_view> meanings = {};  ///< for each heading, the attribute that it gives, if any
  std::optional<std::size_t> positions = {};    ///< how many there are, if the file says so

  [[nodiscard]] std::string_view meaning_of(std::size_t column) const {
    return header.empty() ? "player" : meanings[column];
  }
  /// Files that were joined repeat their header.
  [[nodiscard]] bool is_header(const CellTable::Row& row) const;
};

/// Looks for a title, a header or a row of counts, and cuts the comments off the rows below them.
[[nodiscard]] EdgeLayout find_layout(CellTable& table, Format format, GraphFile& graph);

/// True if the row has headings for both ends of a move.
[[nodiscard]] bool names_both_ends(const CellTable::Row& row);

}  // namespace grundy::detail
