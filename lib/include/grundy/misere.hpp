#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/answer.hpp>

namespace grundy {

namespace detail::misere {
class Forms;
}

/// Conway's summary of how an impartial game behaves in misère play, in the company of nim-heaps.
struct Genus {
  /// As in Winning Ways. A nim-heap is tame too.
  enum class Kind : std::uint8_t { nim_heap, tame, restive, wild };

  /// In normal play.
  std::uint64_t grundy = 0;
  /// The misère Grundy values of the game with 0, 1, 2, ... heaps of 2. The last two alternate for ever.
  std::vector<std::uint64_t> digits{1, 2, 0};
  Kind kind = Kind::nim_heap;

  [[nodiscard]] std::uint64_t digit(std::size_t heaps_of_two) const;
  /// `2` for a nim-heap, `1^2` if it is tame or restive, and `4^146` if it is wild.
  [[nodiscard]] std::string text() const;
  /// For maths mode; needs no package.
  [[nodiscard]] std::string latex() const;

  friend bool operator==(const Genus&, const Genus&) = default;
};

/// An impartial game under misère play, always in canonical form: two are equal if no sum tells them apart.
/// Immutable, cheap to copy, and safe to share between threads. Work on it obeys `ValueLimits`.
class MisereValue {
 public:
  /// The game without a move.
  MisereValue() = default;

  [[nodiscard]] static MisereValue nim_heap(std::uint64_t size);
  [[nodiscard]] static MisereValue with_options(const std::vector<MisereValue>& options);
  /// Reads `*[2#0]`, `*[[2],0]`, or a sum of such.
  [[nodiscard]] static MisereValue parse(std::string_view text);

  /// In the notation that `parse` reads. A text longer than `most` ends in "...".
  [[nodiscard]] std::string text(std::size_t most = SIZE_MAX) const;
  /// For maths mode; needs no package.
  [[nodiscard]] std::string latex() const;

  /// Largest first.
  [[nodiscard]] std::vector<MisereValue> options() const;
  /// Nothing unless it is a nim-heap.
  [[nodiscard]] std::optional<std::uint64_t> heap_size() const;
  /// Who wins in misère play.
  [[nodiscard]] Outcome outcome() const;
  /// The height of the canonical form's tree.
  [[nodiscard]] std::uint64_t birthday() const;
  [[nodiscard]] Genus genus() const;

  friend MisereValue operator+(const MisereValue& a, const MisereValue& b);
  friend bool operator==(const MisereValue& a, const MisereValue& b);
  friend std::ostream& operator<<(std::ostream& out, const MisereValue& value);

 private:
  friend class detail::misere::Forms;

  // A nim-heap is its size. Any other game is the options of each of its followers, itself last.
  std::uint64_t heap_ = 0;
  std::shared_ptr<const std::vector<std::vector<std::uint64_t>>> followers_;
};

}  // namespace grundy
