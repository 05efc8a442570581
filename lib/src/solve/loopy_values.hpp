#pragma once

#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"
#include "values/loopy/forms.hpp"

namespace grundy::detail {

/// The values of a finite game with cycles. It lists the positions in reach that have no value yet, and those
/// are solved by strongly connected components, with finished values put in.
class LoopyValues {
 public:
  /// Without `shortcuts`, positions are neither split nor merged with symmetric ones.
  LoopyValues(Rules& rules, loopy::Forms& forms, bool shortcuts)
      : rules_(rules), forms_(forms), shortcuts_(shortcuts) {}

  [[nodiscard]] bool knows(Key key) const;
  [[nodiscard]] loopy::Sided value(Key key);

 private:
  [[nodiscard]] loopy::Sided value_of_part(Key key);
  [[nodiscard]] std::uint32_t number_of(Key key);
  void forget_unfinished();

  Rules& rules_;
  loopy::Forms& forms_;
  bool shortcuts_;
  Memo numbers_;  // of each position, plus one
  std::vector<loopy::Sided> values_;
  std::vector<Key> unfinished_;  // numbered on from the last value
};

}  // namespace grundy::detail
