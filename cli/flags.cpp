#include "flags.hpp"

#include <algorithm>
#include <map>

#include "commands.hpp"

namespace grundy::cli {
namespace {

/// Empty if no flag sets it.
std::string flag_for(std::string_view setting) {
  const std::map<std::string_view, std::string> renamed{
      {"quantity", "--of"}, {"database", "--db"}, {"side", "--as"}, {"output", "-o"}};
  if (renamed.contains(setting)) return renamed.at(setting);
  std::string flag = "--" + std::string(setting);
  std::ranges::replace(flag, '_', '-');
  const auto is_among = [&](const std::vector<Option>& options) {
    return std::ranges::count(options, flag, &Option::name) > 0;
  };
  return is_among(limit_options()) || std::ranges::any_of(commands(), is_among, &Command::options) ? flag
                                                                                                   : "";
}

}  // namespace

std::string with_flags(std::string_view message) {
  std::string text;
  for (std::size_t opening = 0; (opening = message.find('`')) != std::string_view::npos;) {
    const std::size_t closing = message.find('`', opening + 1);
    if (closing == std::string_view::npos) break;
    const std::string flag = flag_for(message.substr(opening + 1, closing - opening - 1));
    text.append(message.substr(0, flag.empty() ? opening + 1 : opening)).append(flag);
    message.remove_prefix((flag.empty() ? opening : closing) + 1);
  }
  return text.append(message);
}

}  // namespace grundy::cli
