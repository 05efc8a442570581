#include "core/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include <iconv.h>
#include <utf8proc.h>

#include "core/files.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

const utf8proc_uint8_t* octets_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

struct Conversion {
  std::string text;  ///< as far as it went
  bool whole = true;
};

Conversion to_utf8(std::string bytes, const std::string& encoding) {
  // After a slash, iconv takes orders to drop or to imitate what it cannot convert.
  iconv_t opened = iconv_open("UTF-8", encoding.find('/') == std::string::npos ? encoding.c_str() : "?");
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    refuse("the encoding '{}' is not known; 'iconv -l' lists those that are", shortened(encoding));
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, &iconv_close);
  Conversion result;
  std::array<char, 1U << 14U> block{};
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  // The last call has no input, and brings out a letter that was held back in case an accent followed.
  for (bool flushed = false; result.whole && !flushed;) {
    char* out = block.data();
    std::size_t out_left = block.size();
    flushed = in_left == 0;
    result.whole =
        iconv(opened, flushed ? nullptr : &in, &in_left, &out, &out_left) != SIZE_MAX || errno == E2BIG;
    result.text.append(block.data(), out);
  }
  return result;
}

std::string wide_encoding(std::string_view bytes) {
  if (bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return "UTF-32LE";
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0))
    return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0))
    return "UTF-16BE";
  return "";
}

void append_composed(std::string& text, std::string_view piece) {
  utf8proc_uint8_t* made = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(octets_of(piece), static_cast<utf8proc_ssize_t>(piece.size()), &made,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(made, &std::free);
  text +=
      length < 0 ? piece : std::string_view(reinterpret_cast<char*>(made), static_cast<std::size_t>(length));
}

}  // namespace

Character first_character(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80) return {static_cast<char32_t>(text.front()), 1};
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t bytes =
      utf8proc_iterate(octets_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (bytes < 0) return {Character::invalid, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.code == Character::invalid) return false;
    text.remove_prefix(next.bytes);
  }
  return true;
}

std::string with_composed_accents(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  // utf8proc sorts a run of accents in quadratic time, so it is given short pieces. Nothing combines with an
  // ASCII character from the left, and no language has more than 30 accents in a row.
  constexpr std::size_t piece_bytes = 256;
  constexpr int most_accents = 30;
  std::string composed;
  std::size_t start = 0;
  int accents = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = first_character(text.substr(at));
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(next.code));
    accents = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? accents + 1 : 0;
    if ((next.code < 0x80 || accents > most_accents) && at - start >= piece_bytes) {
      append_composed(composed, text.substr(start, at - start));
      start = at;
    }
    at += next.bytes;
  }
  append_composed(composed, text.substr(start));
  return composed;
}

std::string decode_text(std::string_view bytes, std::string_view source, const Budget& budget,
                        const Decoding& decoding) {
  const bool is_named = !decoding.encoding.empty();
  const std::string known = is_named ? decoding.encoding : wide_encoding(bytes);
  const bool is_assumed = known.empty() && !is_utf8(bytes);
  Conversion read{std::string(bytes)};
  if (is_assumed || !known.empty()) read = to_utf8(std::move(read.text), is_assumed ? "CP1252" : known);

  const bool has_nulls = read.text.find('\0') != std::string::npos;
  const std::string advice =
      decoding.has_option ? fmt::format(", or name its encoding, as in {}:encoding=cp1251", source) : "";
  if (has_nulls && !is_named) refuse("{} is not a text file; save it as plain text in UTF-8", source);
  if (has_nulls) refuse("{} is not text in the encoding {}", source, known);
  if (!read.whole) {
    refuse("{}:{}: this is not text in {}; save it as plain text in UTF-8{}", source,
           std::ranges::count(read.text, '\n') + 1, is_assumed ? "UTF-8 or Windows-1252" : known, advice);
  }
  if (is_assumed) {
    budget.remark(fmt::format(
        "{} is not UTF-8, so it was read as Windows-1252; if its letters look wrong, save it as UTF-8{}",
        source, advice));
  }
  std::string lines = std::move(read.text);
  for (const auto& [from, to] : {std::pair("\xEF\xBB\xBF", ""), std::pair("\r\n", "\n")}) {
    if (lines.find(from) != std::string::npos) lines = replaced(lines, from, to);
  }
  std::ranges::replace(lines, '\r', '\n');
  if (lines.ends_with('\x1A')) lines.pop_back();  // the end-of-file mark of DOS
  if (!is_ascii(lines)) lines = with_composed_accents(lines);
  return lines;
}

std::string read_text(const std::string& path, Budget& budget) {
  const std::string bytes = read_bytes(path, budget);
  budget.reserve(bytes.size());
  return decode_text(bytes, path, budget);
}

std::string plain_typography(std::string_view text) {
  return replaced(replaced(replaced(replaced(text, "\u00A0", " "), "\u202F", " "), "\u2212", "-"), "\u200B",
                  "");
}

}  // namespace grundy::detail
