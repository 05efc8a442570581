#include "study.hpp"

namespace {

using namespace grundy;

void study(Study& study) {
  const Game game("domineering");
  Analysis analysis;
  Chart chart{
      .title = "Temperatures of Domineering rectangles", .x_label = "columns", .y_label = "temperature"};
  Rational hottest = -1;
  bool turning_negates = true;
  fmt::print("{:<6} {:<8} {:>9} {:>12}  {}\n", "board", "outcome", "mean", "temperature", "value");
  for (int rows = 2; rows <= 5; ++rows) {
    Chart::Series& series = chart.series.emplace_back(Chart::Series{.name = fmt::format("{} rows", rows)});
    for (int columns = rows; rows * columns <= study.size(16, 30); ++columns) {
      const Position board = game.position(fmt::format("{}x{}", rows, columns));
      const Value value = analysis.value(board);
      const std::string text = value.text();
      fmt::print("{:<6} {:<8} {:>9} {:>12}  {}\n", fmt::format("{}x{}", rows, columns),
                 static_cast<char>(value.outcome()), value.mean().text(), value.temperature().text(),
                 text.size() <= 50 ? text : fmt::format("({} characters)", text.size()));
      series.points.emplace_back(columns + (rows - 3.5) / 10, value.temperature().to_double());
      hottest = std::max(hottest, value.temperature());
      turning_negates &= analysis.value(game.position(fmt::format("{}x{}", columns, rows))) == -value;
    }
  }
  study.claim(turning_negates, "each board turned on its side has the negative value");
  study.claim(hottest < 2, "none is as hot as 2; the hottest has temperature " + hottest.text());
  study.save(chart);
}

}  // namespace

int main(int count, char** words) { return Study::run(count, words, study); }
