// From the words that people type to games and positions.
#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "games/catalogue.hpp"
#include "rules/sum.hpp"

namespace grundy {

using namespace detail;

Game::Game(std::string_view name, const Limits& /*limits*/) : family_(open_builtin(trimmed(name))) {}

Position parse_position(const std::vector<std::string>& words, const Limits& limits) {
  if (words.empty()) refuse("name a game; 'grundy games' lists them");
  // A sum that the tool printed may come back as one quoted word.
  if (words.size() == 1 && words.front().find(" + ") != std::string::npos) {
    std::vector<std::string> pieces;
    for (const std::string_view piece : split(words.front(), " ")) pieces.emplace_back(piece);
    std::erase(pieces, "");
    return parse_position(pieces, limits);
  }
  std::map<std::string, Game> games;  // Summands of one game share their rules, and so their memo.
  std::optional<Position> sum;
  for (auto first = words.begin();; ++first) {
    const auto end = std::find(first, words.end(), "+");
    if (first == end) refuse("a '+' needs a game and a position on each side");
    const Game& game = games.try_emplace(*first, *first, limits).first->second;
    const std::span<const std::string> text(first + 1, end);
    const Position summand = text.empty() ? game.start() : game.position(joined(text, " "));
    sum = sum ? *sum + summand : summand;
    if ((first = end) == words.end()) return *sum;
  }
}

}  // namespace grundy
