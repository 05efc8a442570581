#include "report/report_json.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

using Json = nlohmann::ordered_json;

void add_entries(Json& object, const std::vector<Sheet::Entry>& entries) {
  for (const auto& [quantity, answer] : entries) object[std::string(quantity->name)] = answer.text;
}

void add_extras(Json& object, const Move::Result& result) {
  if (result.gain != 0) object["gain"] = std::to_string(result.gain);
  if (result.again) object["again"] = true;
}

Json json_of(const Sheet::Line& line) {
  const Move& move = line.move;
  Json object{{"to", move.text()}, {"best", move.best}};
  if (move.player) object["player"] = lower_case(name_of(*move.player));
  if (!move.name.empty()) object["name"] = move.name;
  if (!move.roll.empty()) object["roll"] = move.roll, object["roll_chance"] = move.roll_chance.text();
  if (move.results.size() == 1) add_extras(object, move.results.front());
  for (std::size_t i = 0; move.results.size() > 1 && i < move.results.size(); ++i) {
    Json result{{"to", move.results[i].to.text()}, {"chance", move.results[i].chance.text()}};
    add_extras(result, move.results[i]);
    object["results"].push_back(std::move(result));
  }
  if (line.worth) object["worth"] = line.worth->text;
  add_entries(object, line.entries);
  return object;
}

}  // namespace

std::string report_json(const Solver& solver, const Position& position, const Sheet& sheet,
                        const std::string& working) {
  Json object{{"game", position.game()}, {"position", position.text()}};
  if (solver.settings().misere) object["misere"] = true;
  if (const auto player = solver.settings().player) object["player"] = lower_case(name_of(*player));
  add_entries(object, sheet.entries);
  std::vector<std::string> skipped = sheet.skipped;
  if (!sheet.best_known) skipped.emplace_back("best");
  if (!skipped.empty()) object["skipped"] = skipped;
  if (!working.empty()) object["explanation"] = working;
  if (!sheet.all_moves_listed) object["moves_cut"] = true;
  if (sheet.has_moves) object["moves"] = Json::array();
  for (const Sheet::Line& line : sheet.lines) object["moves"].push_back(json_of(line));
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace grundy::detail
