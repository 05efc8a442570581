#pragma once

#include "values/loopy/forms.hpp"

namespace grundy::detail::loopy {

/// The onside of every vertex of a strong component that has an alternating cycle in reach. It is a canonical
/// stopper whenever any stopper equals it.
[[nodiscard]] NodeList onsides_by_order(Forms& forms, const Draft& component);

}  // namespace grundy::detail::loopy
