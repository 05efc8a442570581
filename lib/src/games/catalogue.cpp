#include "games/catalogue.hpp"

#include "games/builtin.hpp"

namespace grundy {
namespace detail {
namespace {

std::vector<Builtin> builtins() {
  std::vector<Builtin> all;
#define GRUNDY_ADD(make) all.push_back(make());
  GRUNDY_CATALOGUE(GRUNDY_ADD)
#undef GRUNDY_ADD
  for (Builtin& game : all) {
    if (game.about.example_game.empty()) game.about.example_game = game.about.name;
  }
  return all;
}

Builtin find_builtin(std::string_view name) {
  for (Builtin& game : builtins()) {
    if (game.about.name == name) return std::move(game);
  }
  refuse("there is no game '{}'; {}", shortened(name), suggestion(name, builtin_names()));
}

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const Builtin& game : builtins()) names.push_back(game.about.name);
  return names;
}

std::shared_ptr<Family> open_builtin(std::string_view name) {
  const std::size_t colon = std::min(name.find(':'), name.size());
  const Builtin game = find_builtin(name.substr(0, colon));
  std::shared_ptr<Family> family =
      game.make(Options(game.about.name, game.about.options, name.substr(colon)));
  family->own_signs = game.own_signs;
  return family;
}

}  // namespace detail

std::vector<CatalogueEntry> catalogue() {
  std::vector<CatalogueEntry> entries;
  for (detail::Builtin& game : detail::builtins()) entries.push_back(std::move(game.about));
  return entries;
}

CatalogueEntry catalogue_entry(std::string_view name) {
  return detail::find_builtin(name.substr(0, name.find(':'))).about;
}

}  // namespace grundy
