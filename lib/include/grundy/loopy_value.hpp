#pragma once

#include <compare>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/answer.hpp>
#include <grundy/value.hpp>

namespace grundy {

namespace detail::loopy {
struct Access;
struct Snapshot;
}  // namespace detail::loopy

/// The value of a finite game in which play may go on for ever, and is then a draw. It has two sides: what it
/// would equal if Left won all endless play, and if Right did. Those of a stopper, where the players cannot
/// move in turn for ever, are the same. Immutable, cheap to copy, and safe to share between threads;
/// `ValueLimits` bounds its work too.
class LoopyValue {
 public:
  /// Every short game is a loopy one.
  explicit LoopyValue(const Value& value = {});
  /// The game { `left` | `right` }.
  LoopyValue(const std::vector<LoopyValue>& left, const std::vector<LoopyValue>& right);

  /// Reads Conway notation with cycles, such as `2over`, `{0|pass}`, `a{1||a|0}` or `1 & 0`.
  [[nodiscard]] static LoopyValue parse(std::string_view text);
  /// In the notation that `parse` reads. A text longer than `most` ends in "...".
  [[nodiscard]] std::string text(std::size_t most = SIZE_MAX) const;
  /// For maths mode; needs no package.
  [[nodiscard]] std::string latex() const;

  /// Nothing unless it equals a short game.
  [[nodiscard]] std::optional<Value> as_short() const;
  /// Whether it equals a stopper.
  [[nodiscard]] bool is_stopper() const;
  /// Whether each side does. If not, `text` is merely simplified, and equal values may have different ones.
  [[nodiscard]] bool is_stopper_sided() const;
  /// Each is a stopper in canonical form. They throw `InputError` if no stopper equals that side.
  [[nodiscard]] LoopyValue onside() const;
  [[nodiscard]] LoopyValue offside() const;

  /// How it turns out for `starter`; the two verdicts tell the nine outcome classes apart.
  [[nodiscard]] Verdict verdict(Player starter) const;
  /// A draw if it is one for either starter.
  [[nodiscard]] Outcome outcome() const;

  // These four throw `InputError` unless it is a stopper.

  /// In the order in which they are printed.
  [[nodiscard]] std::vector<LoopyValue> options(Player player) const;
  /// The number, on, off, or number plus over or under that best play reaches if `player` starts.
  [[nodiscard]] LoopyValue stop(Player player) const;
  /// How loopy it is: the upsum of the game and its negative.
  [[nodiscard]] LoopyValue degree() const;
  /// Also throws unless the degree d has d + d = d.
  [[nodiscard]] LoopyValue variety() const;

  /// The onside and the offside of the sum.
  friend LoopyValue upsum(const LoopyValue& a, const LoopyValue& b) { return (a + b).onside(); }
  friend LoopyValue downsum(const LoopyValue& a, const LoopyValue& b) { return (a + b).offside(); }
  /// `base` : `branch`, where the base is a stopper, taken in canonical form.
  friend LoopyValue ordinal_sum(const LoopyValue& base, const LoopyValue& branch);
  /// The arithmetic and the order of games. A game minus itself need not be zero.
  friend LoopyValue operator-(const LoopyValue& game);
  friend LoopyValue operator+(const LoopyValue& a, const LoopyValue& b);
  friend LoopyValue operator-(const LoopyValue& a, const LoopyValue& b) { return a + -b; }
  friend std::partial_ordering operator<=>(const LoopyValue& a, const LoopyValue& b);
  friend bool operator==(const LoopyValue& a, const LoopyValue& b) { return std::is_eq(a <=> b); }
  friend std::ostream& operator<<(std::ostream& out, const LoopyValue& value);

 private:
  friend struct detail::loopy::Access;
  std::shared_ptr<const detail::loopy::Snapshot> graph_;
};

}  // namespace grundy
