#pragma once

#include <string>

#include "values/loopy/forms.hpp"
#include "values/short/printer.hpp"

namespace grundy::detail::loopy {

/// A value as CGSuite writes it. Past about `most` bytes it is cut short with "...".
[[nodiscard]] std::string print_value(Forms& forms, Sided game, Notation notation = Notation::plain,
                                      std::size_t most = SIZE_MAX);

/// Simplest first, in an order that depends on the values alone.
[[nodiscard]] NodeList in_print_order(Forms& forms, std::span<const Node> nodes);

/// The same, with a pass last.
[[nodiscard]] NodeList options_in_print_order(Forms& forms, Node node, Player player);

/// At most about 60 bytes of it, for a message.
[[nodiscard]] std::string brief(Forms& forms, Sided game);

/// Says which sides are merely simplified, since no stopper equals them; empty if both are stoppers.
[[nodiscard]] std::string caveat(Forms& forms, Sided game);

}  // namespace grundy::detail::loopy
