// Graphviz's layout in its plain format, by way of the page's Viz.js.
#include "draw/graphviz.hpp"

#include <emscripten/em_js.h>

#include "core/files.hpp"

// Graphviz's input and output go by files, as they would with a program of its own.
EM_JS(int, lay_out_graph, (), { return Module['layOut']('/tmp/graph.dot', '/tmp/graph.plain'); })

std::string grundy::detail::run_graphviz(std::string_view source, const std::string& /*format*/,
                                         Budget& budget) {
  write_file("/tmp/graph.dot", source);
  const bool succeeded = lay_out_graph() != 0;
  std::string output = read_bytes("/tmp/graph.plain", budget);
  if (!succeeded) throw LimitError(LimitError::Cause::resource, "Graphviz failed: " + output);
  return output;
}
