// Asks every built-in game and every example for its report and each quantity, at two sizes, and lists what
// grows much faster than the positions or costs over three times the main quantity. Where that has a formula,
// most others must still visit every position; those that take little longer than counting them share a line.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <regex>

#include <fmt/core.h>

#include <grundy/grundy.hpp>

#include "results.hpp"

namespace {

using namespace grundy;

constexpr int patience_seconds = 1;

Settings patient_settings() {
  Settings settings;
  settings.limits.threads = 1;
  settings.limits.deadline = std::chrono::steady_clock::now() + std::chrono::seconds(patience_seconds);
  return settings;
}

struct Specimen {
  std::string game;
  std::string text;  ///< empty for the game's start
  double positions = 0;

  [[nodiscard]] Position open() const {
    return text.empty() ? Game(game).start() : Game(game).position(text);
  }
  [[nodiscard]] std::string name() const {
    constexpr std::size_t most_shown = 50;
    return (game.substr(game.rfind('/', game.find(':')) + 1) + " " + text).substr(0, most_shown);
  }
};

/// Each whole number but 0, larger by a quarter or by 1.
std::string with_larger_numbers(const std::string& text) {
  static const std::regex number(R"((^|[^0-9.])([1-9][0-9]{0,8})(?![0-9.]))");
  std::string larger;
  std::string rest = text;
  for (std::sregex_iterator match(text.begin(), text.end(), number); match != std::sregex_iterator();
       ++match) {
    const std::int64_t value = std::stoll(match->str(2));
    larger +=
        match->prefix().str() + match->str(1) + std::to_string(value + std::max<std::int64_t>(value / 4, 1));
    rest = match->suffix();
  }
  return larger + rest;
}

/// Nothing if the words mean nothing, or the game is out of reach. A strategic game has no positions to
/// count, so it gets the `guess`.
std::optional<Specimen> counted(Specimen specimen, double guess) try {
  const Position position = specimen.open();
  specimen.positions =
      has_exact_matches(position)
          ? guess
          : Analysis(patient_settings()).evaluate(position, "positions").number().value().to_double();
  return specimen;
} catch (const Error&) {
  return std::nullopt;
}

/// As near to `positions` as larger numbers in the position or the options, or a longer strip, will take it.
Specimen grown_to(Specimen specimen, double positions) {
  constexpr std::size_t longest_text = 60;  // beyond which the size of a position outweighs their number
  while (specimen.positions < positions) {
    const std::size_t colon = std::min(specimen.game.find(':'), specimen.game.size());
    const std::string game =
        specimen.game.substr(0, colon) + with_larger_numbers(specimen.game.substr(colon));
    const std::string& text = specimen.text;
    const double before = specimen.positions;
    for (const Specimen& other : {Specimen{specimen.game, with_larger_numbers(text)}, Specimen{game, text},
                                  Specimen{specimen.game, text + text.substr(0, 2)}}) {
      if ((other.game == specimen.game && other.text == text) || other.text.size() > longest_text) continue;
      const std::optional<Specimen> larger = counted(other, 4 * before);
      if (!larger || larger->positions <= before) continue;
      specimen = *larger;
      break;
    }
    if (specimen.positions == before) break;
  }
  return specimen;
}

/// Of the processor; nothing if the question has no meaning. One that meets a limit takes all the patience.
std::optional<double> seconds_for(const Specimen& specimen, const std::string& question) try {
  const std::clock_t start = std::clock();
  const Position position = specimen.open();
  Analysis analysis(patient_settings());
  static_cast<void>(question == "report" ? report(analysis, position)
                                         : analysis.evaluate(position, question).text());
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
} catch (const LimitError&) {
  return patience_seconds;
} catch (const InputError&) {
  return std::nullopt;
}

/// Returns the number of questions that were answered.
int list_cliffs(const Specimen& small, const Specimen& large) {
  constexpr double noticeable = 0.03;
  constexpr double floor = 0.001;
  Analysis analysis;
  const std::string main = natural_quantity(analysis, large.open());
  const double usual = std::max(seconds_for(large, main).value_or(0), floor);
  const double listing = std::max(seconds_for(large, "positions").value_or(0), usual);
  const double growth = large.positions / small.positions;
  std::vector<std::string> questions{"report"};
  for (const QuantityInfo& quantity : quantities()) questions.push_back(quantity.name);
  int answered = 0;
  std::string exhaustive;
  for (const std::string& question : questions) {
    const std::optional<double> seconds = seconds_for(large, question);
    answered += seconds ? 1 : 0;
    if (!seconds || *seconds < noticeable) continue;
    const double rise = *seconds / std::max(seconds_for(small, question).value_or(0), floor);
    std::string faults;
    if (growth > 1 && rise > 4 * growth)
      faults += fmt::format("; {:.0f} times the time for {:.0f} times the positions", rise, growth);
    if (*seconds > 3 * listing) {
      faults +=
          fmt::format("; {:.0f} times its {}", *seconds / listing, listing > usual ? "positions" : main);
    }
    if (*seconds >= patience_seconds) faults += "; no answer";
    if (!faults.empty()) fmt::print("{:<50} {:<17} {:>5.2f} s{}\n", large.name(), question, *seconds, faults);
    if (faults.empty() && *seconds > 3 * usual) exhaustive += " " + question;
  }
  if (!exhaustive.empty()) {
    fmt::print("{:<50} about as slow as its positions, which take {:.0f} times its {}:{}\n", large.name(),
               listing / usual, main, exhaustive);
  }
  return answered;
}

/// A file may need an option to be read, and a rules file need not have a start.
std::optional<Specimen> specimen_in(const std::string& file) {
  for (const std::string option : {"", ":format=payoffs", ":labels=chance,payoff"}) {
    for (const std::string text : {"", "5", "5,4", "[3,4,1]", "LRL", "path(5)"}) {
      std::optional<Specimen> found = counted({file + option, text}, 1);
      if (found && !has_exact_matches(found->open())) found->text = found->open().text();
      if (found) return found;
    }
  }
  return std::nullopt;
}

std::vector<Specimen> all_specimens() {
  std::vector<Specimen> specimens;
  for (const CatalogueEntry& entry : catalogue())
    specimens.push_back({entry.example_game, entry.example_position});
  std::vector<std::string> files;
  for (const std::string folder : {"/rules", "/graphs", "/strategic"}) {
    for (const auto& file : std::filesystem::directory_iterator(RULES_DIR "/../../examples" + folder))
      files.push_back(file.path().string());
  }
  std::ranges::sort(files);
  for (const std::string& file : files) {
    if (const std::optional<Specimen> found = specimen_in(file)) {
      specimens.push_back(*found);
    } else {
      fmt::print("{:<50} is left out: its positions cannot be counted\n", Specimen{file, ""}.name());
    }
  }
  return specimens;
}

}  // namespace

void cliffs(bool quick) {
  constexpr std::size_t quick_stride = 12;
  const std::vector<Specimen> specimens = all_specimens();
  int answered = 0;
  int games = 0;
  int grown = 0;
  for (std::size_t index = 0; index < specimens.size(); index += quick ? quick_stride : 1) {
    const std::optional<Specimen> example = counted(specimens[index], 100);
    if (!example) {
      fmt::print("{:<50} has too many positions to count\n", specimens[index].name());
      continue;
    }
    const Specimen small = grown_to(*example, quick ? 0 : 1000);
    const Specimen large = grown_to(small, (quick ? 2 : 10) * small.positions);
    answered += list_cliffs(small, large);
    grown += large.positions > small.positions ? 1 : 0;
    ++games;
    static_cast<void>(std::fflush(stdout));
  }
  require(grown > 0 && answered > games, "the search for cliffs");
  fmt::print("{} questions about {} games, {} of them at two sizes\n", answered, games, grown);
}
