#include "study.hpp"

#include <array>

namespace {

using namespace grundy;

struct Published {
  const char* code;
  std::uint64_t period;
  std::uint64_t preperiod;
};

// From Winning Ways, from Gangolli and Plambeck (1989), and from Flammenkamp's tables.
constexpr auto published = std::to_array<Published>({{"0.77", 12, 71},
                                                     {"0.137", 34, 52},
                                                     {"0.07", 34, 53},
                                                     {"0.45", 20, 498},
                                                     {"0.156", 349, 3479},
                                                     {"0.356", 142, 7315},
                                                     {"0.644", 442, 3256},
                                                     {"0.165", 1550, 5181},
                                                     {"0.127", 4, 46578},
                                                     {"0.16", 149459, 105351},
                                                     {"0.56", 144, 326640},
                                                     {"0.376", 4, 2268248},
                                                     {"0.354", 1180, 10061916}});

void study(Study& study) {
  bool all_match = true;
  fmt::print("{:<6} {:>7} {:>10} {:>14}\n", "code", "period", "preperiod", "largest value");
  for (const auto& [code, period, preperiod] : published) {
    if (study.quick() && preperiod > 50'000) continue;
    const PeriodReport found = find_period(Game(std::string("octal:") + code), 25'000'000);
    const PeriodReport::Pattern pattern = found.pattern.value_or(PeriodReport::Pattern{});
    all_match &= found.proved() && pattern.period == period && pattern.preperiod == preperiod;
    fmt::print("{:<6} {:>7} {:>10} {:>14}\n", code, pattern.period, pattern.preperiod, found.largest_value);
  }
  study.claim(all_match, "each period is proved, and is the published one");
  Analysis analysis;
  if (!study.quick()) save_sweep(analysis, Sweep({"octal:0.165", "n", "n=0..9000"}), "figure.svg");
}

}  // namespace

int main(int count, char** words) { return Study::run(count, words, study); }
