#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <grundy/rational.hpp>

#include "graph/graph.hpp"

namespace grundy::detail {

enum class Objective : std::uint8_t { time, variance, win, score };

/// An expected value that is proved to lie within `error` of `value`.
struct Estimate {
  Rational value;
  Rational error;
  bool infinite = false;  ///< below all numbers if `value` is negative, otherwise above
  std::string cause;      ///< of an infinite score
};

/// Optimal expected values on an explicit graph, one strongly connected component at a time, for one player.
/// Endless play takes infinite time, is no win, and scores nothing further.
class Expectation {
 public:
  struct Question {
    Objective objective = Objective::time;
    Player player = Player::left;
    unsigned precision = 0;  ///< bits after the point that are kept; 0 keeps exact fractions
    bool misere = false;
    friend auto operator<=>(const Question&, const Question&) = default;
  };

  /// `times` is needed for the variance, which is the least among the strategies of least time.
  Expectation(Graph& graph, const Question& question, Expectation* times = nullptr);
  ~Expectation();

  [[nodiscard]] Estimate estimate(Key key, bool own_turn);

 private:
  class Table;
  std::unique_ptr<Table> table_;
};

}  // namespace grundy::detail
