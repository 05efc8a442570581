#include <grundy/chart.hpp>
#include <grundy/error.hpp>

#include "commands.hpp"
#include "json.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_find(const Arguments& arguments, const Settings& settings) {
  arguments.allow_one_of({"--count", "--sum", "--output"});
  if (arguments.has("--of"))
    throw InputError("'find' prints positions; name quantities in --where or --sum instead of --of");
  arguments.allow_one_of({"--json", "--output"});
  const Sweep sweep = sweep_from(arguments, settings);
  const Formula test(arguments.has("--where") ? arguments.text("--where") : "0 == 0", sweep);
  const Formula term(arguments.has("--sum") ? arguments.text("--sum") : "1", sweep);
  const bool adds = arguments.has("--count") || arguments.has("--sum");
  const bool json = arguments.has("--json");
  const bool plots = arguments.has("--output");
  if (plots && sweep.variables().size() != 2) throw InputError("a plot of the matches needs two ranges");

  Analysis analysis(settings);
  Rational total;
  Chart::Series matches;
  std::vector<std::string> listed;
  sweep.each([&](const Sweep::Point& point) {
    if (!test.holds(analysis, point)) return true;
    if (adds) total += term.value(analysis, point);
    if (plots) matches.points.emplace_back(point.values[0], point.values[1]);
    if (!adds && !plots) json ? listed.push_back(point.position.text()) : print(point.position.text() + "\n");
    return true;
  });
  const std::string sum =
      settings.digits && arguments.has("--sum") ? total.decimal(*settings.digits) : total.text();
  if (adds)
    print(json ? json_object({{arguments.has("--sum") ? "sum" : "count", json_string(sum)}}) : sum + "\n");
  if (!adds && json) print(json_object({{"positions", json_strings(listed)}}));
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
