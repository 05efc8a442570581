#include <grundy/draw.hpp>
#include <grundy/operators.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

/// A graph file that is named alone is drawn whole, unless the options ask for a view from its start.
std::vector<Position> starts_of(const Arguments& arguments, const Limits& limits) {
  const Position start = parse_position(arguments.words, limits);
  const bool whole = arguments.words.size() == 1 && !arguments.has("--tree") &&
                     !arguments.has("--strategy") && !arguments.has("--depth");
  std::vector<Position> listed = whole ? start.listed_positions() : std::vector<Position>();
  return listed.empty() ? std::vector{start} : listed;
}

Status run_draw(const Arguments& arguments, const Settings& settings) {
  DrawOptions options{.tree = arguments.has("--tree"),
                      .strategy = arguments.has("--strategy"),
                      .quantity = arguments.text("--of"),
                      .max_nodes = arguments.number("--max-nodes", 1),
                      .symmetry = arguments.has("--symmetry"),
                      .blank = arguments.has("--blank"),
                      .monochrome = arguments.has("--monochrome"),
                      .legend = !arguments.has("--no-legend"),
                      .standalone = arguments.has("--standalone")};
  if (const auto depth = arguments.number("--depth", 0, INT32_MAX))
    options.depth = static_cast<unsigned>(*depth);
  const std::vector<Position> starts = starts_of(arguments, settings.limits);
  Analysis analysis(settings);
  if (!arguments.has("--thermograph")) arguments.remark_on_idle("without --thermograph", {"--subzero"});
  if (arguments.has("--thermograph")) {
    for (const char* option : {"--blank", "--monochrome", "--standalone"})
      arguments.allow_one_of({"--thermograph", option});
    arguments.remark_on_idle("on a thermograph",
                             {"--tree", "--depth", "--strategy", "--symmetry", "--no-legend", "--max-nodes",
                              "--of", "--player", "--roll", "--digits"});
    const Thermograph graph = thermograph_as_asked(analysis.value(starts.front()), arguments);
    arguments.has("--output") ? graph.save(arguments.text("--output")) : print(graph.svg());
  } else if (arguments.has("--output")) {
    draw_to_file(analysis, starts, arguments.text("--output"), options);
  } else {
    print(draw(analysis, starts, options));
  }
  return Status::answered;
}

}  // namespace

Thermograph thermograph_as_asked(const Value& game, const Arguments& arguments) {
  return arguments.has("--subzero") ? subzero_thermograph(game) : game.thermograph();
}

Command draw_command() {
  return {
      "draw",
      "GAME [POSITION] [+ GAME POSITION]...",
      "Draw the game's graph or tree, solved",
      with_question_options({
          {"--output", "FILE", "Write .dot, .svg, .png, .pdf, .tex (TikZ) or .html (an explorer), not DOT"},
          {"--tree", "", "Do not merge equal positions"},
          {"--depth", "N", "Cut the diagram N moves below the start"},
          {"--strategy", "", "Keep one best move for the winner, and every reply"},
          {"--symmetry", "", "Merge symmetric positions"},
          {"--blank", "", "Leave the answers out, for an exercise; the layout stays the same"},
          {"--monochrome", "", "Use black, white and grey only"},
          {"--no-legend", "", "Leave out the game's name and the key to the signs"},
          {"--standalone", "", "Make the .tex file a whole document, not one for \\input"},
          {"--thermograph", "", "Draw the value's thermograph instead, as .svg or as TikZ in .tex"},
          {"--subzero", "", "Draw the thermograph from temperature -1"},
          {"--max-nodes", "N", "The largest diagram to draw (default 300; for .html 100000)"},
      }),
      "  grundy draw nim 1,2 -o nim.svg\n"
      "  grundy draw tic-tac-toe xo./.x./... --strategy -o win.pdf\n"
      "  grundy draw domineering 2x3 --tree --blank --monochrome -o exercise.tex\n"
      "  grundy draw chomp 5,5,5 -o chomp.html\n"
      "  grundy draw bacterial 2,0 --tree --depth 2\n"
      "  grundy draw value '{2||1|0}' --tree -o tree.svg\n",
      run_draw};
}

}  // namespace grundy::cli
