#pragma once

#include "input/lua/tokens.hpp"

// Whether a rules file is a strategic game must be known before any solver runs, so it is read off the
// source.
namespace grundy::detail {

/// Whether it calls `:when`, and defines no method of that name.
[[nodiscard]] bool calls_when(const LuaTokens& tokens);
/// Whether some call of the function or method `verb` has several arguments.
[[nodiscard]] bool passes_list_to(const LuaTokens& tokens, std::string_view verb, bool is_method);

}  // namespace grundy::detail
