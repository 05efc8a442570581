#pragma once

#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace grundy::detail {

/// A text file as UTF-8 with plain line feeds, however it was saved: UTF-8, UTF-16 or Windows-1252, with or
/// without a byte-order mark, with any line ends. `-` is standard input.
[[nodiscard]] std::string read_text(const std::string& path, Budget& budget);

/// The same for bytes that came from `source`.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view source);

/// `text` with each Latin-1 letter that is written as a base and an accent, as macOS may, made one character.
[[nodiscard]] std::string with_composed_accents(std::string text);

/// `text` with no-break spaces as spaces, a typeset minus as a hyphen, and without zero-width characters.
[[nodiscard]] std::string plain_typography(std::string_view text);

}  // namespace grundy::detail
