#pragma once

#include <deque>
#include <span>

#include "values/misere/forms.hpp"

namespace grundy::detail::misere {

/// The genus of each game in a store (Winning Ways, chapter 13).
class Genera {
 public:
  explicit Genera(Forms& forms) : forms_(forms) {}

  [[nodiscard]] Genus genus(Form game);
  /// Tame games are added as in Nim, without making their sum.
  [[nodiscard]] Genus genus_of_sum(std::span<const Form> games);

 private:
  struct Entry {
    Genus genus;
    bool is_always_tame = false;  // and so is every position that it leads to
  };

  [[nodiscard]] Entry entry_of(Form game) const;
  [[nodiscard]] Genus::Kind kind_of(Form game) const;
  [[nodiscard]] bool is_always_tame(Form game) const;
  [[nodiscard]] std::uint64_t digit(Form game, std::size_t index) const;
  [[nodiscard]] std::vector<std::uint64_t> digits_from(const FormList& options) const;
  [[nodiscard]] Genus::Kind classify(Form game) const;
  [[nodiscard]] bool can_be_answered(Form game, Form option, Genus::Kind kind) const;

  Forms& forms_;
  std::deque<Entry> entries_;  // of the stored forms, in order
};

}  // namespace grundy::detail::misere
