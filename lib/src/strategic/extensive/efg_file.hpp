#pragma once

#include <string>
#include <string_view>

#include "strategic/extensive/extensive_form.hpp"

// Gambit's format for trees.
namespace grundy::detail::extensive {

/// `path` is for messages.
[[nodiscard]] ExtensiveForm read_efg(const std::string& path, std::string_view text, Budget& budget);
[[nodiscard]] std::string efg_text(const ExtensiveForm& tree, Budget& budget);

}  // namespace grundy::detail::extensive
