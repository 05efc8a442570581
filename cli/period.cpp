#include <grundy/error.hpp>
#include <grundy/period.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_period(const Arguments& arguments, const Settings& settings) {
  if (arguments.words.size() != 1)
    throw InputError("'period' takes one heap game and no position, as in: grundy period kayles");
  const PeriodReport found = find_period(Game(arguments.words.front(), settings.limits),
                                         arguments.number("--limit", 1), settings.limits);
  print(arguments.has("--json") ? found.json() : found.text());
  return Status::answered;
}

}  // namespace

Command period_command() {
  return {"period",
          "GAME",
          "Prove the period of a heap game's Grundy values",
          {{"--limit", "N", "The largest heap to try (default: as far as some seconds of work go)"},
           {"--json", "", "Print one JSON object"}},
          "  grundy period kayles\n"
          "  grundy period octal:0.6 --limit 100000\n",
          run_period};
}

}  // namespace grundy::cli
