#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"
#include "values/short/theory.hpp"

namespace grundy::detail::search {

/// One term of a sum: a part of a position, or a canonical form. Its lowest bit negates it.
using Term = std::uint32_t;
using Sum = std::vector<Term>;

/// The terms that a search of sums has met, and what is known of each.
class Terms {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Of the term that is not negated.
  struct Facts {
    Rules* rules = nullptr;  ///< null for a canonical form
    Key key = 0;
    std::array<std::uint32_t, 2> options{none, none};  ///< where each player's are listed
    std::array<std::int32_t, 2> moves{-1, -1};         ///< how many; of a form, a measure of its stops
    ValueId value = none;
    ValueId weight = none;     ///< the atomic weight, if it is all-small
    std::uint32_t height = 0;  ///< with a weight: at least the longest play
    std::uint32_t size = 0;    ///< of a canonical form, as a tree
    Term blocker = none;       ///< where its study was broken off
    bool is_studied = false;   ///< no value or weight will be added
    bool is_own_negative = false;
  };

  explicit Terms(Theory& theory) : theory_(theory), store_(theory.store), turn_(store_.budget()) {}

  [[nodiscard]] Facts& operator[](Term term) { return facts_[term >> 1U]; }
  [[nodiscard]] std::size_t size() const { return facts_.size(); }
  [[nodiscard]] Term negative(Term term) { return (*this)[term].is_own_negative ? term : term ^ 1U; }
  [[nodiscard]] ValueId value(Term term) { return signed_as(term, (*this)[term].value); }
  [[nodiscard]] ValueId weight(Term term) { return signed_as(term, (*this)[term].weight); }

  /// Appends the parts of a position.
  void add_parts(Rules& rules, Key key, Sum& sum);
  [[nodiscard]] Term of_value(ValueId value);
  /// The size of a canonical form as a tree, in which a number with ups and a nimber is a leaf.
  [[nodiscard]] std::uint32_t size_of(ValueId value) { return (*this)[of_value(value)].size; }

  [[nodiscard]] bool has_listed_options(Term term) {
    return (*this)[term].options[0] != none && (*this)[term].options[1] != none;
  }
  /// Calls `visit(sum)` with each option of Left, until it gives true; then this gives true too.
  bool any_option(Term term, const auto& visit) {
    Sum option;
    std::size_t at = options_of(term);
    for (std::uint32_t count = lists_[at++]; count > 0; --count) {
      option.resize(lists_[at++]);
      for (Term& part : option) part = (term & 1U) != 0 ? negative(lists_[at++]) : lists_[at++];
      if (visit(option)) return true;
    }
    return false;
  }
  /// How many moves Left has.
  [[nodiscard]] std::int32_t moves(Term term);

  /// Puts in canonical forms for parts, cancels negatives, adds forms whose sum is simpler, and sorts.
  void simplify(Sum& sum);

 private:
  [[nodiscard]] ValueId signed_as(Term term, ValueId value) {
    return value == none || (term & 1U) == 0 ? value : store_.negate(value);
  }
  /// A game with cycles and its negative need not add up to 0.
  [[nodiscard]] bool is_short(Term term) {
    return (*this)[term].rules == nullptr || (*this)[term].rules->traits().short_game;
  }
  [[nodiscard]] Term add(const Facts& facts);
  [[nodiscard]] Term of_part(Rules& rules, std::size_t index);
  [[nodiscard]] std::size_t options_of(Term term);
  [[nodiscard]] std::optional<Term> merged(Term a, Term b);

  Theory& theory_;
  Store& store_;
  Turn turn_;
  Parts parts_;
  std::deque<Facts> facts_;
  std::map<const Rules*, Memo> part_terms_;  // each plus one
  std::vector<Term> value_terms_;
  Memo mergers_;                 // of two forms: 1 if they stay apart, or their sum's term plus two
  Buffer<std::uint32_t> lists_;  // a count of options, and for each a count of terms and the terms
};

}  // namespace grundy::detail::search
