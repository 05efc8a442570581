#pragma once

#include <string_view>
#include <vector>

#include <grundy/datum.hpp>

#include "draw/scene.hpp"

// Texts, numbers and values as a figure shows them. What is too long to read is cut short, and marked so.
namespace grundy::detail {

[[nodiscard]] Words as_words(std::string_view text);
[[nodiscard]] std::vector<Words> as_lines(std::string_view text);
[[nodiscard]] Words number_words(const Rational& number);
/// `text` is a value in Conway's notation.
[[nodiscard]] Words value_words(std::string_view text);
[[nodiscard]] Words outcome_words(Outcome outcome);
[[nodiscard]] std::vector<Words> answer_words(const Datum& answer);

}  // namespace grundy::detail
