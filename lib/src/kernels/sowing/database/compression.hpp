#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace grundy::detail::database {

/// One zstd frame.
[[nodiscard]] std::string compressed(std::span<const std::byte> bytes);
/// False unless `frame` holds exactly as many bytes as `room`.
[[nodiscard]] bool decompress(std::string_view frame, std::span<std::byte> room);

}  // namespace grundy::detail::database
