// Who wins boards that have specialist solvers.
#include <fmt/core.h>

#include <grundy/grundy.hpp>

#include "baselines.hpp"
#include "results.hpp"

namespace {

struct BoardTask {
  std::string name;
  std::string game;
  std::string position;
  std::string quantity;
  std::string published;
};

std::string alternating_row(int pairs) {
  std::string row;
  while (pairs-- > 0) row += "xo";
  return row;
}

void time_in_units(const std::vector<BoardTask>& tasks, bool quick) {
  const int side = quick ? 6 : 11;
  const Run unit = measure([&] { return baseline::chomp(side, side); });
  for (const BoardTask& task : tasks) {
    const Run ours = measure([&] {
      grundy::Settings settings;
      if (task.quantity == "outcome" && task.game != "sprouts") settings.player = grundy::Player::left;
      return grundy::Analysis(settings)
          .evaluate(grundy::Game(task.game).position(task.position), task.quantity)
          .text();
    });
    require(ours.answer == task.published, task.name);
    show(task.name, ours, unit, fmt::format("plain chomp {0}x{0}", side));
  }
}

}  // namespace

void boards(bool quick) {
  const std::vector<BoardTask> small{{"domineering 6x6", "domineering", "6x6", "outcome", "N"},
                                     {"cram 4x5, Grundy value", "cram", "4x5", "grundy", "2"}};
  const std::vector<BoardTask> large{
      {"domineering 8x8", "domineering", "8x8", "outcome", "N"},
      {"sprouts 12", "sprouts", "12", "outcome", "P"},
      {"sprouts 17", "sprouts", "17", "outcome", "N"},
      {"clobber (xo)^25", "clobber", alternating_row(25), "outcome", "N"},
      {"clobber 4x5", "clobber", "4x5", "outcome", "N"},
      {"nogo 4x4", "nogo", "4x4", "outcome", "P"},
      {"cram 5x7, Grundy value", "cram", "5x7", "grundy", "1"},
      {"kalah, 6 holes of 4", "kalah", "4,4,4,4,4,4/4,4,4,4,4,4", "score", "8"}};
  time_in_units(quick ? small : large, quick);
}

void records(bool quick) {
  const std::string board = quick ? "7x7" : "9x9";
  const std::string cards = quick ? "3" : "6";
  time_in_units({{"goofspiel " + cards, "goofspiel", cards, "score", "0"},
                 {"domineering " + board, "domineering", board, "outcome", "N"}},
                quick);
}
