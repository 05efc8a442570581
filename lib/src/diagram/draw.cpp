#include <algorithm>

#include <grundy/draw.hpp>

#include "analysis/strategic.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "diagram/dot.hpp"
#include "diagram/explorer.hpp"
#include "diagram/figure.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using namespace detail;

namespace {

std::string scene_as(const Scene& scene, const std::string& format, const DrawOptions& options,
                     Budget& budget) {
  if (format == "tex") return to_tikz(scene, options.standalone);
  return format == "svg" ? to_svg(scene) : painted(scene, format, budget);
}

std::string strategic_figure(StrategicGame& game, const std::string& format, const DrawOptions& options) {
  if (format == "svg" || format == "png" || format == "pdf" || format == "tex")
    return scene_as(game.figure(options), format, options, game.budget());
  if (std::optional<std::string> text = game.written_as(format, options)) return *std::move(text);
  refuse("this game cannot be written as .{}; name a .svg, .png, .pdf or .tex file with `output`", format);
}

std::string in_format(Analysis& analysis, const std::vector<Position>& starts, const std::string& format,
                      const DrawOptions& options) {
  Solver& solver = Solver::of(analysis);
  const BudgetScope printing(solver.budget());
  if (options.standalone && format != "tex")
    refuse("`standalone` is for a .tex file; name one with `output`");
  if (std::ranges::any_of(starts, is_strategic)) {
    if (starts.size() > 1) refuse("a figure shows one position of a strategic game");
    return strategic_figure(strategic_game(solver, starts.front()), format, options);
  }
  if (format == "nfg" || format == "efg") refuse("only a strategic game can be written as .{}", format);
  if (options.symmetry && !starts.empty() && !rules_of(starts.front()).traits().symmetric)
    solver.remark_once(
        fmt::format("{} knows no symmetry, so `symmetry` merges nothing", starts.front().game()));
  if (format == "html") return explorer_html(solver, starts, options);
  const Diagram diagram = make_diagram(solver, starts, options);
  if (format == "dot" || format == "gv") return to_dot(diagram, options);
  return scene_as(compose_figure(diagram, options, solver.budget()), format, options, solver.budget());
}

}  // namespace

std::string draw(Analysis& analysis, const std::vector<Position>& starts, const DrawOptions& options) {
  return in_format(analysis, starts, "dot", options);
}

void draw_to_file(Analysis& analysis, const std::vector<Position>& starts, const std::string& path,
                  const DrawOptions& options) {
  const std::vector<std::string> formats{"dot", "gv", "svg", "png", "pdf", "tex", "html", "nfg", "efg"};
  const std::string format = extension_of(path);
  if (std::ranges::count(formats, format) == 0)
    refuse("the name '{}' must end in one of .{}", path, joined(formats, " ."));
  FileWriter file(path);
  file.write(in_format(analysis, starts, format, options));
  file.commit();
}

}  // namespace grundy
