#pragma once

#include <span>
#include <string>
#include <string_view>

namespace grundy::detail {

/// For a message about an unknown name: "did you mean 'x'?" if a candidate is close, else a list of them all.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace grundy::detail
