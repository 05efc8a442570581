#pragma once

#include <string>
#include <string_view>

namespace grundy::detail {

/// What stands behind a `Play`, whose functions these are.
class Conversation {
 public:
  virtual ~Conversation() = default;

  [[nodiscard]] virtual std::string opening() const = 0;
  [[nodiscard]] virtual std::string respond(std::string_view line) = 0;
  [[nodiscard]] virtual bool over() const = 0;
  [[nodiscard]] virtual std::string review() = 0;
};

}  // namespace grundy::detail
