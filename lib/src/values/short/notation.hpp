#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/game.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {

/// What an expression comes to: a game, or else text such as `true` or a quoted position.
struct Term {
  std::optional<ValueId> game;
  std::optional<Position> position;  ///< a game that is not valued until that is needed
  std::string text;
  std::optional<ValueList> list;
};

/// What plain Conway notation lacks, and a calculator adds. Failures are thrown without a place.
class Vocabulary {
 public:
  virtual ~Vocabulary() = default;

  /// The length of a name with hyphens or colons that `text` begins with, such as a game's; or 0.
  [[nodiscard]] virtual std::size_t long_name_in(std::string_view /*text*/) { return 0; }
  [[nodiscard]] virtual Term variable(std::string_view name);
  [[nodiscard]] virtual Term call(std::string_view name, std::vector<Term>& arguments);
  [[nodiscard]] virtual ValueId value_of(const Term& term);

  // How games are put together. Ids that these give need not be the store's, if `canonical` maps them back.
  [[nodiscard]] virtual ValueId braces(Store& store, const OptionLists& options) {
    return store.make(OptionLists(options));
  }
  [[nodiscard]] virtual ValueId sum(Store& store, ValueId g, ValueId h) { return store.add(g, h); }
  [[nodiscard]] virtual ValueId negative(Store& store, ValueId game) { return store.negate(game); }
  [[nodiscard]] virtual ValueId canonical(ValueId game) { return game; }
  /// A game as a part of a larger one.
  [[nodiscard]] virtual ValueId operand(const Term& term) { return value_of(term); }
  /// The sum that one name stands for, as in 2^*.
  [[nodiscard]] virtual ValueId juxtaposed(Store& store, ValueId g, ValueId h) { return store.add(g, h); }
  /// Tiny for Left, miny for Right.
  [[nodiscard]] virtual ValueId tiny(Store& store, ValueId game, Player favoured);
  [[nodiscard]] virtual std::partial_ordering order(Store& store, ValueId g, ValueId h);

  // The notation of loopy games, which is refused unless these are overridden.
  [[nodiscard]] virtual ValueId loopy_constant(std::string_view name);
  [[nodiscard]] virtual ValueId with_sides(ValueId upper, ValueId lower);
  /// Between these two calls, the name stands for the game whose braces follow it.
  virtual void open_node(std::string_view name);
  [[nodiscard]] virtual ValueId close_node(ValueId game) { return game; }

  virtual void on_comparison(ValueId /*g*/, ValueId /*h*/) {}
};

/// Evaluates `text` from byte `first` up to `end`. Errors name the column.
[[nodiscard]] Term evaluate_notation(Theory& theory, std::string_view text, std::size_t first,
                                     std::size_t end, Vocabulary& vocabulary);

/// Reads one game, in plain notation or as it is printed.
[[nodiscard]] ValueId parse_value(Theory& theory, std::string_view text, Vocabulary& vocabulary);
[[nodiscard]] ValueId parse_value(Theory& theory, std::string_view text);

/// True for the words that are part of the notation, such as `vv` and `Tiny`.
[[nodiscard]] bool is_notation_word(std::string_view word);

}  // namespace grundy::detail
