#pragma once

#include "values/loopy/onside_order.hpp"

namespace grundy::detail::loopy {

/// Simplifies the vertices of a component whose onsides equal no stopper, which have no canonical form.
/// `nodes` has the onsides of the others, and the result those of all.
[[nodiscard]] NodeList simplified_onsides(Forms& forms, const Draft& component, OnsideOrder& order,
                                          NodeList nodes);

}  // namespace grundy::detail::loopy
