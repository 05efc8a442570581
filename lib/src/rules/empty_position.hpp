#pragma once

#include <string>
#include <string_view>

#include <grundy/error.hpp>

namespace grundy::detail {

/// Thrown by `Rules::parse` for empty text, if the game has an empty position but spells it out, so that a
/// forgotten argument is not taken for it. A caller that does mean the empty position asks again.
class EmptyPosition : public InputError {
 public:
  EmptyPosition(const std::string& message, std::string_view spelling)
      : InputError(message), spelling_(spelling) {}
  [[nodiscard]] std::string_view spelling() const { return spelling_; }

 private:
  std::string_view spelling_;  // a literal
};

}  // namespace grundy::detail
