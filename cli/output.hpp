#pragma once

#include "commands.hpp"

namespace grundy::cli {

/// Gives `--format` to a command that writes one file with `--output`.
[[nodiscard]] Command with_format_option(Command command);

/// Runs the command. Under `-o -` or `--format`, the file that it writes goes to standard output.
[[nodiscard]] Status run_command(const Arguments& arguments, const Settings& settings);

}  // namespace grundy::cli
