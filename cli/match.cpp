#include <grundy/error.hpp>
#include <grundy/match.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_match(const Arguments& arguments, const Settings& settings) {
  if (!arguments.has("--first") || !arguments.has("--second"))
    throw InputError("'match' needs --first and --second: random, greedy, lookahead:N or perfect");
  MatchOptions options{arguments.text("--first"), arguments.text("--second")};
  options.games = arguments.number("--games", 1).value_or(options.games);
  options.seed = arguments.number("--seed").value_or(options.seed);
  options.max_moves = arguments.number("--max-moves", 1).value_or(options.max_moves);
  arguments.check_plot_name();
  Analysis analysis(settings);
  const MatchResult match = play_match(analysis, parse_position(arguments.words, settings.limits), options);
  print(arguments.has("--json") ? match.json() : match.text());
  if (arguments.has("--output")) match.chart().save(arguments.text("--output"));
  return Status::answered;
}

}  // namespace

Command match_command() {
  return {"match",
          "GAME [POSITION] --first STRATEGY --second STRATEGY",
          "Play two strategies against each other, with a histogram",
          with_question_options(
              {
                  {"--first", "STRATEGY", "random, greedy, lookahead:N, perfect, or one of the game's own"},
                  {"--second", "STRATEGY", "The same for the other player"},
                  {"--games", "N", "Games to play (default 1000)"},
                  {"--seed", "N", "Seed of the dice and the random choices (default 1)"},
                  {"--max-moves", "N", "Stop a game after this many moves (default 10000)"},
                  {"--json", "", "Print one JSON object"},
                  {"--output", "FILE", "Also plot the histogram (.svg)"},
              },
              {"--of", "--roll", "--random-turn", "--follow", "--digits"}),
          "  grundy match oware 3,3,3/3,3,3 --first greedy --second perfect\n"
          "  grundy match pig:goal=20 --first hold:10 --second random -o margins.svg\n",
          run_match};
}

}  // namespace grundy::cli
