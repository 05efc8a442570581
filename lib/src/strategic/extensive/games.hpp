#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "strategic/strategic_game.hpp"

// The two ways to a game in extensive form: rules that list turns, and Gambit's files.
namespace grundy::detail::extensive {

/// The rules must outlive the game.
[[nodiscard]] std::unique_ptr<StrategicGame> game_of_turns(Rules& rules, Key start,
                                                           const StrategicContext& context);

[[nodiscard]] bool is_efg_file(std::string_view path, std::string_view text);
[[nodiscard]] std::shared_ptr<Rules> load_efg_file(const std::string& path, std::string_view text,
                                                   std::string_view options, Budget& budget);

}  // namespace grundy::detail::extensive
