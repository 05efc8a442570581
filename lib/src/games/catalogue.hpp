#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/detail/rules.hpp>

// The built-in games, in the order that people see them. Each is a function in the game's own file.
// clang-format off
#define GRUNDY_CATALOGUE(game) \
  game(nim_game)               \
  game(subtraction_game)       \
  game(octal_game)             \
  game(kayles_game)            \
  game(dawson_game)            \
  game(grundys_game)           \
  game(lasker_game)            \
  game(coins_game)             \
  game(wythoff_game)           \
  game(chomp_game)             \
  game(seed_walk_game)         \
  game(tic_tac_toe_game)       \
  game(notakto_game)           \
  game(domineering_game)       \
  game(cram_game)              \
  game(toads_and_frogs_game)   \
  game(backsliding_toads_game) \
  game(fox_and_geese_game)     \
  game(hackenbush_game)        \
  game(clobber_game)           \
  game(col_game)               \
  game(snort_game)             \
  game(amazons_game)           \
  game(cutcake_game)           \
  game(maundy_cake_game)       \
  game(nogo_game)              \
  game(konane_game)            \
  game(toppling_dominoes_game) \
  game(shove_game)             \
  game(push_game)              \
  game(elephants_game)         \
  game(dots_and_boxes_game)    \
  game(value_game)             \
  game(bearoff_game)           \
  game(bacterial_game)         \
  game(race_game)              \
  game(pig_game)               \
  game(gambler_game)           \
  game(snakes_and_ladders_game) \
  game(oware_game)             \
  game(awale_game)             \
  game(kalah_game)             \
  game(matrix_game)            \
  game(blotto_game)            \
  game(offers_game)            \
  game(prisoners_game)         \
  game(kuhn_game)              \
  game(von_neumann_game)       \
  game(leduc_game)             \
  game(liars_dice_game)        \
  game(goofspiel_game)
// clang-format on

namespace grundy::detail {

struct Builtin;
#define GRUNDY_DECLARE(make) Builtin make();
GRUNDY_CATALOGUE(GRUNDY_DECLARE)
#undef GRUNDY_DECLARE

[[nodiscard]] std::vector<std::string> builtin_names();
/// Opens a catalogue name with its options, such as `bearoff:dice=1`.
[[nodiscard]] std::shared_ptr<Family> open_builtin(std::string_view name);

}  // namespace grundy::detail
