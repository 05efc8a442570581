// The working behind a temperature and an atomic weight.
#include <grundy/value.hpp>

#include "core/text.hpp"
#include "values/short/operators.hpp"
#include "values/short/steps.hpp"

namespace grundy::detail {
namespace {

/// The corners of a wall, with `tax` times the temperature added.
std::string corners_text(const std::vector<Thermograph::Corner>& wall, int tax) {
  std::vector<std::string> corners;
  corners.reserve(wall.size());
  for (const auto& [temperature, value] : wall)
    corners.push_back(fmt::format("{} at t = {}", (value + tax * temperature).text(), temperature.text()));
  return joined(corners, ", ");
}

std::string explain_integer_weight(Theory& theory, ValueId game) {
  Store& store = theory.store;
  const ValueId star = store.nimber(store.remote_star(game));
  const std::string opening =
      fmt::format("  That is an integer, so compare G with the remote star {}: ", brief(theory, star));
  if (store.at_most(star, game))
    return opening +
           "G is greater. Take the greatest integer that is less than, or confused with, each Right option "
           "of that game.\n";
  if (store.at_most(game, star))
    return opening +
           "G is less. Take the least integer that is greater than, or confused with, each Left option of "
           "that game.\n";
  return opening + "G is confused with it, which means a weight of 0.\n";
}

}  // namespace

std::string explain_walls(Theory& theory, ValueId game) {
  Store& store = theory.store;
  const std::string name = brief(theory, game);
  if (store.is_number(game))
    return fmt::format(
        "{} is a number, and so its own mean. With the denominator d, a number has temperature -1/d.\n",
        name);
  if (store.as_simple(game) != nullptr)
    return fmt::format(
        "{} is a number plus an infinitesimal, so its walls meet at once: its temperature is 0.\n", name);
  std::string text = fmt::format("The thermograph of G = {}, where each move is taxed by t:\n", name);
  const Thermograph whole = theory.thermograph(game);
  for (const Player player : both_players) {
    const bool is_left = player == Player::left;
    for (const ValueId option : theory.in_print_order(store.options(game, player))) {
      const Thermograph graph = theory.thermograph(option);
      const std::vector<Thermograph::Corner>& wall = is_left ? graph.right_wall : graph.left_wall;
      text += fmt::format(
          "  {}'s option {} has the {} wall {}, then a mast.\n    {} t: {}, then {} by 1 a degree.\n",
          name_of(player), brief(theory, option), is_left ? "right" : "left", corners_text(wall, 0),
          is_left ? "Less" : "Plus", corners_text(wall, -sign_of(player)), is_left ? "falling" : "rising");
    }
    text += fmt::format("  G's {} wall is the {} of these: {}.\n", is_left ? "left" : "right",
                        is_left ? "greatest" : "least",
                        corners_text(is_left ? whole.left_wall : whole.right_wall, 0));
  }
  return text + fmt::format("  The walls meet at the temperature {}, and the mast stands at the mean {}.\n",
                            theory.temperature(game).text(), theory.mean(game).text());
}

std::string explain_weighing(Theory& theory, ValueId game) {
  Store& store = theory.store;
  const std::string weight = brief(theory, theory.atomic_weight(game));
  if (store.as_simple(game) != nullptr)
    return fmt::format("Each up weighs 1 and a nimber weighs 0, so {} has the atomic weight {}.\n",
                       brief(theory, game), weight);
  if (!is_all_small(store, game)) {
    return fmt::format(
        "G = {0} is not all-small, so the calculus does not apply. But G less {1} times up lies between down "
        "and up,\neach with a remote star, so the atomic weight is {1}.\n",
        brief(theory, game), weight);
  }
  std::string text = fmt::format("The atomic weight of G = {}:\n", brief(theory, game));
  OptionLists adjusted;
  std::array<std::vector<std::string>, 2> texts;
  for (const Player player : both_players) {
    for (const ValueId option : theory.in_print_order(store.options(game, player))) {
      const ValueId own = theory.calculated_weight(option);
      adjusted[side_of(player)].push_back(store.add(own, store.number(-2 * sign_of(player))));
      texts[side_of(player)].push_back(brief(theory, adjusted[side_of(player)].back()));
      text += fmt::format("  {}'s option {} counts {}; {} 2 that is {}.\n", name_of(player),
                          brief(theory, option), brief(theory, own), player == Player::left ? "less" : "plus",
                          texts[side_of(player)].back());
    }
  }
  const ValueId plain = store.make(adjusted);
  text += fmt::format("  These make {{{}|{}}} = {}.\n", joined(texts[0], ","), joined(texts[1], ","),
                      brief(theory, plain));
  if (store.is_number(plain) && store.stop(plain, Player::left).is_integer())
    text += explain_integer_weight(theory, game);
  return text + fmt::format("  The atomic weight is {}.\n", weight);
}

}  // namespace grundy::detail
