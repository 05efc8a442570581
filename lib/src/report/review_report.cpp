#include "report/review_report.hpp"

#include <grundy/strategy.hpp>

#include "core/columns.hpp"
#include "core/escape.hpp"
#include "core/text.hpp"
#include "report/wording.hpp"

namespace grundy::detail {
namespace {

std::string json_of(const StrategyReview& review, const Position& position, const std::string& strategy,
                    std::span<const Mistake> mistakes) {
  std::vector<std::string> items;
  for (const Mistake& mistake : mistakes) {
    items.push_back(fmt::format(R"(
    {{"position": {}, "roll": {}, "played": {}, "best": {}, "cost": "{}"}})",
                                json_string(mistake.position.text()), json_string(mistake.roll),
                                json_string(mistake.played), json_string(mistake.best), mistake.cost.text));
  }
  return fmt::format(R"({{
  "game": {},
  "position": {},
  "strategy": {},
  "{}": "{}",
  "optimum": "{}",
  "choices": "{}",
  "undecided": "{}",
  "mistake_count": "{}",
  "mistakes": [{}]
}}
)",
                     json_string(position.game()), json_string(position.text()), json_string(strategy),
                     review.quantity, review.followed.text, review.best.text, review.choices,
                     review.undecided, review.mistakes.size(), joined(items, ","));
}

}  // namespace

std::string report_review(Analysis& analysis, const Position& position, const ReportOptions& options) {
  constexpr std::size_t most_listed = 10;
  const Solver& solver = Solver::of(analysis);
  const std::string& strategy = solver.settings().follow;
  const StrategyReview review = review_strategy(analysis, position);
  const auto listed =
      std::span(review.mistakes)
          .first(options.all ? review.mistakes.size() : std::min(review.mistakes.size(), most_listed));
  if (options.json) return json_of(review, position, strategy, listed);

  std::string text = in_columns(
      {{"Game", position.game()},
       {"Position", position.text()},
       {"Strategy",
        strategy + (features_of(position).solitaire ? "" : ", moving first, against the best reply")}});
  text += "\n" + in_columns({{review.quantity + " with the strategy", readable(review.followed, options.all)},
                             {review.quantity + " with best play", readable(review.best, options.all)}},
                            "  ");
  text += fmt::format(
      "\nOf the {} that it can meet, it gets {} wrong{}.\n", counted(review.choices, "choice"),
      listed.empty() ? "none" : with_commas(review.mistakes.size()),
      review.undecided == 0
          ? ""
          : fmt::format("; {} are too close to call with these digits", with_commas(review.undecided)));
  if (listed.empty()) return text;
  std::vector<Row> rows{
      {"position", listed.front().roll.empty() ? "" : "roll", "it plays", "best is", "cost"}};
  for (const Mistake& mistake : listed)
    rows.push_back({mistake.position.text(), mistake.roll, mistake.played, mistake.best,
                    readable(mistake.cost, options.all)});
  text += in_columns(rows, "  ");
  return listed.size() == review.mistakes.size()
             ? text
             : text + "  These are the costliest; --all lists every one.\n";
}

}  // namespace grundy::detail
