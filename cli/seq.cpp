#include "commands.hpp"
#include "series.hpp"

namespace grundy::cli {
namespace {

Status run_seq(const Arguments& arguments, const Settings& settings) {
  write_series(arguments, settings, SequenceFormat::line);
  return Status::answered;
}

}  // namespace

Command seq_command() {
  return {"seq",
          "GAME PATTERN n=1..20",
          "Print a quantity for each value of a variable",
          with_series_options({
              {"--bfile", "", "One 'index term' a line, as the OEIS has them"},
              {"--json", "", "Print one JSON object"},
              {"--guess", "", "Look for a period, a recurrence or a formula"},
              {"--output", "FILE",
               "Write a scatter plot (.svg, .png, .pdf) or a table (.csv, .md, .tex, .txt, .json)"},
          }),
          "  grundy seq bacterial n,0 n=1..20 --guess\n"
          "  grundy seq bacterial n,0 n=1..9 --of 'numerator(time)' --bfile\n"
          "  grundy seq subtraction:squares n n=0..99 --where 'outcome == P' --of n\n"
          "  grundy seq coins:ruler 'T{n}H' n=0..15\n"
          "  grundy seq grundys-game n n=0..5000 -o values.svg\n",
          run_seq};
}

}  // namespace grundy::cli
