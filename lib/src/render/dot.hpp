#pragma once

#include <string>

#include "render/diagram.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_dot(const Diagram& diagram, const DrawOptions& options);

/// A quoted label that Graphviz shows as it stands, with lines cut to `longest` bytes.
[[nodiscard]] std::string dot_label(std::string_view text, std::size_t longest = 100);
/// A quoted string for programs to read back, of any length.
[[nodiscard]] std::string dot_data(std::string_view text);

}  // namespace grundy::detail
