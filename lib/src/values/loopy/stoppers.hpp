#pragma once

#include "values/loopy/forms.hpp"

namespace grundy::detail::loopy {

/// The canonical form of each vertex of a strong component without alternating cycles, whose exits are
/// stoppers.
[[nodiscard]] NodeList canonical_stoppers(Forms& forms, Draft component);

/// The nodes of a strong component that is simplified already. Those of stoppers are canonical.
[[nodiscard]] NodeList intern(Forms& forms, Draft component);

}  // namespace grundy::detail::loopy
