#include <fmt/core.h>

#include <grundy/error.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

std::string wrapped(std::string text) {
  constexpr std::size_t width = 90;
  for (std::size_t start = 0; text.size() - start > width;) {
    start = text.rfind(' ', start + width);
    text[start++] = '\n';
  }
  return text + "\n";
}

void describe(const CatalogueEntry& game) {
  print(fmt::format("{}: {}\n\n{}\n{}", game.name, game.summary, wrapped(game.rules),
                    wrapped("A position is " + game.notation)));
  if (!game.options.empty()) print("\nOptions, each after a colon:\n");
  for (const auto& [name, fallback, meaning] : game.options) {
    print(name.empty() ? fmt::format("  {}\n", meaning)
                       : fmt::format("  {:<20} {}\n", fmt::format("{}={}", name, fallback), meaning));
  }
  const bool needs_quotes = game.example_position.find_first_of("#|*") != std::string::npos;
  print(fmt::format("\nExample:\n  grundy solve {0} {2}{1}{2}\n", game.example_game, game.example_position,
                    needs_quotes ? "'" : ""));
}

Status run_games(const Arguments& arguments, const Settings& /*settings*/) {
  if (arguments.words.size() > 1) throw InputError("'games' takes at most one name");
  if (!arguments.words.empty()) {
    describe(catalogue_entry(arguments.words.front()));
    if (arguments.words.front().find(':') != std::string::npos)
      remark("this describes the game whatever its options");
    return Status::answered;
  }
  print("Games ('grundy games NAME' gives the rules):\n");
  // Scripts take each indented line before the first empty one for a game.
  for (const auto& [heading, games] : catalogue_groups()) {
    print(heading + ":\n");
    for (const CatalogueEntry& game : games) print(fmt::format("  {:<20}{}\n", game.name, game.summary));
  }
  print("\nQuantities, for --of:\n");
  for (const QuantityInfo& quantity : quantities())
    print(fmt::format("  {:<20}{}\n", quantity.name, quantity.meaning));
  return Status::answered;
}

}  // namespace

Command games_command() {
  return {"games",
          "[NAME]",
          "List the built-in games and the quantities, or give one game's rules",
          {},
          "  grundy games\n"
          "  grundy games bearoff\n",
          run_games};
}

}  // namespace grundy::cli
