#pragma once

#include <optional>
#include <string>

#include <grundy/datum.hpp>

namespace grundy::detail {

/// Whether it is a misère form or a genus. These have equality, but no order.
[[nodiscard]] bool is_misere_datum(const Datum& datum);
/// One of the two must be a misère form or a genus; the other may be its text. Refuses other kinds.
[[nodiscard]] bool are_equal_in_misere(const Datum& a, const Datum& b);

/// Keeps a genus as text, since `1^2` is also a Conway value and does not show every digit.
[[nodiscard]] std::optional<Datum> read_genus_term(const std::string& word);

}  // namespace grundy::detail
