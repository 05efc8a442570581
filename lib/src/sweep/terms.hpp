#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <grundy/datum.hpp>

#include "core/budget.hpp"

namespace grundy::detail {

/// Terms of a sequence, by index.
using Terms = std::map<std::int64_t, Datum>;

/// A `Value` if the game is short, and otherwise a `LoopyValue`.
[[nodiscard]] Datum read_value(std::string_view text);

/// A number, an outcome, an infinite value or a Conway value, as the tool prints them; otherwise nothing.
[[nodiscard]] std::optional<Datum> read_term(const std::string& word);
using TermReader = std::optional<Datum>(const std::string& word);

/// Terms between commas or spaces, perhaps in brackets and with "..." at the end; indexed from 0.
[[nodiscard]] Terms read_pasted_terms(std::string_view text, TermReader* read = read_term);

/// Lines of "index term", with # comments.
[[nodiscard]] Terms read_b_file(std::string_view text, const std::string& path, Budget& budget,
                                TermReader* read = read_term);

}  // namespace grundy::detail
