#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

inline constexpr std::string_view best_reply_name = "best-reply";

/// The strategy with that name, or else with that number from 1.
[[nodiscard]] std::optional<std::size_t> find_strategy(const NormalForm::Side& side, std::string_view name);

/// The mixes of two players. Each is `perfect`, `safe`, `random`, `best-reply`, a strategy, or a list of
/// chances.
[[nodiscard]] std::vector<Mix> named_mixes(const NormalForm& game, std::string_view first,
                                           std::string_view second, Budget& budget);

}  // namespace grundy::detail
