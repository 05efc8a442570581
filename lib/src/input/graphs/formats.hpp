#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <grundy/detail/rules.hpp>

#include "core/budget.hpp"

namespace grundy::detail {

/// True for the endings that only a graph file has, such as `.dot` and `.csv`.
[[nodiscard]] bool has_graph_ending(std::string_view path);

/// Refuses a workbook, an archive or a picture by name.
void refuse_binary_formats(const std::string& path, std::string_view bytes);

/// Reads `text` in the format that `options`, the ending of `path`, or else the text itself names.
[[nodiscard]] std::shared_ptr<Rules> load_graph_file(const std::string& path, const std::string& text,
                                                     std::string_view options, Budget& budget);

}  // namespace grundy::detail
