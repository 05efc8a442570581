#include <algorithm>

#include <grundy/report.hpp>

#include "analysis/sheet.hpp"
#include "core/columns.hpp"
#include "core/text.hpp"
#include "report/explain.hpp"
#include "report/forecast_report.hpp"
#include "report/report_json.hpp"
#include "report/review_report.hpp"
#include "report/wording.hpp"

namespace grundy {
namespace detail {
namespace {

class TextReport {
 public:
  TextReport(Solver& solver, const Position& position, const Sheet& sheet, bool all)
      : solver_(solver), position_(position), sheet_(sheet), all_(all), objective_(objective_of(position)) {}

  std::string write() {
    std::string text =
        in_columns({{"Game", rules_in_force(solver_, position_)}, {"Position", position_.text()}});
    text += "\n" + verdict() + "\n\n";
    std::vector<Row> rows;
    rows.reserve(sheet_.entries.size());
    for (const auto& [quantity, answer] : sheet_.entries)
      rows.push_back({std::string(quantity->name), shown(answer)});
    text += in_columns(rows, "  ");
    if (!sheet_.skipped.empty())
      text += fmt::format("  (not worked out: {}; ask with --of)\n", joined(sheet_.skipped, ", "));
    for (const std::string& note : sheet_.notes) text += fmt::format("  ({})\n", note);
    text += "\n" + moves();
    if (abbreviated_) text += "Long values are abbreviated; --all or --of prints them whole.\n";
    return text;
  }

 private:
  [[nodiscard]] std::string shown(const Answer& answer) {
    abbreviated_ |= !all_ && is_long(answer);
    return readable(answer, all_);
  }

  [[nodiscard]] std::string verdict() {
    const std::vector<Player> movers = solver_.movers(position_);
    const bool solitaire = features_of(position_).solitaire;
    const std::string mover(features_of(position_).partizan
                                ? fmt::format("{}, moving first,", name_of(movers.front()))
                            : solitaire ? "the player"
                                        : "the player to move");
    if (!objective_) return who_wins(solver_, position_);
    const Answer& answer = *sheet_.find(natural_quantity(solver_, position_).name);
    if (const Answer* threshold = sheet_.find("richman")) {
      return fmt::format(
          "With best play, Left wins with probability {}.\nIf each move is auctioned instead, Left wins with "
          "more than {} of all the money.",
          shown(answer), shown(*threshold));
    }
    if (objective_ == Objective::win)
      return fmt::format("With best play, {} wins with probability {}.", mover, shown(answer));
    if (objective_ == Objective::time) {
      if (!answer.number) return "However it is played, the game may never end.";
      return fmt::format("With best play, the expected number of turns is {}.", shown(answer));
    }
    if (!solitaire && !features_of(position_).chance && answer.number)
      return fmt::format("With best play, {} scores {}.", mover, margin_words(*answer.number));
    return fmt::format("With best play, {} {} {}{}.", mover,
                       features_of(position_).chance ? "expects to score" : "scores", shown(answer),
                       solitaire ? "" : " more than the opponent");
  }

  [[nodiscard]] std::vector<const Quantity*> columns() const {
    std::vector<const Quantity*> present;
    for (const Quantity& quantity : all_quantities()) {
      const auto has_it = [&](const Sheet::Line& line) {
        return std::ranges::count(line.entries, &quantity, &Sheet::Entry::quantity) > 0;
      };
      if (std::ranges::any_of(sheet_.lines, has_it)) present.push_back(&quantity);
    }
    return present;
  }

  [[nodiscard]] Row row_of(const Sheet::Line& line, bool opens_group,
                           const std::vector<const Quantity*>& columns) {
    const Move& move = line.move;
    std::string group;
    if (opens_group && move.player) group = name_of(*move.player);
    if (opens_group && !move.roll.empty())
      group = trimmed(fmt::format("{} {} ({})", group, move.roll, move.roll_chance.text()));
    Row row{group, move.best ? "*" : "", move.name,
            solver_.settings().random_turn ? move.text() : where_it_leads(move)};
    row.push_back(line.worth    ? shown(*line.worth)
                  : line.result ? std::string(verb_for(*line.result))
                                : "unknown");
    for (const Quantity* quantity : columns) {
      const auto entry = std::ranges::find(line.entries, quantity, &Sheet::Entry::quantity);
      row.push_back(entry == line.entries.end() ? "?" : shown(entry->answer));
    }
    return row;
  }

