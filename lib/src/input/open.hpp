#pragma once

#include <string>

#include <grundy/game.hpp>

namespace grundy::detail {

/// After a '+', a lone word for which this is false is another position of the same game.
[[nodiscard]] bool is_game_name(const std::string& word);

/// Says how `text` came to be `position`, where a person may have meant something else.
void remark_on_position(const Game& game, std::string_view text, const Position& position,
                        const Limits& limits);

}  // namespace grundy::detail
