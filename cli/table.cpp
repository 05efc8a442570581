#include <array>

#include <grundy/guess.hpp>
#include <grundy/tabulate.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

Status run_table(const Arguments& arguments, const Settings& settings) {
  arguments.allow_one_of({"--csv", "--markdown", "--latex", "--json"});
  for (const char* option : {"--csv", "--markdown", "--latex", "--json", "--output", "--digits", "--blank"})
    arguments.allow_one_of({"--guess", option});
  const Sweep sweep = sweep_from(arguments, settings);
  Analysis analysis(settings);
  const SweepOutput output{arguments.text("--of"), arguments.has("--blank")};
  if (arguments.has("--output")) {
    arguments.remark_on_idle("with -o, where the name's ending gives the format",
                             {"--csv", "--markdown", "--latex", "--json"});
    save_sweep_as(analysis, sweep, arguments.text("--output"), output);
    return Status::answered;
  }
  TableFormat format = TableFormat::text;
  if (arguments.has("--csv")) format = TableFormat::csv;
  if (arguments.has("--markdown")) format = TableFormat::markdown;
  if (arguments.has("--latex")) format = TableFormat::latex;
  if (arguments.has("--json")) format = TableFormat::json;
  if (output.blank) {
    constexpr std::array endings{"txt", "csv", "md", "tex", "json"};
    print(sweep_as(analysis, sweep, endings[static_cast<std::size_t>(format)], output));
    return Status::answered;
  }
  const ValueLimits printing(settings.limits);
  const SweepTable table = sweep_table(analysis, sweep, arguments.text("--of"));
  print(tabulate(table, format));
  if (!arguments.has("--guess")) return Status::answered;
  const std::optional<GuessedFormula> found = guess_polynomial(table, settings.limits);
  print("\n" +
        (found ? found->text() : "No polynomial in the variables was found; a larger table may show one.\n"));
  return Status::answered;
}

}  // namespace

Command table_command() {
  return {"table",
          "GAME [PATTERN a=0..9 b=0..9]",
          "Print a grid over two variables, or every node of a graph file",
          with_sweep_options({
              {"--csv", "", "Comma-separated values"},
              {"--markdown", "", "A Markdown table"},
              {"--latex", "", "A LaTeX tabular"},
              {"--json", "", "A JSON list of rows, the header first"},
              {"--blank", "", "Leave the answers out, for an exercise"},
              {"--guess", "", "Look for a polynomial in the variables"},
              {"--output", "FILE",
               "Write a heat map (.svg, .png, .pdf) or a table (.csv, .md, .tex, .txt, .json)"},
          }),
          "  grundy table wythoff a,b a=0..9 b=0..9\n"
          "  grundy table wythoff a,b a=0..99 b=0..99 -o wythoff.svg\n",
          run_table};
}

}  // namespace grundy::cli
