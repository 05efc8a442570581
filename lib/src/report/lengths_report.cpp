#include <grundy/strategy.hpp>

#include "core/columns.hpp"
#include "report/json.hpp"

namespace grundy {

using namespace detail;

namespace {

std::string chance_text(const Rational& chance, std::optional<unsigned> digits) {
  return digits ? chance.decimal(*digits) : chance.text();
}

}  // namespace

std::string LengthDistribution::text(std::optional<unsigned> digits) const {
  std::vector<Row> rows{{"moves", "chance"}};
  for (std::size_t moves = 0; moves < chances.size(); ++moves) {
    if (chances[moves] != 0 || rows.size() > 1)
      rows.push_back({std::to_string(moves), chance_text(chances[moves], digits)});
  }
  if (longer != 0) rows.push_back({"more", chance_text(longer, digits)});
  return in_columns(rows);
}

Chart LengthDistribution::chart() const {
  Chart plot{
      .title = title, .x_label = "moves", .y_label = "chance", .series = {{}}, .style = Chart::Style::bars};
  for (std::size_t moves = 0; moves < chances.size(); ++moves)
    plot.series[0].points.emplace_back(moves, chances[moves].to_double());
  return plot;
}

std::string LengthDistribution::json(std::optional<unsigned> digits) const {
  Json list = Json::array();
  for (const Rational& chance : chances) list.push_back(chance_text(chance, digits));
  return json_text({{"chances", list}, {"longer", chance_text(longer, digits)}}, 0);
}

}  // namespace grundy
