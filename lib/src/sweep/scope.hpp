#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analysis/quantities.hpp"

namespace grundy::detail {

/// What the names in an expression refer to: a position and, inside a `for`, one of its rolls or moves.
class Scope {
 public:
  using GameSource = std::function<const Game&()>;

  /// `game` gives the game whose other positions may be named.
  Scope(Solver& solver, const Position& position, GameSource game);

  [[nodiscard]] Solver& solver() const { return solver_; }
  /// Refuses where a gamble leads.
  [[nodiscard]] const Position& position() const;
  /// Exact.
  [[nodiscard]] Datum ask(const Quantity& quantity) const;
  /// Of the position that whole numbers name, or of a Conway value.
  [[nodiscard]] Datum ask(const Quantity& quantity, std::span<const Datum> arguments) const;

  /// The numbers in the position's text, and in the name of the roll.
  [[nodiscard]] std::vector<Rational> fields() const;
  [[nodiscard]] std::vector<Rational> dice() const;
  [[nodiscard]] Rational roll_chance() const { return rolled().roll_chance; }
  /// The expected gain of the move.
  [[nodiscard]] Rational gain() const;
  [[nodiscard]] bool is_best() const;
  /// The scope in which the move was listed.
  [[nodiscard]] const Scope& before() const;

  /// Stop when `visit` gives false. A roll after which there is no move is left out.
  void each_roll(const std::function<bool(const Scope&)>& visit) const;
  void each_move(const std::function<bool(const Scope&)>& visit) const;

 private:
  /// The moves for one roll, whose best are marked only when that is asked for.
  struct Run {
    std::vector<Move> moves;
    bool marked = false;
  };

  Scope(const Scope& outer, Run& run, const Move* move);

  [[nodiscard]] const Move& rolled() const;
  [[nodiscard]] const Move& moved() const;
  [[nodiscard]] std::span<Run> runs() const;

  Solver& solver_;
  Position position_;
  GameSource game_;
  const Scope* outer_ = nullptr;
  Run* run_ = nullptr;
  const Move* move_ = nullptr;
  mutable std::optional<std::vector<Run>> runs_;
};

}  // namespace grundy::detail
