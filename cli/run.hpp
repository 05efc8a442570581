#pragma once

#include <functional>
#include <string>

#include "commands.hpp"

namespace grundy::cli {

struct Ending {
  Status status;
  std::string complaint;  ///< empty unless the work failed
};

/// Does `work`, and turns whatever it throws into an exit status and a message.
[[nodiscard]] Ending ending_of(const std::function<Status()>& work);

}  // namespace grundy::cli
