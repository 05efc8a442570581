#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

using Row = std::vector<std::string>;

/// Lays rows out in columns, leaving out those that are empty throughout. Numbers line up on the right if
/// `right_aligned`.
[[nodiscard]] std::string in_columns(const std::vector<Row>& rows, std::string_view indent = "",
                                     bool right_aligned = false);

struct Bar {
  std::string label;
  std::uint64_t count;
};
/// A table of counts under two headings, with a bar of `#` after each.
[[nodiscard]] std::string histogram(const std::string& labels, const std::string& counts,
                                    const std::vector<Bar>& bars);

}  // namespace grundy::detail
