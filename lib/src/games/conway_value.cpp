#include "games/conway_value.hpp"

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "rules/value_rule.hpp"
#include "values/short/notation.hpp"
#include "values/short/printer.hpp"

namespace grundy::detail {
namespace {

struct ConwayValue : ValueRule {
  using State = Packed;

  [[nodiscard]] State parse(std::string_view text) const { return Packed{parse_value(values->theory, text)}; }
  [[nodiscard]] std::string print(State game) const { return print_value(values->theory, ValueId(game)); }

  void moves(State game, Player player, Moves<State>& move) const {
    Theory& theory = values->theory;
    // A nimber's options are made one by one, so that a huge one can be cut short.
    if (const Simple* value = theory.store.as_simple(ValueId(game));
        value != nullptr && value->ups == 0 && value->nimber > 0) {
      for (std::uint64_t size = 0; size < value->nimber; ++size)
        move(Packed{theory.store.simple({value->number, 0, size})});
      return;
    }
    for (const ValueId option : theory.in_print_order(theory.store.options(ValueId(game), player)))
      move(Packed{option});
  }
};

}  // namespace

Builtin value_game() {
  return {{.name = "value",
           .summary = "any value in Conway notation, as a game",
           .rules = "Move to one of your options in the canonical form. Who cannot move loses.",
           .notation = "a value, as in 'grundy calc': {2||1|0}",
           .example_position = "{2||1|0}"},
          [](const Options& options) {
            return std::make_shared<Family>(std::make_shared<Adapter<ConwayValue>>(
                options.full_name(), ConwayValue{},
                Traits{.finite = true, .short_game = true, .written_as_value = true}));
          }};
}

Position position_of_value(const Game& game, Store& source, ValueId value) {
  const std::shared_ptr<Rules>& rules = Access::family(game)->usual();
  Store& store = dynamic_cast<const ValueRule&>(*rules->kernel_hint()).values->theory.store;
  return Access::position(rules, store.import(source, value));
}

}  // namespace grundy::detail
