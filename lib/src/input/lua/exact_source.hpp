#pragma once

#include <string>

#include "input/lua/sandbox.hpp"
#include "input/lua/tokens.hpp"

namespace grundy::detail {

/// A rules file's source, rewritten so that all its arithmetic is left for the checks at run time.
/// Line numbers stay as they are.
///
///     local B <const> = 3     local B = 3              Lua's compiler works out constants, unchecked
///     3 ^ 35                  (3 or nil) ^ 35
///     -n                      -#n                      two instructions, for the bytecode pass to replace
///     for x = a, b, s do      ... do local _ = x + 0   a float step makes x a float
///     0.29                    ("0.29" + 0)             if the file uses fractions
///     a == b                  a | "==" == "==" | b     the | refuses a letter, and makes a float a fraction
struct ExactSource {
  std::string text;
  bool has_large_floats = false;  ///< a numeral is a float of 2^53 or more
};

/// The operand that makes a | give its other one back, fit to be compared.
inline constexpr std::string_view equality_mark = "==";

/// Refuses numerals that Lua would wrap round or round off.
[[nodiscard]] ExactSource exact_source(const LuaTokens& tokens, Sandbox& sandbox);

}  // namespace grundy::detail
