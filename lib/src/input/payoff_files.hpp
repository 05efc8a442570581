#pragma once

#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy::detail {

/// Whether the text opens as one of Gambit's files of a normal form.
[[nodiscard]] bool opens_as_nfg(std::string_view text);
[[nodiscard]] NormalForm read_nfg(const std::string& path, std::string_view text, Budget& budget);

/// A table of payoffs as a spreadsheet saves it, with or without the strategies' names above and on the left.
[[nodiscard]] NormalForm read_payoff_table(const std::string& path, const std::string& text, Budget& budget);

}  // namespace grundy::detail
