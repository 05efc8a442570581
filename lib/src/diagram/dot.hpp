#pragma once

#include <string>

#include "diagram/diagram.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_dot(const Diagram& diagram, const DrawOptions& options);

}  // namespace grundy::detail
