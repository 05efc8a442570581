#include "strategic/table_game.hpp"

#include "core/text.hpp"
#include "strategic/payoff_text.hpp"
#include "strategic/strategies.hpp"

namespace grundy::detail {
namespace {

class GivenTableGame : public TableGame {
 public:
  GivenTableGame(std::shared_ptr<const NormalForm> form, const StrategicContext& context)
      : TableGame(context), form_(std::move(form)) {}

  [[nodiscard]] const NormalForm& normal_form() override { return *form_; }

 private:
  std::shared_ptr<const NormalForm> form_;
};

class GivenTableRules : public OnePositionRules {
 public:
  GivenTableRules(std::string name, NormalForm form)
      : OnePositionRules(std::move(name),
                         {.simultaneous = true,
                          .many_players = form.player_count() > 2,
                          .own_payoffs = form.player_count() != 2 || form.constant_sum() != Rational()}),
        form_(std::make_shared<NormalForm>(std::move(form))) {}

  [[nodiscard]] std::unique_ptr<StrategicGame> strategic_game(Key /*key*/,
                                                              const StrategicContext& context) override {
    return table_game(form_, context);
  }

 private:
  std::shared_ptr<const NormalForm> form_;
};

}  // namespace

void refuse_roll(const Settings& settings) {
  if (!settings.roll.empty()) refuse("`roll` is for games with dice, and this one has none");
}

TableGame::TableGame(const StrategicContext& context) : StrategicGame(context) { refuse_roll(settings()); }

Datum TableGame::score() {
  if (settings().follow.empty() || normal_form().constant_sum() != Rational()) return StrategicGame::score();
  return meet(settings().follow, best_reply_name).front();
}

Datum TableGame::payoffs() {
  if (settings().follow.empty()) return StrategicGame::payoffs();
  return payoff_lines({meet(settings().follow, best_reply_name)});
}

void TableGame::describe(PositionReport& report) {
  if (settings().follow.empty()) return StrategicGame::describe(report);
  const NormalForm& game = normal_form();
  const std::vector<Mix> mixes = named_mixes(game, settings().follow, best_reply_name, budget());
  const Payoffs result = game.expected(mixes);
  const std::vector<NormalForm::Side>& sides = game.sides();
  report.players = {sides[0].name, sides[1].name};
  report.summary =
      fmt::format("If {} plays {}, a best reply of {} is {}.", sides[0].name,
                  shortened(mix_words(sides[0], mixes[0])), sides[1].name, mix_words(sides[1], mixes[1]));
  if (game.constant_sum() == Rational()) {
    report.findings.push_back({"score", result[0]});
    report.findings.push_back({"loss", *StrategicGame::score().number() - result[0]});
  }
  report.findings.push_back({"payoffs", payoff_lines({result})});
}

std::unique_ptr<StrategicGame> table_game(std::shared_ptr<const NormalForm> form,
                                          const StrategicContext& context) {
  return std::make_unique<GivenTableGame>(std::move(form), context);
}

Key OnePositionRules::parse(std::string_view text) {
  if (!trimmed(text).empty()) refuse("{} takes no position, but was given '{}'", name(), shortened(text));
  return {};
}

std::string SpelledRules::print(Key key) {
  Fields codes;
  packer().unpack(key, codes);
  return {codes.begin(), codes.end()};
}

std::shared_ptr<Rules> table_rules(std::string name, NormalForm form) {
  return std::make_shared<GivenTableRules>(std::move(name), std::move(form));
}

}  // namespace grundy::detail
