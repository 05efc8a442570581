#include <grundy/strategy.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_lengths(const Arguments& arguments, const Settings& settings) {
  arguments.allow_one_of({"--json", "--output"});
  arguments.check_plot_name();
  Analysis analysis(settings);
  const LengthDistribution lengths = length_distribution(
      analysis, parse_position(arguments.words, settings.limits), arguments.number("--moves"));
  if (arguments.has("--output")) {
    arguments.remark_on_idle("on a plot", {"--digits"});
    lengths.chart().save(arguments.text("--output"));
  } else {
    print(arguments.has("--json") ? lengths.json(settings.digits) : lengths.text(settings.digits));
  }
  if (lengths.had_ties) remark("where several moves are equally good, the first listed was played");
  return Status::answered;
}

}  // namespace

Command lengths_command() {
  return {"lengths",
          "GAME [POSITION]",
          "Give the chance of each length of play in a game of chance",
          with_question_options(
              {
                  {"--moves", "N", "The longest play to list (default: until less than 1/1000 is left)"},
                  {"--json", "", "Print one JSON object"},
                  {"--output", "FILE", "Plot the chances instead (.svg)"},
              },
              {"--of", "--roll"}),
          "  grundy lengths bacterial 3,0\n"
          "  grundy lengths snakes-and-ladders -o lengths.svg\n",
          run_lengths};
}

}  // namespace grundy::cli
