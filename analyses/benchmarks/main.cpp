// Times the library beside plain baselines, and fails if their answers differ. --quick takes small cases.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <grundy/grundy.hpp>

#include "baselines.hpp"
#include "results.hpp"

namespace {

using namespace grundy;

Run solve(const std::string& game, const std::string& position, const std::string& quantity,
          const Settings& settings = {}) {
  return measure([&] { return Analysis(settings).evaluate(Game(game).position(position), quantity).text(); });
}

void chomp(bool quick) {
  const int side = quick ? 6 : 12;
  std::string bar = std::to_string(side);
  for (int row = 1; row < side; ++row) bar += "," + std::to_string(side);
  const Run plain = measure([&] { return baseline::chomp(side, side); });
  compare(fmt::format("chomp {0}x{0}", side), solve("chomp", bar, "grundy"), plain);
  compare("  on one thread", solve("chomp", bar, "grundy", {.limits = {.threads = 1}}), plain);
}

void graphs(bool quick) {
  const int small = quick ? 100 : 1'000'000;
  const auto line = [](int moves) {
    return solve("subtraction:1,2,3", std::to_string(moves / 3), "remoteness", {.plain = true});
  };
  show("labels, a million moves", line(small), line(10 * small), "ten million");

  const Run empty = measure([] { return std::to_string(GameGraph(Game("nim").position("1")).move_count()); });
  const Run graph = measure([&] {
    return std::to_string(
        GameGraph(Game("subtraction:1,2,3").position(std::to_string(3 * small))).move_count());
  });
  fmt::print("{:<38} {:>6.1f} bytes a position, at 4 a move\n", "explicit graph",
             ((graph.megabytes - empty.megabytes) * 1024 * 1024 - 4 * std::stod(graph.answer)) / (3 * small));

  for (const std::string ending : {"csv", "json", "dot"}) {
    const std::string path = scratch_file(ending);
    const auto load = [&](int edges) {
      std::ofstream file(path);
      file << (ending == "dot" ? "digraph {\n" : ending == "json" ? "{" : "");
      for (int node = edges / 2; node > 0; --node) {
        if (ending == "csv") file << fmt::format("{0},{1}\n{0},{2}\n", node, node - 1, node / 2);
        if (ending == "dot") file << fmt::format("{0} -> {1}\n{0} -> {2}\n", node, node - 1, node / 2);
        if (ending == "json")
          file << fmt::format(R"("{}": [{}, {}]{})", node, node - 1, node / 2, node > 1 ? ",\n" : "");
      }
      file << (ending == "csv" ? "" : "}") << std::flush;
      return solve(path, std::to_string(edges / 2), "remoteness");
    };
    show("." + ending + " file, 100,000 edges", load(small / 10), load(small), "a million");
    std::filesystem::remove(path);
  }
}

void lua(bool quick) {
  const std::string seeds = quick ? "2,3,2" : "7,8,8,8,8,8,7";
  compare("seed-walk " + seeds, solve("seed-walk", seeds, "grundy"),
          solve(RULES_DIR "/seed-walk.lua", "[" + seeds + "],0", "grundy"), "in Lua");
}

void heaps(bool quick) {
  const std::size_t heap = quick ? 3000 : 1'048'576;
  for (const std::string code : {"0.6", "grundy", "0.376", "0.354"}) {
    const std::string game = code == "grundy" ? "grundys-game" : "octal:" + code;
    compare(fmt::format("{} {}", game, heap), solve(game, std::to_string(heap), "grundy"),
            measure([&] { return baseline::heap_value(code, heap); }));
    if (quick) return;
  }
  show("period octal:0.354", measure([] { return find_period(Game("octal:0.354")).text(); }));
}

void conway(bool quick) {
  for (const auto& size :
       quick ? std::vector{std::pair(4, 4)} : std::vector{std::pair(5, 6), std::pair(4, 7)}) {
    const std::string board = fmt::format("{}x{}", size.first, size.second);
    Run plain = measure([&] { return baseline::domineering(size.first, size.second); });
    plain.answer = Value::parse(plain.answer).text();
    compare("domineering " + board, solve("domineering", board, "value"), plain);
  }
  if (quick) return;
  show("domineering 2x20", solve("domineering", "2x20", "value"));
  show("domineering 6x6", solve("domineering", "6x6", "value"));
  show("domineering 6x6, outcome only", solve("domineering", "6x6", "outcome"));
  show("domineering 7x7, outcome only", solve("domineering", "7x7", "outcome"));
  show("clobber 4x4", solve("clobber", "4x4", "value"));
  show("toads-and-frogs TTTTTT....FFFFFF", solve("toads-and-frogs", "TTTTTT....FFFFFF", "value"));
}

/// The greatest distance between our means and those of a one-sided table written by `makebearoff -c`: after
/// a header, 64 little-endian 16-bit chances for each position, the first 32 for the number of rolls.
std::string distance_from_table(const std::string& path) {
  constexpr std::streamoff header_bytes = 40;
  std::ifstream table(path, std::ios::binary);
  const Game game("bearoff");
  Analysis analysis({.digits = 6});
  static_cast<void>(analysis.evaluate(game.position("15,0,0,0,0,0"), "time"));
  double greatest = 0;
  std::uint64_t count = 0;
  Sweep({"nim", "_,_,_,_,_,_,_"}, "15").each([&](const Sweep::Point& sharing) {
    const std::string side = sharing.position.text().substr(sharing.position.text().find(',') + 1);
    // A position's number ranks the places of six dividers among its checkers, farthest point first.
    std::int64_t number = 0;
    std::int64_t place = -1;
    std::istringstream points(side);
    for (std::int64_t divider = 1, checkers = 0; points >> checkers; ++divider, points.ignore()) {
      place += checkers + 1;
      std::int64_t ways = 1;
      for (std::int64_t i = 1; i <= divider; ++i) ways = ways * (place - divider + i) / i;
      number += ways;
    }
    table.seekg(header_bytes + number * 128);
    double mean = 0;
    for (int rolls = 0; rolls < 32; ++rolls) {
      const int low = table.get();
      mean += rolls * (low + 256.0 * table.get()) / 65535;
    }
    greatest = std::max(
        greatest,
        std::abs(mean - analysis.evaluate(game.position(side), "time").number().value().to_double()));
    ++count;
    return true;
  });
  require(table.good() && greatest < 0.001, fmt::format("GNU Backgammon's means, by {}", greatest));
  return fmt::format("all {} means are within {:.5f} of GNU Backgammon's", count, greatest);
}

void chance(bool quick) {
  const std::string small = quick ? "20" : "200";
  const Run plain = measure([&] { return baseline::scramble(std::stoul(small)); });
  compare("scramble.lua, size " + small, solve(RULES_DIR "/scramble.lua:size=" + small, small, "time"), plain,
          "rational LU");
  if (quick) return;
  show("scramble.lua, size 1000", solve(RULES_DIR "/scramble.lua:size=1000", "1000", "time"), plain,
       "rational LU at 200");
  show("pig, 6 digits", solve("pig", "0,0,0", "win", {.digits = 6}));

  const std::string path = scratch_file("bd");
  show("race 6 against 6, 6 digits", solve("race", "6,0,0,0,0,0/6,0,0,0,0,0", "win", {.digits = 6}),
       measure_program({"makebearoff", "-t", "6x6", "-C", "-f", path}), "makebearoff -t 6x6 -C");
  show("bearoff 15, exact", solve("bearoff", "15,0,0,0,0,0", "time"),
       measure_program({"makebearoff", "-o", "6", "-f", path}),
       "makebearoff -o 6 (which also stores distributions)");
  const bool installed = measure_program({"makebearoff", "-o", "6", "-c", "-f", path}).has_value();
  fmt::print("{}\n", installed ? measure([&] { return distance_from_table(path); }).answer
                               : "Install the package gnubg to compare with GNU Backgammon.");
  std::filesystem::remove(path);
}

void start(bool quick) {
  const int repeats = quick ? 1 : 500;
  const auto milliseconds = [&](const std::vector<std::string>& words) {
    double seconds = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) seconds += measure_program(words).value().seconds;
    return 1000 * seconds / repeats;
  };
  const double ours = milliseconds({BINARY_DIR "/grundy", "solve", "nim", "3,4,5"});
  const double empty = milliseconds({BINARY_DIR "/empty-program"});
  fmt::print("{:<38} {:>6.2f} ms, {:.1f} times an empty C++ program\n", "grundy solve nim 3,4,5", ours,
             ours / empty);
}

}  // namespace

int main(int count, char** words) try {
  std::vector<std::string> wanted(words + 1, words + count);
  const bool quick = std::erase(wanted, "--quick") > 0;
  const std::vector<std::pair<std::string, void (*)(bool)>> all{
      {"chomp", chomp},       {"graphs", graphs},       {"lua", lua},
      {"heaps", heaps},       {"conway", conway},       {"loopy", loopy},
      {"misere", misere},     {"chance", chance},       {"sowing", sowing},
      {"cluster", cluster},   {"matrix", matrix_games}, {"trees", trees},
      {"everyday", everyday}, {"boards", boards},       {"graph-games", graph_games},
      {"proofs", proofs},     {"cliffs", cliffs},       {"letters", letters},
      {"start", start},       {"records", records}};
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& group : all) names.push_back(group.first);
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) == 0)
      throw std::runtime_error(fmt::format("the benchmarks are {}", fmt::join(names, ", ")));
  }
  for (const auto& [name, benchmark] : all) {
    if (wanted.empty() || std::ranges::count(wanted, name) > 0) benchmark(quick);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
