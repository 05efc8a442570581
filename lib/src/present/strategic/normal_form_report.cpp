// What a report says about a game in normal form.
#include <algorithm>

#include "core/text.hpp"
#include "present/strategic/models.hpp"
#include "strategic/bargaining.hpp"
#include "strategic/correlated.hpp"
#include "strategic/maximin.hpp"
#include "strategic/payoff_text.hpp"
#include "strategic/strategies.hpp"

namespace grundy::detail {
namespace {

PositionReport::Section optimal_mixes(std::string title, const NormalForm& game,
                                      const std::vector<Maximin>& best) {
  PositionReport::Section section{"optimal_mixes", std::move(title), {"player", "strategy", "chance"}};
  for (const std::size_t player : {0U, 1U}) {
    const NormalForm::Side& side = game.sides()[player];
    for (std::size_t strategy = 0; strategy < side.strategies.size(); ++strategy) {
      if (best[player].mix[strategy] != 0)
        section.rows.push_back(
            {Datum::Text{side.name}, Datum::Text{side.strategies[strategy]}, best[player].mix[strategy]});
    }
  }
  return section;
}

void describe_shuffled(const NormalForm& game, Budget& budget, PositionReport& report) {
  const std::vector<Maximin> best{maximin(game.matrix_of(0), budget), maximin(game.matrix_of(1), budget)};
  report.players = {game.sides()[0].name, game.sides()[1].name};
  report.summary = "The score is fields won minus fields lost, for the first army.";
  report.findings.push_back({"score", best[0].value});
  report.sections.push_back(
      optimal_mixes("Optimal mixes, with the detachments sent in random order", game, best));
}

void describe_best_reply(const NormalForm& game, Budget& budget, PositionReport& report) {
  const std::vector<Mix> mixes = named_mixes(game, report.settings.follow, best_reply_name, budget);
  const Payoffs result = game.expected(mixes);
  const std::vector<NormalForm::Side>& sides = game.sides();
  report.players = {sides[0].name, sides[1].name};
  report.summary = fmt::format("If {} plays {}, a best reply of {} is {}.", sides[0].name,
                               shortened(named_mix(sides[0], mixes[0]).text()), sides[1].name,
                               named_mix(sides[1], mixes[1]).text());
  if (game.constant_sum() == Rational()) {
    report.findings.push_back({"score", result[0]});
    report.findings.push_back({"loss", maximin_value(game.matrix_of(0), budget) - result[0]});
  }
  report.findings.push_back({"payoffs", payoff_lines({result})});
}

class NormalFormReport {
 public:
  NormalFormReport(const NormalForm& game, Budget& budget, PositionReport& report)
      : game_(game), budget_(budget), report_(report) {}

  void fill() {
    for (const NormalForm::Side& side : game_.sides()) report_.players.push_back(side.name);
    if (!game_.title.empty()) report_.summary = game_.title + "\n";
    const bool competitive = game_.player_count() == 2 && game_.constant_sum();
    if (competitive) {
      add_optimal_mixes();
      if_cheap("equilibria", [&] { add_equilibria(extreme_equilibria(game_, budget_)); });
    } else {
      add_verdict_by_equilibria();
    }
    if_cheap("undominated",
             [&] { add("undominated", kept_strategies(undominated_strategies(game_, budget_))); });
    if (!competitive && game_.player_count() > 1) {
      if_cheap("safety", [&] { add("safety", number_list(safety_levels(game_, budget_))); });
      if_cheap("correlated", [&] { add_correlated(); });
    }
    if ((!competitive && game_.player_count() > 1) || !report_.settings.threat.empty())
      if_cheap("bargain", [&] { add_bargains(); });
  }

 private:
  using Section = PositionReport::Section;
  using Text = Datum::Text;

  void add(std::string quantity, Datum value) {
    report_.findings.push_back({std::move(quantity), std::move(value)});
  }

  template <class Work>
  void if_cheap(std::string_view quantity, const Work& work) {
    try {
      if (!budget_.completes(work_for_an_extra, work)) report_.skipped.emplace_back(quantity);
    } catch (const Inapplicable& error) {
      report_.notes.emplace_back(error.what());
    }
  }

  void add_optimal_mixes() {
    const std::vector<Maximin> best{maximin(game_.matrix_of(0), budget_),
                                    maximin(game_.matrix_of(1), budget_)};
    const bool zero_sum = best[0].value + best[1].value == 0;
    if (zero_sum) add("score", best[0].value);
    add("mix", number_list(best[0].mix));
    add("payoffs", payoff_lines({{best[0].value, best[1].value}}));
    const auto is_pure = [](const Maximin& side) { return std::ranges::max(side.mix) == 1; };
    report_.summary +=
        fmt::format("{}. {}",
                    zero_sum ? fmt::format("What {} wins, {} loses", report_.players[0], report_.players[1])
                             : "The payoffs always have the same sum",
                    std::ranges::all_of(best, is_pure) ? "The game has a saddle point."
                                                       : "These mixes secure the game's value.");
    report_.sections.push_back(optimal_mixes("Optimal mixes", game_, best));
  }

