#include <algorithm>

#include <grundy/draw.hpp>

#include "core/files.hpp"
#include "core/text.hpp"
#include "render/dot.hpp"
#include "render/graphviz.hpp"

namespace grundy {

using namespace detail;

std::string draw(Analysis& analysis, const std::vector<Position>& starts, const DrawOptions& options) {
  return to_dot(make_diagram(Solver::of(analysis), starts, options));
}

void draw_to_file(Analysis& analysis, const std::vector<Position>& starts, const std::string& path,
                  const DrawOptions& options) {
  const std::vector<std::string> formats{"dot", "gv", "svg", "png", "pdf"};
  const std::string format = extension_of(path);
  if (std::ranges::count(formats, format) == 0)
    refuse("the name '{}' must end in one of .{}", path, joined(formats, " ."));
  FileWriter file(path);
  const std::string dot = draw(analysis, starts, options);
  file.write(format == "dot" || format == "gv" ? dot
                                               : run_graphviz(dot, format, Solver::of(analysis).budget()));
  file.commit();
}

}  // namespace grundy
