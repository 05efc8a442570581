// Values of games with cycles.
#include <fmt/core.h>

#include <grundy/grundy.hpp>

#include "baselines.hpp"
#include "results.hpp"

namespace {

Run loopy_value(const std::string& game, const std::string& position) {
  return measure(
      [&] { return grundy::Analysis().loopy_value(grundy::Game(game).position(position)).text(); });
}

/// Four geese on a row of an eight-column board, and the fox on the first.
Run geese_from_row(int row, const std::string& fox) {
  std::string board = row % 2 == 0 ? ".x.x.x.x/" : "x.x.x.x./";
  for (int empty = 2; empty < row; ++empty) board += "......../";
  return loopy_value("fox-and-geese", board + fox);
}

}  // namespace

void loopy(bool quick) {
  const int side = quick ? 6 : 11;
  const Run unit = measure([&] { return baseline::chomp(side, side); });
  const std::string unit_name = fmt::format("plain chomp {0}x{0}", side);
  const Run fourth = geese_from_row(4, "o.......");
  require(fourth.answer == "{4*|7/2}", "CGSuite's value of Fox and Geese");
  show("fox-and-geese from row 4", fourth, unit, unit_name);
  if (quick) return;
  show("fox-and-geese 8x8", geese_from_row(8, "....o..."), unit, unit_name);
  show("backsliding-toads TTTT...FFFF", loopy_value("backsliding-toads", "TTTT...FFFF"), unit, unit_name);
}
