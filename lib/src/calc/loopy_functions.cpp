#include "calc/loopy_functions.hpp"

#include <algorithm>
#include <array>

#include "analysis/loopy.hpp"
#include "core/text.hpp"
#include "values/loopy/arithmetic.hpp"
#include "values/loopy/printer.hpp"

namespace grundy::detail::loopy {
namespace {

using Answer = LoopyFunction::Result;
using Side = LoopyFunction::Side;

Answer truth(bool holds) { return std::string(holds ? "true" : "false"); }

Answer onside_of(Forms& /*forms*/, Sided game, Sided /*same*/) { return Side{game.onside}; }
Answer offside_of(Forms& /*forms*/, Sided game, Sided /*same*/) { return Side{game.offside}; }
Answer upsum_of(Forms& forms, Sided g, Sided h) { return Side{upsum(forms, g.onside, h.onside)}; }
Answer downsum_of(Forms& forms, Sided g, Sided h) { return Side{downsum(forms, g.offside, h.offside)}; }
Answer degree_of(Forms& forms, Sided game, Sided /*same*/) {
  return Side{degree(forms, stopper_of(forms, game, "a degree"))};
}
Answer variety_of(Forms& forms, Sided game, Sided /*same*/) {
  return Side{variety(forms, stopper_of(forms, game, "a variety"))};
}
Answer equals_stopper(Forms& forms, Sided game, Sided /*same*/) { return truth(forms.is_stopper(game)); }
Answer itself(Forms& /*forms*/, Sided game, Sided /*same*/) { return game; }
Answer ordinal_sum_of(Forms& forms, Sided base, Sided branch) { return ordinal_sum(forms, base, branch); }
Answer equals_number(Forms& /*forms*/, Sided /*game*/, Sided /*same*/) { return truth(false); }

Answer outcome_of(Forms& forms, Sided game, Sided /*same*/) {
  return std::string(1, static_cast<char>(outcome(forms, game)));
}

Answer class_of(Forms& forms, Sided game, Sided /*same*/) {
  return std::string(outcome_class(verdict(forms, game, Player::left), verdict(forms, game, Player::right)));
}

template <Player player>
Answer stop_of(Forms& forms, Sided game, Sided /*same*/) {
  return Sided(stop(forms, stopper_of(forms, game, "a stop"), player));
}

template <Player player>
Answer options_of(Forms& forms, Sided game, Sided /*same*/) {
  return options_in_print_order(forms, stopper_of(forms, game, "a list of options"), player);
}

Answer followers_of(Forms& forms, Sided game, Sided /*same*/) {
  const Node stopper = stopper_of(forms, game, "a list of followers");
  return in_print_order(forms, forms.followers({&stopper, 1}, {}, [](Node) { return true; }));
}

Answer order_of(Forms& forms, Sided g, Sided h) {
  const std::partial_ordering order = compare(forms, g, h);
  return std::string(std::is_eq(order) ? "==" : std::is_lt(order) ? "<" : std::is_gt(order) ? ">" : "<>");
}

/// The bounds of a stopper say which numbers are above and below it.
Answer lies_between_all_numbers(Forms& forms, Sided game, Sided /*same*/) {
  if (!forms.is_stopper_sided(game)) decline("this needs a game whose sides are stoppers");
  return truth(!forms.is_below({Store::zero, 1}, forms.bound(game.onside, Player::left)) &&
               !forms.is_below(forms.bound(game.offside, Player::right), {Store::zero, -1}));
}

/// By doubling.
Answer multiple_of(Forms& forms, Sided count, Sided game) {
  const bool is_number = count.as_short() && forms.is_number(count.onside);
  const auto whole = is_number ? forms.store.stop(count.onside, Player::left).to_int64() : std::nullopt;
  if (!whole) refuse("a whole number of copies is needed, not {}", brief(forms, count));
  Sided total;
  Sided doubled = *whole < 0 ? negative(forms, game) : game;
  for (std::int64_t rest = *whole; rest != 0; rest /= 2) {
    if (rest % 2 != 0) total = sum(forms, total, doubled);
    if (rest / 2 != 0) doubled = sum(forms, doubled, doubled);
  }
  return total;
}

constexpr auto function_table = std::to_array<LoopyFunction>({
    {"onside", 1, onside_of},
    {"offside", 1, offside_of},
    {"upsum", 2, upsum_of},
    {"downsum", 2, downsum_of},
    {"degree", 1, degree_of},
    {"variety", 1, variety_of},
    {"is_stopper", 1, equals_stopper},
    {"value", 1, itself, true},
    {"outcome", 1, outcome_of, true},
    {"outcome_class", 1, class_of, true},
    {"left_stop", 1, stop_of<Player::left>, true},
    {"right_stop", 1, stop_of<Player::right>, true},
    {"left_options", 1, options_of<Player::left>, true},
    {"right_options", 1, options_of<Player::right>, true},
    {"followers", 1, followers_of, true},
    {"ordinal_sum", 2, ordinal_sum_of, true},
    {"compare", 2, order_of, true},
    {"times", 2, multiple_of, true},
    {"is_number", 1, equals_number, true},
    {"is_infinitesimal", 1, lies_between_all_numbers, true},
});

}  // namespace
}  // namespace grundy::detail::loopy

namespace grundy::detail {

std::span<const LoopyFunction> loopy_functions() { return loopy::function_table; }

const LoopyFunction* lookup_loopy_function(std::string_view name) {
  const auto* const found = std::ranges::find(loopy::function_table, name, &LoopyFunction::name);
  return found == loopy::function_table.end() ? nullptr : found;
}

}  // namespace grundy::detail
