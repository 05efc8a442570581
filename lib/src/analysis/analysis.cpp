#include <grundy/analysis.hpp>

#include "analysis/choices.hpp"
#include "analysis/quantities.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using detail::find_quantity;

Analysis::Analysis(Settings settings) : solver_(std::make_unique<detail::Solver>(std::move(settings))) {}
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

Answer Analysis::ask(const Position& position, std::string_view quantity) {
  return detail::ask(find_quantity(quantity), *solver_, position, solver_->settings().digits);
}

Outcome Analysis::outcome(const Position& position) {
  require(find_quantity("outcome"), *solver_, position);
  return solver_->outcome(position);
}

GrundyValue Analysis::grundy(const Position& position) {
  require(find_quantity("grundy"), *solver_, position);
  return solver_->grundy(position);
}

Value Analysis::value(const Position& position) {
  require(find_quantity("value"), *solver_, position);
  return detail::ValueAccess::copy_of(solver_->theory().store, solver_->value(position));
}

std::optional<Rational> Analysis::time(const Position& position) {
  return detail::ask(find_quantity("time"), *solver_, position, std::nullopt).number;
}

std::vector<Move> Analysis::moves(const Position& position) {
  const Position adapted = solver_->adapt(position);
  require(find_quantity("best"), *solver_, adapted);
  std::vector<Move> moves;
  for (const Player player : solver_->movers(adapted)) {
    detail::Choices choices = detail::list_choices(solver_->budget(), adapted, player);
    keep_roll(choices, solver_->settings().roll);
    mark_best(*solver_, adapted, choices.moves);
    moves.insert(moves.end(), choices.moves.begin(), choices.moves.end());
  }
  return moves;
}

std::vector<Move> Analysis::best_moves(const Position& position) {
  require(find_quantity("best"), *solver_, position);
  return detail::best_moves(*solver_, solver_->adapt(position));
}

}  // namespace grundy
