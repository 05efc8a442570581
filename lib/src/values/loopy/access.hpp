#pragma once

#include <grundy/loopy_value.hpp>

#include "values/loopy/forms.hpp"

namespace grundy::detail::loopy {

/// The library's door to the insides of `LoopyValue`.
struct Access {
  /// A public value equal to `game`, which does not depend on `source` afterwards.
  [[nodiscard]] static LoopyValue copy_of(Forms& source, Sided game);
  [[nodiscard]] static Sided import(Forms& target, const LoopyValue& value);
};

}  // namespace grundy::detail::loopy
