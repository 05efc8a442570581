#include "diagram/labels.hpp"

#include <map>

#include "analysis/sheet.hpp"
#include "core/players.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

std::string meaning_of(std::string_view quantity, Solver& solver, const Position& position) {
  const Settings& settings = solver.settings();
  const std::string mover(features_of(position).partizan ? name_of(solver.movers(position).front()) : "");
  const std::string who = mover.empty()          ? "the mover"
                          : settings.random_turn ? "Left"
                                                 : mover + ", if to move,";
  if (quantity == "win")
    return fmt::format("the chance that {} wins", features_of(position).solitaire ? "the player" : who);
  if (quantity == "score")
    return features_of(position).solitaire ? "the points still to come"
                                           : fmt::format("what {} gains on the opponent from here", who);
  const std::map<std::string_view, std::string> phrases{{"grundy", "the Grundy value"},
                                                        {"time", "the expected number of turns left"},
                                                        {"best", "where the best moves lead"},
                                                        {"positions", "the number of positions in reach"},
                                                        {"plays", "the number of complete games"}};
  return phrases.contains(quantity) ? phrases.at(quantity) : "the " + replaced(quantity, "_", " ");
}

}  // namespace

const Quantity& label_quantity(Solver& solver, const DrawOptions& options,
                               std::span<const Position> positions) {
  if (!options.quantity.empty()) return find_quantity(options.quantity);
  const Quantity& natural = natural_quantity(solver, positions.front());
  const Quantity& main = main_quantity(solver, positions.front());
  if (&natural == &main) return natural;
  try {
    const auto for_all = [&] {
      for (const Position& position : positions)
        static_cast<void>(ask(natural, solver, position, std::nullopt));
      return true;
    };
    return solver.budget().attempt(spare_work(solver.budget()), for_all) ? natural : main;
  } catch (const Inapplicable&) {
    return main;
  }
}

std::string label_meaning(Solver& solver, const Quantity& quantity, const Position& position) {
  const Features& features = features_of(position);
  const bool turns_round = objective_of(position) && !features.solitaire && !features.partizan;
  return fmt::format("Labels: {}{}", meaning_of(quantity.name, solver, position),
                     turns_round ? ". Each position is seen by the player to move" : "");
}

}  // namespace grundy::detail
