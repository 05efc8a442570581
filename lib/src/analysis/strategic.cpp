// How the quantities of strategic games are worked out.
#include "analysis/strategic.hpp"

#include "analysis/quantities.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

struct LatestStrategicGame {
  LazyParts shared;
  Key key{};
  std::unique_ptr<StrategicGame> game;
};

Datum rounded_throughout(const Datum& datum, Digits digits) {
  if (const auto* number = datum.as<Rational>()) return rounded(*number, digits);
  if (!digits || datum.as<Datum::List>() == nullptr) return datum;
  Datum::List list = *datum.as<Datum::List>();
  for (Datum& item : list.items) item = rounded_throughout(item, digits);
  return list;
}

}  // namespace

StrategicGame& strategic_game(Solver& solver, const Position& position) {
  require(quantity::payoffs, solver, position);
  auto& latest = solver.workspace(position).parts().get<LatestStrategicGame>();
  if (!latest.game || latest.key != Access::key(position)) {
    latest.game = rules_of(position).strategic_game(Access::key(position),
                                                    {solver.budget(), solver.settings(), latest.shared});
    latest.key = Access::key(position);
  }
  return *latest.game;
}

void fill_strategic_report(Solver& solver, const ReportContents& contents, PositionReport& report) {
  StrategicGame& game = strategic_game(solver, report.position);
  if (contents.quantity.empty()) {
    game.describe(report);
    const Digits digits = solver.settings().digits;
    for (auto& [name, value] : report.findings) {
      const Quantity* quantity = lookup_quantity(name);
      if (quantity == nullptr || quantity->rounds) value = rounded_throughout(value, digits);
    }
    for (PositionReport::Section& section : report.sections) {
      for (std::vector<Datum>& row : section.rows) {
        for (Datum& cell : row) cell = rounded_throughout(cell, digits);
      }
    }
  } else {
    if (!solver.settings().threat.empty() && contents.quantity != "bargain" &&
        contents.quantity != "side_payments")
      solver.budget().remark("`threat` changes only the quantities bargain and side_payments");
    report.findings.push_back({contents.quantity, ask(find_quantity(contents.quantity), solver,
                                                      report.position, solver.settings().digits)});
  }
  if (contents.explanation) report.explanation = game.explain();
}

Datum ask_strategic(Datum (StrategicGame::*question)(), Solver& solver, const Position& position,
                    Digits digits) {
  return rounded_throughout((strategic_game(solver, position).*question)(), digits);
}

Datum find_equilibrium_count(Solver& solver, const Position& position, Digits /*digits*/) {
  return Rational(strategic_game(solver, position).equilibria().as<Datum::List>()->items.size());
}

}  // namespace grundy::detail
