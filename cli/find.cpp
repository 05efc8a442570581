#include <grundy/chart.hpp>
#include <grundy/error.hpp>
#include <grundy/find.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_find(const Arguments& arguments, const Settings& settings) {
  arguments.allow_one_of({"--count", "--sum", "--output"});
  if (arguments.has("--of"))
    throw InputError("'find' prints positions; name quantities in --where or --sum instead of --of");
  arguments.allow_one_of({"--json", "--output"});
  const Sweep sweep = sweep_from(arguments, settings);
  const bool adds = arguments.has("--count") || arguments.has("--sum");
  const bool json = arguments.has("--json");
  const bool plots = arguments.has("--output");
  if (plots && sweep.variables().size() != 2) throw InputError("a plot of the matches needs two ranges");
  arguments.check_plot_name();

  Chart::Series matches;
  std::vector<std::string> listed;
  FindOptions options{.where = arguments.given("--where"), .sum = arguments.given("--sum")};
  options.on_match = [&](const Sweep::Point& point) {
    if (plots) matches.points.emplace_back(point.values[0], point.values[1]);
    if (!adds && !plots) json ? listed.push_back(point.position.text()) : print(point.position.text() + "\n");
  };
  Analysis analysis(settings);
  const FindResult found = find_positions(analysis, sweep, options);
  if (json) print(adds ? found.json() : positions_json(listed));
  if (adds && !json) print((found.sum ? found.sum->text() : std::to_string(found.count)) + "\n");
  if (plots) {
    Chart{sweep.title() + ": " + arguments.text("--where"),
          sweep.variables()[0],
          sweep.variables()[1],
          {matches}}
        .save(arguments.text("--output"));
  }
  return Status::answered;
}

}  // namespace

Command find_command() {
  return {"find",
          "GAME PATTERN RANGE... --where TEST",
          "List the positions that pass a test",
          with_sweep_options({
              {"--where", "TEST", "Such as 'outcome == P and a > 0'"},
              {"--count", "", "Print only how many there are"},
              {"--sum", "EXPRESSION", "Print only the sum of this over them"},
              {"--json", "", "Print one JSON object"},
              {"--output", "FILE", "Plot them over two ranges (.svg)"},
          }),
          "  grundy find wythoff a,b a=0..20 b=a..20 --where 'outcome == P'\n"
          "  grundy find seed-walk _,_,_,_,_ --total 10 --where 'outcome == P' --count\n",
          run_find};
}

}  // namespace grundy::cli
