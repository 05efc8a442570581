#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <grundy/features.hpp>

namespace grundy::detail {

inline constexpr std::array both_players{Player::left, Player::right};
[[nodiscard]] constexpr std::size_t side_of(Player player) { return static_cast<std::size_t>(player); }
/// 1 for Left, -1 for Right.
[[nodiscard]] constexpr int sign_of(Player player) { return player == Player::left ? 1 : -1; }
[[nodiscard]] constexpr std::string_view name_of(Player player) {
  return player == Player::left ? "Left" : "Right";
}

}  // namespace grundy::detail
