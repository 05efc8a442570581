#pragma once

#include <string>
#include <string_view>

#include "draw/scene.hpp"

// From a scene to a file: its heading, its size, and its format.
namespace grundy::detail {

/// The size that `page`, `slide` or `12x8cm` names.
[[nodiscard]] Point room_named(std::string_view name);
/// At most 1.
[[nodiscard]] double scale_within(Point size, Point room);
/// Scales the scene down if it is too large, and says so.
void shrink_to(Scene& scene, Point room, const Budget& budget);

inline constexpr double heading_height = 22;
void add_heading(Scene& scene, std::string_view text);

/// The format that the name's ending gives, if it is one of those below; `what` is the figure's kind.
[[nodiscard]] std::string scene_format_of(const std::string& path, std::string_view what);
/// `format` is svg, png, pdf or tex.
[[nodiscard]] std::string scene_as(const Scene& scene, std::string_view format, Budget& budget,
                                   bool standalone = false);

}  // namespace grundy::detail
