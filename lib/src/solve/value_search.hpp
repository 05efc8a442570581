#pragma once

#include <memory>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "values/short/store.hpp"

namespace grundy::detail {

/// Canonical forms by memoised search over independent parts. The work has two halves that can run side by
/// side: one walks the positions and writes a recipe for each, the other does the arithmetic of the recipes.
class ValueSearch {
 public:
  /// Without `shortcuts`, positions are neither split nor merged with symmetric ones.
  ValueSearch(Rules& rules, Store& store, bool shortcuts);
  ~ValueSearch();

  /// Declines, naming a cycle, if play can go on for ever.
  [[nodiscard]] ValueId value(Key key);

 private:
  class Walker;
  using Recipes = std::vector<std::uint32_t>;

  [[nodiscard]] ValueId value_part(Key key);
  void finish_in_pipeline();
  void follow_recipes();

  Rules* rules_;
  Store* store_;
  bool shortcuts_;
  std::unique_ptr<Walker> walker_;
  Recipes recipes_;
  std::size_t followed_ = 0;  // words of `recipes_`
  Buffer<ValueId> values_;    // of each position, in the order of the recipes
  OptionLists lists_;
};

}  // namespace grundy::detail
