#pragma once

#include <string>
#include <string_view>
#include <vector>

// Positions of Sprouts as text, after Lemoine and Viennot. Only the spots that can still take a line are
// written, in their order round each boundary of each region. A spot with three lives is 0, and one with two
// is 1. One with a single life has two sides: it is a letter, written twice, or 2 if only one side matters.
namespace grundy::detail::sprouts {

using Boundary = std::string;
using Region = std::vector<Boundary>;
using Regions = std::vector<Region>;

constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

[[nodiscard]] constexpr bool is_letter(char spot) { return spot > '2'; }

/// A land is regions that share no spot with the rest. Each boundary ends in a dot, and / parts the regions.
[[nodiscard]] Regions regions_of(std::string_view land);

[[nodiscard]] int lives_in(const Region& region);

/// Drops what can no longer be played, and appends the text of each land. Lands that differ only in how they
/// are drawn mostly get the same text. Any character above '2' may be a letter.
void add_lands(Regions regions, std::vector<std::string>& lands);

}  // namespace grundy::detail::sprouts
