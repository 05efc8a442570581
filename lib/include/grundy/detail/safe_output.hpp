#pragma once

#include <string>
#include <string_view>

// What a command-line program needs so that its output harms neither the terminal nor its own input.
namespace grundy::detail {

/// `text` with each control character but tab and line feed spelled out, as `\u001b`, which JSON reads as the
/// same character; and with each byte that is not UTF-8 spelled as `\xe9`.
[[nodiscard]] std::string terminal_safe(std::string_view text);

/// From now on this process refuses to read the file at `path`, under any name, since it will replace it.
void reserve_for_output(const std::string& path);

}  // namespace grundy::detail
