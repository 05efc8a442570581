#pragma once

#include <string>

#include "render/diagram.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_dot(const Diagram& diagram);

}  // namespace grundy::detail
