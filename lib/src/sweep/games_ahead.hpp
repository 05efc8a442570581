#pragma once

#include <functional>
#include <span>

#include <grundy/sweep.hpp>

#include "analysis/answers_ahead.hpp"

namespace grundy::detail {

/// Visits points that each have a game of their own, as in a sweep over an option. While one is visited,
/// other threads open the next games afresh, and work out what was asked about the last.
class GamesAhead {
 public:
  GamesAhead(Solver& solver, const std::function<bool(const Sweep::Point&)>& visit);

  /// How many points to hand over together; 1 while threads would not help.
  [[nodiscard]] std::size_t batch() const { return is_worthwhile_ ? threads_ : 1; }
  /// False once the visitor wants no more.
  [[nodiscard]] bool visit(std::span<const Sweep::Point> points);

 private:
  struct Task;
  [[nodiscard]] bool visit_one(const Sweep::Point& point, std::vector<AnswersAhead::Answer> answers);

  Solver& solver_;
  const std::function<bool(const Sweep::Point&)>& visit_;
  unsigned threads_;
  bool is_worthwhile_ = false;
  std::vector<AnswersAhead::Question> questions_;
};

}  // namespace grundy::detail
