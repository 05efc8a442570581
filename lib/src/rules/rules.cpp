#include <grundy/detail/rules.hpp>

#include "core/text.hpp"
#include "strategic/strategic_game.hpp"

namespace grundy::detail {

void Rules::expand_parts(Key key, Player player, Turn& turn, Parts& parts) {
  expand(key, player, turn);
  parts.clear();
  for (const Key option : turn.targets()) {
    split(option, parts, turn.budget());
    if (traits_.splits) parts.end_option();
  }
}

std::unique_ptr<StrategicGame> Rules::strategic_game(Key /*key*/, const StrategicContext& /*context*/) {
  refuse("{} is not a strategic game", name_);
}

void Rules::check(Key key, Turn& turn) {
  try {
    turn.close();
    const auto require = [&](bool Features::* feature, std::string_view name) {
      if (turn.used().*feature && !(traits_.features.*feature)) {
        refuse("the rules use the feature '{}' without declaring it", name);
      }
    };
    require(&Features::chance, "chance");
    require(&Features::scores, "scores");
    require(&Features::endings, "endings");
    require(&Features::extra_turns, "extra_turns");
  } catch (const InputError& error) {
    refuse("{}: {} (in position {})", name_, error.what(), shortened(print(key)));
  }
}

}  // namespace grundy::detail
