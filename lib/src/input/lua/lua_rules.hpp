#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// The game that a rules file describes. `options` is the text after the path, such as `:goal=10`.
[[nodiscard]] std::shared_ptr<Rules> load_rules_file(const std::string& path, const std::string& source,
                                                     std::string_view options, Budget& budget);

/// How many calls of such rules have done without Lua.
[[nodiscard]] std::uint64_t quick_calls_of(const Rules& rules);

}  // namespace grundy::detail
