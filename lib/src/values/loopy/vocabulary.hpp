#pragma once

#include <optional>
#include <string>
#include <vector>

#include "values/loopy/forms.hpp"
#include "values/short/notation.hpp"

namespace grundy::detail::loopy {

/// Adds loopy games to Conway notation. The id of a short game is the store's; any other is this object's.
class LoopyVocabulary : public Vocabulary {
 public:
  [[nodiscard]] virtual Forms& forms() = 0;

  [[nodiscard]] ValueId id_of(Sided game);
  /// Refuses `pass`, and what refers to a named node that is not closed yet.
  [[nodiscard]] Sided sided(ValueId id) const;
  /// Forgets the named nodes that a faulty expression left open.
  void begin_expression();

  /// `pass`, a constant such as `over`, or the name of an open node.
  [[nodiscard]] Term variable(std::string_view name) override;
  /// Declines a loopy game.
  [[nodiscard]] ValueId value_of(const Term& term) override;
  [[nodiscard]] ValueId operand(const Term& term) override { return Vocabulary::value_of(term); }
  [[nodiscard]] ValueId braces(Store& store, const OptionLists& options) override;
  [[nodiscard]] ValueId sum(Store& store, ValueId g, ValueId h) override { return juxtaposed(store, g, h); }
  [[nodiscard]] ValueId juxtaposed(Store& store, ValueId g, ValueId h) override;
  [[nodiscard]] ValueId negative(Store& store, ValueId game) override;
  [[nodiscard]] ValueId tiny(Store& store, ValueId game, Player favoured) override;
  [[nodiscard]] std::partial_ordering order(Store& store, ValueId g, ValueId h) override;
  [[nodiscard]] ValueId loopy_constant(std::string_view name) override;
  [[nodiscard]] ValueId with_sides(ValueId upper, ValueId lower) override;
  void open_node(std::string_view name) override;
  [[nodiscard]] ValueId close_node(ValueId game) override;

 protected:
  [[nodiscard]] bool names_open_node(std::string_view name) const;
  /// True for `pass` and the constants.
  [[nodiscard]] static bool is_loopy_word(std::string_view name);

 private:
  struct OpenNode {
    std::string name;
    Node vertex;
  };

  /// Adds a vertex whose options are ids.
  [[nodiscard]] Node add_vertex(OptionLists options, std::size_t outermost);
  [[nodiscard]] Sided evaluate(Node vertex);

  // An id that is a draft vertex has no value until the nodes that it refers to are closed.
  std::vector<Sided> values_;
  Draft vertices_;
  std::vector<std::size_t> outermost_;  // for each vertex: the first of `open_` that it refers to
  std::vector<OpenNode> open_;
};

/// True if the text has any of the notation of loopy games.
[[nodiscard]] bool has_loopy_notation(std::string_view text);

/// Reads one game, loopy or not.
[[nodiscard]] Sided parse_value(Forms& forms, std::string_view text);

}  // namespace grundy::detail::loopy
