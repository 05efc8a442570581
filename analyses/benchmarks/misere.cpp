// Misère quotients.
#include <fmt/core.h>

#include <grundy/grundy.hpp>

#include "baselines.hpp"
#include "results.hpp"

void misere(bool quick) {
  using namespace grundy;
  const int side = quick ? 6 : 11;
  const Run unit = measure([&] { return baseline::chomp(side, side); });
  const auto quotient = [&](const std::string& game, std::optional<std::uint64_t> last_heap,
                            std::size_t order) {
    const Run run = measure([&] { return std::to_string(find_quotient(Game(game), last_heap).order()); });
    require(run.answer == std::to_string(order), "the published order of the quotient of " + game);
    show(fmt::format("quotient {}{}", game, last_heap ? fmt::format(" to heap {}", *last_heap) : ""), run,
         unit, fmt::format("plain chomp {0}x{0}", side));
  };
  quotient("kayles", std::nullopt, 40);
  if (!quick) quotient("octal:0.07", 30, 360);
}
