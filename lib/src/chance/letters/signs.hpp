#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "numbers/formulas/algebra.hpp"
#include "numbers/formulas/roots.hpp"

// The signs of formulas, where the letters are chances.
namespace grundy::detail {

using LetterValues = std::map<std::string, Rational>;

/// The values that the letters of a game can take. With one letter, that is the line from 0 to 1. With
/// several, it is the points at which all the chances are positive.
class LetterSpace {
 public:
  /// `chances` matter only if there are several letters. Refuses them if it finds no such point.
  LetterSpace(std::vector<std::string> letters, std::vector<RationalFunction> chances, Budget& budget);

  [[nodiscard]] const std::vector<std::string>& letters() const { return letters_; }
  [[nodiscard]] bool is_line() const { return letters_.size() == 1; }
  /// Of a polynomial, on a line.
  [[nodiscard]] const SignChart& chart(const RationalFunction& polynomial);

  // The rest are for several letters.

  /// Seeded points of the space; there is at least one.
  [[nodiscard]] const std::vector<LetterValues>& samples() const { return samples_; }
  /// True if it can be proved never to change its sign; if `strictly`, also never to be 0.
  [[nodiscard]] bool keeps_sign(const RationalFunction& formula, bool strictly) const;

 private:
  void find_simplices();
  void find_samples();
  [[nodiscard]] bool has_no_zero(const RationalFunction& polynomial) const;

  std::vector<std::string> letters_;
  std::vector<RationalFunction> chances_;
  Budget& budget_;
  std::unordered_map<RationalFunction, SignChart, FormulaHash> charts_;
  std::vector<std::vector<std::string>> simplices_;  // sets of letters that add up to less than 1
  bool fills_simplices_ = true;
  std::vector<LetterValues> samples_;
};

/// A part of that space, in which all that has been asked of it has one answer. On a line, it is an interval
/// whose start is fixed and whose end draws in. Otherwise it is the whole, and `prove` must bear that out.
class Stretch {
 public:
  /// What a sign is asked for.
  enum class Purpose : std::uint8_t {
    choice,      ///< a point at which it is 0 does no harm
    tie,         ///< every zero is an exception
    possibility  ///< the same, but several letters keep every chance positive anyway
  };

  Stretch(LetterSpace& space, Root from) : space_(&space), from_(std::move(from)), to_(1) {}

  [[nodiscard]] int sign(const RationalFunction& formula, Purpose purpose = Purpose::choice);
  void end_by(const Root& end, bool is_exception);
  /// Declines if the signs do not hold throughout; `position` is where they were asked.
  void prove(const std::string& position);

  [[nodiscard]] LetterSpace& space() const { return *space_; }
  [[nodiscard]] const Root& from() const { return from_; }
  [[nodiscard]] const Root& to() const { return to_; }
  [[nodiscard]] bool is_last() const { return to_.lower() == 1; }
  /// Whether the answers may fail at `to` itself.
  [[nodiscard]] bool ends_in_exception() const { return ends_in_exception_; }
  [[nodiscard]] bool needs_proof() const { return !assumed_.empty(); }
  /// Values of the letters inside it.
  [[nodiscard]] LetterValues sample() const;

 private:
  [[nodiscard]] int sign_on_line(const RationalFunction& polynomial, Purpose purpose);

  LetterSpace* space_;
  Root from_;
  Root to_;
  bool ends_in_exception_ = false;
  std::vector<std::pair<RationalFunction, Purpose>> assumed_;
};

}  // namespace grundy::detail
