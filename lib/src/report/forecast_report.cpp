#include "report/forecast_report.hpp"

#include <nlohmann/json.hpp>

#include "analysis/choices.hpp"
#include "core/columns.hpp"
#include "core/text.hpp"
#include "report/wording.hpp"

namespace grundy::detail {
namespace {

std::string as_json(const Position& position, const Forecast& forecast, const std::vector<Move>& moves) {
  nlohmann::ordered_json object{
      {"game", position.game()}, {"position", position.text()}, {"proved", forecast.proved()}};
  object[forecast.proved() ? "score" : "estimate"] = std::to_string(forecast.estimate);
  object["score_at_least"] = std::to_string(forecast.least);
  object["score_at_most"] = std::to_string(forecast.most);
  object["depth"] = std::to_string(forecast.depth);
  object["moves_cut"] = true;
  object["moves"] = nlohmann::ordered_json::array();
  for (const Move& move : moves)
    object["moves"].push_back({{"to", move.text()}, {"best", forecast.proved()}, {"name", move.name}});
  return object.dump(2) + "\n";
}

}  // namespace

std::string report_forecast(Solver& solver, const Position& position, const Forecast& forecast, bool json) {
  std::vector<Move> moves = list_choices(solver.budget(), position, Player::left).moves;
  const bool searched = !forecast.move.empty();
  if (!searched) mark_best(solver, position, moves);
  std::erase_if(moves, [&](const Move& move) { return searched ? move.name != forecast.move : !move.best; });
  if (json) return as_json(position, forecast, moves);

  std::vector<Row> rows{{forecast.proved() ? "score" : "estimate", std::to_string(forecast.estimate)}};
  if (!forecast.proved())
    rows.push_back({"sure range", fmt::format("{} to {}", forecast.least, forecast.most)});
  for (const Move& move : moves) {
    rows.push_back({forecast.proved() ? "a best move" : "likely best move",
                    fmt::format("{}, to {}", move.name, where_it_leads(move))});
  }
  const std::string verdict =
      forecast.proved() ? fmt::format("The score is proved: with best play, the player to move scores {}.",
                                      margin_words(forecast.estimate))
                        : fmt::format("This is an estimate, not a proof; {}.",
                                      forecast.needs_time ? "a longer --timeout searches deeper"
                                                          : "only a larger database can help");
  return fmt::format(
      "{}\nThe database ends at {}, so the position was {}.\n{}\n\n{}",
      in_columns({{"Game", rules_in_force(solver, position)}, {"Position", position.text()}}),
      counted(forecast.seeds_stored, "seed"),
      searched ? fmt::format("searched, {} deep", counted(forecast.depth, "move")) : "solved in memory",
      verdict, in_columns(rows, "  "));
}

}  // namespace grundy::detail
