#include "core/encoding.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <iconv.h>

#include "core/files.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  const bool failed = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX;
  iconv_close(converter);
  if (failed) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return "UTF-32LE";
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0))
    return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0))
    return "UTF-16BE";
  return nullptr;
}

}  // namespace

std::string with_composed_accents(std::string text) {
  // Each accent, and the letters that take it, placed as in Latin-1 from U+00C0 on; small letters lie 32
  // higher.
  constexpr auto accents = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\u0300", "A.......E...I.....O......U"},
      {"\u0301", ".A.......E...I.....O......U..Y"},
      {"\u0302", "..A.......E...I.....O......U"},
      {"\u0303", "...A.............N...O"},
      {"\u0308", "....A......E...I......O.....U"},
      {"\u030A", ".....A"},
      {"\u0327", ".......C"},
  });
  for (const auto& [accent, letters] : accents) {
    for (std::size_t place = 0; place < letters.size() && text.find(accent) != std::string::npos; ++place) {
      if (letters[place] == '.') continue;
      for (const std::size_t shift : {0U, 32U}) {
        const auto base = static_cast<char>(static_cast<std::size_t>(letters[place]) + shift);
        text = replaced(text, base + std::string(accent),
                        std::string{'\xC3', static_cast<char>(0x80 + place + shift)});
      }
    }
  }
  return text;
}

std::string decode_text(std::string_view bytes, std::string_view source) {
  std::optional<std::string> text(bytes);
  if (const char* encoding = wide_encoding(bytes)) {
    text = to_utf8(*text, encoding);
  } else if (std::ranges::any_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; })) {
    text = to_utf8(std::string(bytes), "UTF-8");
    if (!text) text = to_utf8(std::string(bytes), "CP1252");
  }
  if (!text || text->find('\0') != std::string::npos)
    refuse("{} is not a text file; save it as plain text in UTF-8", source);
  std::string lines = replaced(replaced(*text, "\xEF\xBB\xBF", ""), "\r\n", "\n");
  std::ranges::replace(lines, '\r', '\n');
  if (lines.ends_with('\x1A')) lines.pop_back();  // the end-of-file mark of DOS
  return with_composed_accents(std::move(lines));
}

std::string read_text(const std::string& path, Budget& budget) {
  return decode_text(read_bytes(path, budget), path);
}

std::string plain_typography(std::string_view text) {
  return replaced(replaced(replaced(replaced(text, "\u00A0", " "), "\u202F", " "), "\u2212", "-"), "\u200B",
                  "");
}

}  // namespace grundy::detail
