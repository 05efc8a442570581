#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

using Row = std::vector<std::string>;

/// Lays rows out in columns, leaving out those that are empty throughout. Numbers line up on the right if
/// `right_aligned`.
[[nodiscard]] std::string in_columns(const std::vector<Row>& rows, std::string_view indent = "",
                                     bool right_aligned = false);

}  // namespace grundy::detail
