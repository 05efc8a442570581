#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace grundy {

/// Base of everything the library throws. `what()` is written for the person at the keyboard. A setting
/// that would help is named in backquotes, as in `max_positions`, so that each front end can spell it its
/// way.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad input, or a question that has no meaning for the game.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The question is sound, but a limit was reached or a resource failed before it was answered.
class LimitError : public Error {
 public:
  /// Which limit it was; `resource` is a failure of the system, such as a full disk.
  enum class Cause : std::uint8_t { size, memory, time, cancelled, overflow, resource };

  LimitError(Cause cause, const std::string& message) : Error(message), cause_(cause) {}
  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace grundy
