#pragma once

#include <string>
#include <string_view>

#include "values/misere/forms.hpp"

namespace grundy::detail::misere {

/// Such as `*[2[2]321]`. It may stop anywhere after `most` characters.
[[nodiscard]] std::string form_text(Forms& forms, Form game, std::size_t most = SIZE_MAX);
[[nodiscard]] std::string form_latex(Forms& forms, Form game);
/// In the order in which they are printed.
[[nodiscard]] FormList options_in_print_order(Forms& forms, Form game);

/// Reads one `*[...]` that begins at byte `at`, and moves `at` past it. Errors name the column.
[[nodiscard]] Form read_form(Forms& forms, std::string_view text, std::size_t& at);

}  // namespace grundy::detail::misere
