#pragma once

#include "diagram/diagram.hpp"
#include "draw/scene.hpp"

namespace grundy::detail {

/// The diagram, laid out and drawn. Unless it is a tree, that needs Graphviz.
[[nodiscard]] Scene compose_figure(const Diagram& diagram, const DrawOptions& options, Budget& budget);

}  // namespace grundy::detail
