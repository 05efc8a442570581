#include "fuzz/targets.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include <grundy/grundy.hpp>

#include "core/machine.hpp"
#include "games/catalogue.hpp"
#include "input/payoff_files.hpp"
#include "kernels/sowing/database/header.hpp"
#include "strategic/equilibria.hpp"
#include "strategic/extensive/efg_file.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::testing {
namespace {

Limits tight_limits() {
  return {.max_positions = 300,
          .max_memory = 64U << 20U,
          .deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200),
          .threads = 1};
}

/// `reread` parses and prints.
template <class Reread>
void require_round_trip(const std::string& printed, const Reread& reread) {
  try {
    if (reread(printed) == printed) return;
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("'{}' is refused: {}", printed, error.what()));
  }
  throw std::logic_error(fmt::format("'{}' reads back as something else", printed));
}

std::vector<std::string> words_in(const std::string& bytes) {
  std::vector<std::string> words{""};
  for (const char byte : bytes)
    byte == ';' ? static_cast<void>(words.emplace_back()) : words.back().push_back(byte);
  return words;
}

/// Only built-in games, so that no input names a file.
Game built_in(const std::string& name) { return detail::Access::game(detail::open_builtin(name)); }

template <class Use>
void with_file(const std::string& bytes, const char* ending, const Use& use) {
  const std::string path =
      std::filesystem::temp_directory_path() / fmt::format("grundy-fuzz-{}.{}", getpid(), ending);
  const detail::Finally tidy([&] { unlink(path.c_str()); });
  std::ofstream(path, std::ios::binary) << bytes;
  use(path);
}

void game_name(const std::string& bytes) {
  require_round_trip(built_in(bytes).name(), [](const std::string& name) { return built_in(name).name(); });
}

/// A game, a semicolon and a position.
void position(const std::string& bytes) {
  const std::vector<std::string> words = words_in(bytes);
  const Game game = built_in(words.front());
  const Position start = game.position(words.back());
  require_round_trip(start.text(), [&](const std::string& text) { return game.position(text).text(); });
  Analysis analysis({.limits = tight_limits()});
  static_cast<void>(analysis.ask(start, natural_quantity(analysis, start)));
}

void conway(const std::string& bytes) {
  constexpr std::size_t longest = 2000;
  const std::string printed = Calculator({.limits = tight_limits(), .longest = longest}).run(bytes);
  if (printed.size() >= longest / 2) return;
  require_round_trip(Calculator({.limits = tight_limits()}).value(bytes).text(),
                     [](const std::string& text) { return Value::parse(text).text(); });
}

/// A game, a pattern, ranges and a test, with semicolons between them.
void expression(const std::string& bytes) {
  std::vector<std::string> words = words_in(bytes);
  static_cast<void>(built_in(words.front()));
  if (std::ranges::count(words, "+") > 0) return;
  const std::string test = words.back();
  words.pop_back();
  const Sweep sweep(words, {}, tight_limits());
  const Formula formula(test, sweep);
  Analysis analysis({.limits = tight_limits()});
  sweep.each([&, left = 3](const Sweep::Point& point) mutable {
    static_cast<void>(formula.value(analysis, point));
    return --left > 0;
  });
}

void edge_list(const std::string& bytes) {
  with_file(bytes, "csv", [](const std::string& path) {
    const Game game(path, tight_limits());
    for (const Position& node : game.start().listed_positions())
      require_round_trip(node.text(), [&](const std::string& text) { return game.position(text).text(); });
    static_cast<void>(Analysis({.limits = tight_limits()}).outcome(game.start()));
  });
}

/// A table that is read can be written as .nfg, and read back as the same.
void check_table(const detail::NormalForm& table) {
  detail::Budget budget(tight_limits());
  require_round_trip(detail::nfg_text(table), [&](const std::string& text) {
    return detail::nfg_text(detail::read_nfg("again.nfg", text, budget));
  });
  if (table.player_count() == 2) static_cast<void>(detail::extreme_equilibria(table, budget));
}

void nfg_file(const std::string& bytes) {
  detail::Budget budget(tight_limits());
  check_table(detail::read_nfg("input.nfg", bytes, budget));
}

/// A tree that is read can be written as .efg, and read back as the same.
void efg_file(const std::string& bytes) {
  detail::Budget budget(tight_limits());
  const auto rewritten = [&](const std::string& text) {
    return detail::extensive::efg_text(detail::extensive::read_efg("input.efg", text, budget), budget);
  };
  require_round_trip(rewritten(bytes), rewritten);
  with_file(bytes, "efg", [](const std::string& path) {
    static_cast<void>(
        Analysis({.limits = tight_limits()}).ask(Game(path, tight_limits()).start(), "payoffs"));
  });
}

void payoff_table(const std::string& bytes) {
  with_file(bytes, "csv", [](const std::string& path) {
    static_cast<void>(Analysis({.limits = tight_limits()})
                          .ask(Game(path + ":format=payoffs", tight_limits()).start(), "payoffs"));
  });
}

void b_file(const std::string& bytes) {
  Analysis analysis({.limits = tight_limits()});
  const Sweep sweep({"nim", "n", "n=0..5"});
  try {
    static_cast<void>(check_terms(analysis, sweep, bytes));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the same bytes may still be a b-file
  }
  with_file(bytes, "txt",
            [&](const std::string& path) { static_cast<void>(check_b_file(analysis, sweep, path)); });
}

/// Bytes that do not begin as a header get a right start and checksum, to reach the checks behind those.
void database_header(const std::string& bytes) {
  using detail::database::Header;
  const auto little_endian = [](std::uint64_t number, unsigned size) {
    std::string text;
    for (unsigned i = 0; i < size; ++i) text += static_cast<char>(number >> (8 * i));
    return text;
  };
  std::string whole = bytes;
  if (!bytes.starts_with("GRUNDY")) {
    whole =
        "GRUNDYDB" + little_endian(1, 4) + little_endian(Header::start_size + bytes.size() + 4, 8) + bytes;
    whole += little_endian(detail::database::checksum_of(whole), 4);
  }
  if (Header::parse(whole).bytes() != whole) throw std::logic_error("a header is not written as it was read");
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> targets{
      {"game-name", game_name}, {"position", position},
      {"conway", conway},       {"expression", expression},
      {"edge-list", edge_list}, {"nfg", nfg_file},
      {"efg", efg_file},        {"payoff-table", payoff_table},
      {"b-file", b_file},       {"database-header", database_header}};
  return targets;
}

}  // namespace grundy::testing