  [[nodiscard]] std::string moves() {
    const bool has_rolls =
        std::ranges::any_of(sheet_.lines, [](const Sheet::Line& line) { return !line.move.roll.empty(); });
    if (sheet_.lines.empty()) return "There is no move.\n";
    const bool has_names =
        std::ranges::any_of(sheet_.lines, [](const Sheet::Line& line) { return !line.move.name.empty(); });
    const std::vector<const Quantity*> quantities = columns();
    std::vector<Row> rows{{has_rolls ? "roll" : "", "", has_names ? "move" : "", "to",
                           objective_ ? std::string(natural_quantity(solver_, position_).name) : "result"}};
    for (const Quantity* quantity : quantities) rows.front().emplace_back(quantity->name);

    const std::size_t most_in_group = all_ ? SIZE_MAX : has_rolls && solver_.settings().roll.empty() ? 4 : 12;
    std::size_t in_group = 0;
    for (std::size_t i = 0; i < sheet_.lines.size(); ++i) {
      const Move& move = sheet_.lines[i].move;
      const bool opens_group = i == 0 || move.roll != sheet_.lines[i - 1].move.roll ||
                               move.player != sheet_.lines[i - 1].move.player;
      in_group = opens_group ? 1 : in_group + 1;
      if (in_group <= most_in_group) rows.push_back(row_of(sheet_.lines[i], opens_group, quantities));
    }
    return "Moves, best first (* marks the best):\n" + in_columns(rows, "  ") + without_moves() +
           left_out(rows.size() - 1);
  }

  [[nodiscard]] std::string without_moves() const {
    std::string text;
    for (const Player player : solver_.movers(position_)) {
      const auto is_theirs = [&](const Sheet::Line& line) {
        return line.move.player.value_or(player) == player;
      };
      if (std::ranges::none_of(sheet_.lines, is_theirs))
        text += fmt::format("  {} has no move.\n", name_of(player));
    }
    for (const Choices::End& end : sheet_.ends) {
      if (!end.roll.empty())
        text += fmt::format("  Roll {} ({}) ends the game.\n", end.roll, end.chance.text());
    }
    return text;
  }

  [[nodiscard]] std::string left_out(std::size_t listed) const {
    const std::size_t hidden = sheet_.lines.size() - listed;
    if (sheet_.all_moves_listed)
      return hidden == 0 ? ""
                         : fmt::format("  ... and {}; --all lists them.\n", counted(hidden, "more move"));
    if (const auto count = solver_.kernel(position_).move_count(Access::key(position_))) {
      return fmt::format("  ... and {} more moves.\n", (*count - listed).text());
    }
    return fmt::format("  ... and over {}; only the first {} were rated.\n", counted(hidden, "more move"),
                       with_commas(sheet_.lines.size()));
  }

  Solver& solver_;
  const Position& position_;
  const Sheet& sheet_;
  bool all_;
  std::optional<Objective> objective_;
  bool abbreviated_ = false;
};

}  // namespace
}  // namespace detail

std::string report(Analysis& analysis, const Position& position, const ReportOptions& options) {
  constexpr std::size_t most_moves_rated = 10'000;
  detail::Solver& solver = detail::Solver::of(analysis);
  if (!solver.settings().follow.empty() && options.quantity.empty())
    return detail::report_review(analysis, position, options);
  const Position adapted = solver.adapt(position);
  if (!options.quantity.empty()) {
    const detail::Quantity& quantity = detail::find_quantity(options.quantity);
    const Answer answer = analysis.ask(adapted, options.quantity);
    const std::string working = options.explain ? explain(solver, adapted) : "";
    if (options.json)
      return report_json(solver, adapted, {.entries = {{&quantity, answer}}, .has_moves = false}, working);
    return (answer.text.empty() ? "" : answer.text + "\n") + (options.explain ? "\n" + working : "");
  }
  if (!solver.settings().database.empty()) {
    require(detail::natural_quantity(solver, adapted), solver, adapted);
    if (const auto forecast = solver.kernel(adapted).forecast(detail::Access::key(adapted), 0)) {
      if (options.explain) solver.budget().remark("there is no working to show above the database");
      return report_forecast(solver, adapted, *forecast, options.json);
    }
  }
  const detail::Sheet sheet =
      fill_sheet(solver, adapted, options.all ? SIZE_MAX : most_moves_rated, options.json);
  const std::string working = options.explain ? explain(solver, adapted) : "";
  if (options.json) return report_json(solver, adapted, sheet, working);
  return detail::TextReport(solver, adapted, sheet, options.all).write() +
         (options.explain ? "\n" + working : "");
}

}  // namespace grundy
