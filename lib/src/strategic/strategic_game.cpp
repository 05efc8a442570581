#include "strategic/strategic_game.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "draw/scene.hpp"
#include "play/conversation.hpp"

namespace grundy::detail {
namespace {

[[noreturn]] void decline_for_this_game(std::string_view what) { decline("this game has no {}", what); }

}  // namespace

Datum StrategicGame::score() { decline_for_this_game("score"); }
Datum StrategicGame::mix() { decline_for_this_game("optimal mix"); }
Datum StrategicGame::equilibria() { decline_for_this_game("list of equilibria"); }
Datum StrategicGame::payoffs() { decline_for_this_game("list of payoffs"); }
Datum StrategicGame::undominated() { decline_for_this_game("list of strategies"); }
Datum StrategicGame::safety() { decline_for_this_game("safety levels"); }
Datum StrategicGame::correlated() { decline_for_this_game("correlated equilibrium"); }
Datum StrategicGame::bargain() { decline_for_this_game("bargain"); }
Datum StrategicGame::side_payments() { decline_for_this_game("bargain"); }
void StrategicGame::describe(PositionReport& /*report*/) { decline_for_this_game("report"); }
std::string StrategicGame::explain() { decline_for_this_game("working to show"); }
std::optional<std::string> StrategicGame::written_as(std::string_view /*format*/,
                                                     const DrawOptions& /*options*/) {
  return std::nullopt;
}
Scene StrategicGame::figure(const DrawOptions& /*options*/) { decline_for_this_game("figure"); }
std::unique_ptr<Conversation> StrategicGame::play(const PlayOptions& /*options*/) {
  decline_for_this_game("opponent to play against");
}
Payoffs StrategicGame::meet(std::string_view /*first*/, std::string_view /*second*/) {
  decline_for_this_game("strategies to match");
}

void StrategicRules::generate(Key /*key*/, Player /*player*/, Turn& /*turn*/) {
  refuse("{} is a strategic game, which has no graph of positions", name());
}

Datum number_list(std::span<const Rational> numbers) {
  return Datum::List{{numbers.begin(), numbers.end()}, ","};
}

Datum line_list(std::vector<Datum> items) { return Datum::List{std::move(items), "\n"}; }

Datum player_list(std::vector<Datum> items) { return Datum::List{std::move(items), " | "}; }

Datum payoff_lines(std::vector<Payoffs> results) {
  std::ranges::sort(results);
  results.erase(std::ranges::unique(results).begin(), results.end());
  std::vector<Datum> lines;
  lines.reserve(results.size());
  for (const Payoffs& result : results) lines.push_back(number_list(result));
  return line_list(std::move(lines));
}

}  // namespace grundy::detail
