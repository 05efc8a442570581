#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "strategic/strategic_game.hpp"

// Gambit's files of trees, as games.
namespace grundy::detail::extensive {

[[nodiscard]] bool is_efg_file(std::string_view path, std::string_view text);
[[nodiscard]] std::shared_ptr<Rules> load_efg_file(const std::string& path, std::string_view text,
                                                   std::string_view options, Budget& budget);

}  // namespace grundy::detail::extensive
