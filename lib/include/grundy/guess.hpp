#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <grundy/answer.hpp>
#include <grundy/limits.hpp>

namespace grundy {

/// A pattern that was fitted to the first terms of a sequence and holds on all the rest. It is not proved.
struct Conjecture {
  std::string kind;                 ///< such as "periodic" or "linear recurrence"
  std::string recurrence;           ///< `a(n) = 9/4*a(n-1) - ...`
  std::int64_t holds_from = 0;      ///< the first n of the recurrence
  std::string generating_function;  ///< may be empty
  std::string closed_form;          ///< may be empty; an expression in n that `Formula` reads
  std::int64_t closed_form_from = 0;
  std::size_t fitted = 0;     ///< terms used to find it
  std::size_t confirmed = 0;  ///< further terms that it predicts

  /// For people, and marked as a conjecture.
  [[nodiscard]] std::string text() const;
};

/// Seeks a period, a period with saltus, or a recurrence with constant or polynomial coefficients.
/// The terms are a(first_index), a(first_index + 1), ...
[[nodiscard]] std::optional<Conjecture> guess(std::span<const Answer> terms, std::int64_t first_index = 0,
                                              const Limits& limits = {});

}  // namespace grundy
