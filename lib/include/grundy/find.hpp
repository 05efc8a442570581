#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/sweep.hpp>

namespace grundy {

/// Hands over the points that `selection` keeps, as they are found.
void find_positions(Analysis& analysis, const Sweep& sweep, const Selection& selection,
                    const std::function<void(const Sweep::Point&)>& visit);

/// One object that lists positions.
[[nodiscard]] std::string positions_json(const std::vector<std::string>& positions);
/// One object with one member, such as a count. A list becomes an array.
[[nodiscard]] std::string total_json(std::string_view name, const Datum& total);

}  // namespace grundy
