// What names and comparisons mean in bare Conway notation. The calculator and loopy values override these.
#include "core/text.hpp"
#include "values/short/notation.hpp"

namespace grundy::detail {

Term Vocabulary::variable(std::string_view name) { refuse("'{}' is not Conway notation", shortened(name)); }

Term Vocabulary::call(std::string_view name, std::vector<Term>& /*arguments*/) { return variable(name); }

ValueId Vocabulary::value_of(const Term& term) {
  if (term.list) refuse("a game is needed here, not a list");
  if (!term.game) refuse("a game is needed here, not '{}'", shortened(term.text));
  return *term.game;
}

ValueId Vocabulary::tiny(Store& store, ValueId game, Player favoured) {
  const ValueId result = store.make({{{Store::zero}, {store.make({{{Store::zero}, {store.negate(game)}}})}}});
  return favoured == Player::left ? result : store.negate(result);
}

std::partial_ordering Vocabulary::order(Store& store, ValueId g, ValueId h) {
  if (g == h) return std::partial_ordering::equivalent;
  if (store.at_most(g, h)) return std::partial_ordering::less;
  return store.at_most(h, g) ? std::partial_ordering::greater : std::partial_ordering::unordered;
}

ValueId Vocabulary::loopy_constant(std::string_view name) {
  refuse("a short game is needed here, and {} is loopy", name);
}

ValueId Vocabulary::with_sides(ValueId /*upper*/, ValueId /*lower*/) {
  return loopy_constant("a game with two sides");
}

void Vocabulary::open_node(std::string_view /*name*/) { static_cast<void>(loopy_constant("a named node")); }

}  // namespace grundy::detail
