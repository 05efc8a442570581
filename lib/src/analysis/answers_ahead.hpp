#pragma once

#include <future>
#include <optional>
#include <vector>

#include "analysis/quantities.hpp"

namespace grundy::detail {

/// A part of a solver: what another thread is working out about the position at hand, and what gets asked of
/// it.
struct AnswersAhead {
  struct Question {
    const Quantity* quantity;
    Digits digits;
    friend bool operator==(const Question&, const Question&) = default;
  };
  struct Answer {
    Question question;
    std::future<std::optional<Datum>> value;  ///< nothing if that thread could not say
  };

  /// Notes the question, and waits for its answer if one is on the way.
  [[nodiscard]] std::optional<Datum> take(const Position& about, const Question& question, Budget& budget) {
    if (position == nullptr || about != *position) return std::nullopt;
    asked.push_back(question);
    for (Answer& answer : answers) {
      if (answer.question != question || !answer.value.valid()) continue;
      while (answer.value.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        budget.check();
      std::optional<Datum> value = answer.value.get();
      taken += value ? 1 : 0;
      return value;
    }
    return std::nullopt;
  }

  const Position* position = nullptr;
  std::vector<Question> asked;
  std::vector<Answer> answers;
  std::uint64_t taken = 0;
};

}  // namespace grundy::detail
