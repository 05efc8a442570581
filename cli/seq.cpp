#include <grundy/tabulate.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_seq(const Arguments& arguments, const Settings& settings) {
  arguments.allow_one_of({"--bfile", "--json", "--output"});
  arguments.allow_one_of({"--guess", "--output"});
  const Sweep sweep = sweep_from(arguments, settings);
  Analysis analysis(settings);
  if (arguments.has("--output")) {
    save_sweep(analysis, sweep, arguments.text("--output"), arguments.text("--of"));
    return Status::answered;
  }
  SequenceOptions options{.quantity = arguments.text("--of"), .guess = arguments.has("--guess")};
  if (arguments.has("--bfile")) options.format = SequenceFormat::b_file;
  if (arguments.has("--json")) options.format = SequenceFormat::json;
  write_sequence(analysis, sweep, options, print);
  return Status::answered;
}

}  // namespace

Command seq_command() {
  return {"seq",
          "GAME PATTERN n=1..20",
          "Print a quantity for each value of a variable",
          with_sweep_options({
              {"--bfile", "", "One 'index term' a line, as the OEIS has them"},
              {"--json", "", "Print one JSON object"},
              {"--guess", "", "Look for a period or a recurrence"},
              {"--output", "FILE", "Write a scatter plot (.svg) or a table (.csv, .md, .tex, .txt, .json)"},
          }),
          "  grundy seq bacterial n,0 n=1..20 --guess\n"
          "  grundy seq coins:ruler 'T{n}H' n=0..15\n"
          "  grundy seq grundys-game n n=0..5000 -o values.svg\n",
          run_seq};
}

}  // namespace grundy::cli
