#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

/// `text` in the notation that the reader takes, if it was written in LaTeX or with the signs of print. What
/// stands in quotes is kept.
[[nodiscard]] std::string plain_notation(std::string_view text);

/// Remarks on the places where `text` looks like a power or a product, which the notation does not have.
[[nodiscard]] std::vector<std::string> doubts_about_notation(std::string_view text);

}  // namespace grundy::detail
