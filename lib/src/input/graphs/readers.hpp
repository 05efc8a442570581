#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "input/graphs/cells.hpp"
#include "input/graphs/graph_file.hpp"

// The readers of graph files. Each hands positions, moves and their attributes to a `GraphFile`.
namespace grundy::detail {

/// In the order of the values of `:format=`.
enum class Format : std::uint8_t { edges, lists, counted, matrix, dot, json, graphml, tree, unstated };

void read_dot(const std::string& text, GraphFile& graph);
void read_json(const std::string& text, GraphFile& graph);
void read_graphml(const std::string& text, GraphFile& graph);

/// `message` is that of an exception of nlohmann/json.
[[noreturn]] void refuse_json(const std::string& path, std::string_view message);
/// Node-link JSON, or a list of objects that are moves. False if `text` has neither shape.
[[nodiscard]] bool read_node_links(const std::string& text, GraphFile& graph);
/// A minimax tree. False unless the format `is_stated`, or `text` is an object with children.
[[nodiscard]] bool read_nested(const std::string& text, bool is_stated, GraphFile& graph);
void remark_on_repeated_members(const std::string& text, GraphFile& graph);

/// One move a row, under a header or under a row of counts.
void read_edges(CellTable& table, Format format, GraphFile& graph);

void read_matrix(const CellTable& table, GraphFile& graph);
[[nodiscard]] bool looks_like_matrix(const CellTable& table);

// The other kinds of plain text are first rewritten as such tables. Each gives nothing if `text`, which ends
// with a line feed, is not of its kind.

/// `a -> b, c`, `a: b c`, and under `:format=lists` also `a b c`.
[[nodiscard]] std::optional<CellTable> table_from_lists(std::string_view text, Format format,
                                                        GraphFile& graph);
/// `[{},{1},{1,2}]`, `(1,2), (2,3)`, `[[0,1],[0,0]]`.
[[nodiscard]] std::optional<CellTable> table_from_brackets(std::string_view text, Format format,
                                                           GraphFile& graph);

}  // namespace grundy::detail
