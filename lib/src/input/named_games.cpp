#include <utility>

#include <grundy/named_games.hpp>

#include "rules/transforms/sum.hpp"

namespace grundy {
namespace {

thread_local const NamedGames::Games* games_in_scope = nullptr;

}  // namespace

NamedGames::NamedGames(const Games& games) : outer_(std::exchange(games_in_scope, &games)) {}

NamedGames::~NamedGames() { games_in_scope = outer_; }

const Game* NamedGames::find(std::string_view name) {
  if (games_in_scope == nullptr) return nullptr;
  const auto found = games_in_scope->find(name);
  return found == games_in_scope->end() ? nullptr : &found->second;
}

std::vector<Position> summands(const Position& position) { return detail::summands_of(position); }

}  // namespace grundy
