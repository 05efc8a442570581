#include "study.hpp"

#include <map>

namespace {

using namespace grundy;

int checkers_in(const Position& position) {
  int total = 0;
  int count = 0;
  for (const char letter : position.text()) {
    total += letter == ',' ? count : 0;
    count = letter == ',' ? 0 : 10 * count + (letter - '0');
  }
  return total + count;
}

/// For each number of checkers, the positions and rolls, doubles aside, at which exactly one checker can come
/// off but every best move takes none.
Chart::Series count_mistakes(const std::string& game, int most, std::uint64_t& total) {
  Chart::Series series{.name = game};
  Analysis analysis(
      {.digits = 9});  // Moves are told apart by proved bounds, and by fractions where those overlap.
  const Game rules(game);
  static_cast<void>(analysis.ask(rules.position(fmt::format("{},0,0,0,0,0", most)), "time"));
  for (int checkers = 1; checkers <= most; ++checkers) {
    std::uint64_t count = 0;
    Sweep({"nim", "_,_,_,_,_,_"}, checkers).each([&](const Sweep::Point& layout) {
      std::map<std::string, std::pair<int, int>> most_off;  // by any move, and by a best one
      for (const Move& move : analysis.moves(rules.position(layout.position.text()))) {
        const int off = checkers - checkers_in(move.results.front().to);
        auto& [by_any, by_best] = most_off[move.roll];
        by_any = std::max(by_any, off);
        by_best = std::max(by_best, move.best ? off : 0);
      }
      for (const auto& [roll, off] : most_off) {
        const bool is_double = roll.size() == 3 && roll.front() == roll.back();
        if (is_double || off != std::pair(1, 0)) continue;
        if (total + count++ == 0)
          fmt::print("{}: the smallest case is {} with the roll {}\n", game, layout.position.text(), roll);
      }
      return true;
    });
    total += count;
    series.points.emplace_back(checkers, count);
  }
  return series;
}

void study(Study& study) {
  std::uint64_t with_one = 0;
  std::uint64_t with_two = 0;
  const Chart::Series one = count_mistakes("bearoff:dice=1", study.size(9, 15), with_one);
  const Chart::Series two = count_mistakes("bearoff:dice=2", study.size(3, 15), with_two);
  fmt::print("one die: {} cases\ntwo dice, not doubles: {} cases\n", with_one, with_two);
  study.claim(study.quick() ? with_one > 0 : with_one == 983, "with one die, bearing off can be a mistake");
  if (!study.quick()) study.claim(with_two == 3825, "the count for two dice is the published 3,825");
  study.save({"When bearing a checker off is a mistake",
              "checkers",
              "positions and rolls",
              {one, two},
              Chart::Style::bars});
}

}  // namespace

int main(int count, char** words) { return Study::run(count, words, study); }
