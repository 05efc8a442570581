#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <grundy/datum.hpp>

// The command line's JSON for results that have no type of their own.
namespace grundy::detail {

/// One object that lists positions.
[[nodiscard]] std::string positions_json(const std::vector<std::string>& positions);
/// One object with one member, such as a count. A list becomes an array.
[[nodiscard]] std::string total_json(std::string_view name, const Datum& total);

}  // namespace grundy::detail
