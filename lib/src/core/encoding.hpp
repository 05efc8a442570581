#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace grundy::detail {

/// A text file as `decode_text` gives it. `-` is standard input.
[[nodiscard]] std::string read_text(const std::string& path, Budget& budget);

struct Decoding {
  /// Any name that iconv knows. Empty for UTF-8, UTF-16 or else, with a remark, Windows-1252.
  std::string encoding = {};
  /// Whether that remark may point to the option `:encoding=`.
  bool has_option = false;
};

/// The bytes of `source` as composed UTF-8 with plain line feeds, and without a byte-order mark.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view source, const Budget& budget,
                                      const Decoding& decoding = {});

struct Character {
  static constexpr char32_t invalid = 0xFFFFFFFF;
  char32_t code;  ///< `invalid` for a byte that is not UTF-8
  std::size_t bytes;

  [[nodiscard]] bool is_control() const { return code < 0x20 || (code >= 0x7F && code < 0xA0); }
};

/// `text` must not be empty.
[[nodiscard]] Character first_character(std::string_view text);

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);

/// `text` in Unicode's form NFC, where a letter and its accent are one character if they can be.
[[nodiscard]] std::string with_composed_accents(std::string_view text);

/// `text` with no-break spaces as spaces, a typeset minus as a hyphen, and without zero-width characters.
[[nodiscard]] std::string plain_typography(std::string_view text);

}  // namespace grundy::detail
