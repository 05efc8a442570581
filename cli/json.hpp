#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Small JSON results, put together from pieces that are already JSON.
namespace grundy::cli {

[[nodiscard]] std::string json_string(std::string_view text);
[[nodiscard]] std::string json_strings(const std::vector<std::string>& texts);
/// On one line, with a line end.
[[nodiscard]] std::string json_object(const std::vector<std::pair<std::string_view, std::string>>& members);

}  // namespace grundy::cli