  void add_verdict_by_equilibria() {
    const bool for_two = game_.player_count() == 2;
    const std::vector<Equilibrium> found =
        for_two ? extreme_equilibria(game_, budget_) : pure_equilibria(game_, budget_);
    report_.summary +=
        fmt::format("The game has {} {} {}", found.empty() ? "no" : with_commas(found.size()),
                    for_two ? "extreme" : "pure", found.size() > 1 ? "equilibria" : "equilibrium");
    if (for_two) {
      const std::size_t components = std::ranges::max(components_of(found)) + 1;
      report_.summary += components < found.size() ? fmt::format(", in {}, and so infinitely many in all",
                                                                 counted(components, "component"))
                                                   : ", and no other";
    }
    report_.summary += game_.player_count() > 2 ? ". Mixed ones can be irrational, and are not sought." : ".";
    if (found.empty()) return;
    add(game_.player_count() <= 2 ? "payoffs" : "pure_payoffs", payoff_lines_of(found));
    add_equilibria(found);
  }

  void add_equilibria(const std::vector<Equilibrium>& found) {
    if (game_.player_count() <= 2) add("equilibrium_count", Rational(found.size()));
    add(game_.player_count() <= 2 ? "equilibria" : "pure_equilibria", equilibrium_lines(found));
    Section section{"equilibrium_details", "Equilibria", {"strategies", "payoffs"}};
    std::vector<std::size_t> components;
    if (game_.player_count() == 2) {
      components = components_of(found);
      section.columns.emplace_back("component");
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
      std::vector<Datum> strategies;
      strategies.reserve(game_.player_count());
      for (std::size_t player = 0; player < game_.player_count(); ++player)
        strategies.push_back(named_mix(game_.sides()[player], found[index].mixes[player]));
      section.rows.push_back({player_list(std::move(strategies)), number_list(found[index].payoffs)});
      if (!components.empty()) section.rows.back().emplace_back(Text{std::to_string(components[index] + 1)});
    }
    if (found.size() > 1 || report_.sections.empty()) report_.sections.push_back(std::move(section));
  }

  void add_correlated() {
    const CorrelatedEquilibrium best = best_correlated(game_, budget_);
    add("correlated", number_list(best.payoffs));
    Section section{"correlated_advice",
                    "The advice in a correlated equilibrium of greatest total",
                    {"strategies", "chance"}};
    for (std::size_t profile = 0; profile < game_.profile_count(); ++profile) {
      if (best.chances[profile] != 0)
        section.rows.push_back({Text{profile_words(game_, profile)}, best.chances[profile]});
    }
    report_.sections.push_back(std::move(section));
  }

  void add_bargains() {
    const Payoffs threat = threat_point(game_, report_.settings.threat, budget_);
    if (!report_.settings.threat.empty()) add("threat", number_list(threat));
    const bool for_two = game_.player_count() == 2;
    if (for_two) add("bargain", number_list(nash_bargain(game_, threat)));
    add("side_payments", number_list(bargain_with_side_payments(game_, threat)));
    if (!for_two) return;
    Section section{"cooperation", "Cooperation", {"what", "payoffs"}};
    for (const Payoffs& corner : pareto_corners(game_))
      section.rows.push_back({Text{"a corner of the Pareto frontier"}, number_list(corner)});
    section.rows.push_back({Text{"side payments, after the best threats"},
                            number_list(bargain_with_best_threats(game_, budget_))});
    report_.sections.push_back(std::move(section));
  }

  const NormalForm& game_;
  Budget& budget_;
  PositionReport& report_;
};

}  // namespace

std::string profile_words(const NormalForm& game, std::size_t profile) {
  std::vector<std::string> names;
  names.reserve(game.player_count());
  for (std::size_t player = 0; player < game.player_count(); ++player)
    names.push_back(strategy_words(game.sides()[player], game.strategy_in(profile, player)));
  return joined(names, " | ");
}

void describe_table(StrategicGame& game, PositionReport& report) {
  if (!game.settings().follow.empty()) return describe_best_reply(game.normal_form(), game.budget(), report);
  if (const auto shuffled = game.shuffled_form()) return describe_shuffled(*shuffled, game.budget(), report);
  NormalFormReport(game.normal_form(), game.budget(), report).fill();
}

}  // namespace grundy::detail
