#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <grundy/game.hpp>

namespace grundy {

/// The misère quotient of a family of games: a commutative monoid, with an element for each game. The mover
/// loses a sum of them just if the product of their elements is a P-element.
struct QuotientReport {
  /// An index into `elements`. The identity is 0.
  using Element = std::uint16_t;

  /// One game of the family.
  struct Member {
    std::string position;
    Element element = 0;
  };
  /// A product of generators, and the element that it equals.
  struct Relation {
    std::string product;
    Element element = 0;
  };
  /// Heap n + period has the element of heap n, for n >= preperiod.
  struct Pattern {
    std::uint64_t period = 0;
    std::uint64_t preperiod = 0;
  };
  /// Why no more heaps were looked at.
  enum class End : std::uint8_t {
    proved,      ///< it holds for the whole family
    last_heap,   ///< the one that was asked for
    usual_work,  ///< none was asked for, and some seconds of work were done
    growth       ///< with the next heap, the monoid showed no sign of ceasing to grow
  };

  std::string game;
  std::vector<std::string> elements;  ///< as products of generators: `1`, `a`, `b`, `ab`, `b^2`, ...
  std::vector<Element> p_elements;
  std::vector<Member> generators;  ///< each with the first position that has it
  /// They present the monoid. Replacing left sides by right sides turns any product into one of `elements`.
  std::vector<Relation> relations;
  std::vector<Element> products;  ///< the multiplication table, row by row
  /// Heaps from 1 on; in a finite family, its positions but for symmetric ones.
  std::vector<Member> members;
  /// Nothing for a finite family. Whatever `end` says, all sums of heaps up to this one are proved.
  std::optional<std::uint64_t> last_heap;
  std::optional<Pattern> pattern;  ///< only observed, unless `proved()`
  /// The heaps at which the monoid grew, and its order from there on.
  std::vector<std::pair<std::uint64_t, std::size_t>> growth;
  End end = End::proved;

  [[nodiscard]] std::size_t order() const { return elements.size(); }
  [[nodiscard]] bool proved() const { return end == End::proved; }
  [[nodiscard]] Element times(Element x, Element y) const { return products.at(x * order() + y); }
  /// Nothing if that is not proved.
  [[nodiscard]] std::optional<Element> element_of_heap(std::uint64_t size) const;

  /// For people.
  [[nodiscard]] std::string text() const;
  /// A display of the presentation and the P-elements; needs no package.
  [[nodiscard]] std::string latex() const;
  /// One object, with every number as a string.
  [[nodiscard]] std::string json() const;
};

/// The quotient of a game on heaps, up to `last_heap` or, without that, for some seconds' worth of work. For
/// a game that has a start or lists its positions, and no `last_heap`, the quotient of all its positions.
[[nodiscard]] QuotientReport find_quotient(const Game& game, std::optional<std::uint64_t> last_heap = {},
                                           const Limits& limits = {});
/// The quotient of all positions that can be reached from `position`.
[[nodiscard]] QuotientReport find_quotient(const Position& position, const Limits& limits = {});

}  // namespace grundy
