#pragma once

#include <vector>

#include "values/loopy/forms.hpp"

namespace grundy::detail::loopy {

/// The onside of every vertex of any draft whose exits are onsides.
[[nodiscard]] NodeList onsides(Forms& forms, Draft draft);

/// The value of every vertex of a game graph. Each option is a vertex, or else an index into `exits`.
[[nodiscard]] std::vector<Sided> values_of(Forms& forms, Draft graph, std::span<const Sided> exits);

/// The same form with Left and Right exchanged, so that an onside becomes an offside.
[[nodiscard]] Node negate(Forms& forms, Node node);

}  // namespace grundy::detail::loopy
