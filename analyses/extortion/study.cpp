#include "study.hpp"

#include <algorithm>

namespace {

using namespace grundy;

/// The strategy that makes its own surplus over 1 `factor` times the other's (Press and Dyson, 2012).
std::string extortioner(int factor) {
  const Rational scale(1, 8 * factor + 2);  // half of the largest that keeps these chances within 0 and 1
  return fmt::format("{},{},{},0", (1 - scale * 2 * (factor - 1)).text(),
                     (1 - scale * (4 * factor + 1)).text(), (scale * (factor + 4)).text());
}

std::vector<Rational> payoffs(Analysis& analysis, const std::string& first, const std::string& second) {
  const PositionReport match = exact_match(analysis, Game("prisoners").start(), first, second);
  const std::vector<Datum>& items = match.find("payoffs")->as<Datum::List>()->items;
  return {items[0].number().value(), items[1].number().value()};
}

void study(Study& study) {
  Analysis analysis;
  const int steps = study.size(1, 4);
  Chart chart{.title = "Whatever the other does, the payoffs lie on a line",
              .x_label = "the other's payoff",
              .y_label = "the extortioner's payoff"};
  for (const int factor : {1, 2, 3, 10}) {
    const std::string strategy = extortioner(factor);
    Chart::Series& series = chart.series.emplace_back(fmt::format("factor {}", factor));
    bool on_the_line = true;
    const int levels = steps + 1;
    for (int code = 0; code < levels * levels * levels * levels; ++code) {
      const std::string other =
          fmt::format("{1}/{0},{2}/{0},{3}/{0},{4}/{0}", steps, code % levels, code / levels % levels,
                      code / levels / levels % levels, code / levels / levels / levels);
      const std::vector<Rational> result = payoffs(analysis, strategy, other);
      on_the_line &= result[0] - 1 == factor * (result[1] - 1);
      series.points.emplace_back(result[1].to_double(), result[0].to_double());
    }
    const std::vector<Rational> best = payoffs(analysis, strategy, "best-reply");
    fmt::print("Factor {}: {} gets {}, and leaves its best reply {}. Against itself it gets {}.\n", factor,
               strategy, best[0].text(), best[1].text(), payoffs(analysis, strategy, strategy)[0].text());
    study.claim(on_the_line, fmt::format("its surplus is {} times that of each of {} opponents", factor,
                                         series.points.size()));
    study.claim(best == payoffs(analysis, strategy, "cooperate"), "always cooperating is a best reply");
  }

  const std::vector<std::string> field{extortioner(3), "cooperate", "defect",
                                       "tit-for-tat",  "grudger",   "win-stay"};
  const PositionReport league = tournament(analysis, Game("prisoners").start(), field);
  fmt::print("\nA tournament, with the extortioner of factor 3 first:\n{}\n", league.find("payoffs")->text());
  std::vector<Rational> means;
  for (const Datum& line : league.find("payoffs")->as<Datum::List>()->items)
    means.push_back(line.as<Datum::List>()->items[1].number().value());
  study.claim(std::ranges::all_of(field,
                                  [&](const std::string& other) {
                                    const std::vector<Rational> result = payoffs(analysis, field[0], other);
                                    return result[0] >= result[1];
                                  }),
              "the extortioner loses no match");
  study.claim(means[0] < means[3] && means[0] < means[4] && means[0] < means[5],
              "yet it earns less than tit-for-tat, grudger and win-stay");
  study.save(chart);
}

}  // namespace

int main(int count, char** words) { return Study::run(count, words, study); }
