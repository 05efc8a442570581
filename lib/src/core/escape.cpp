#include "core/escape.hpp"

#include <algorithm>
#include <bit>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// The bytes of the first character, or 0 if they are not UTF-8. A rules file's strings may hold anything.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  const auto continues = [](char c) { return std::countl_one(static_cast<unsigned char>(c)) == 1; };
  const bool whole = lead >= 0xC2 && lead <= 0xF4 && length <= text.size() &&
                     std::ranges::all_of(text.substr(1, length - 1), continues);
  return whole ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = character_length(text.substr(at));
    const bool is_control = static_cast<unsigned char>(text[at]) < ' ' || text[at] == '\x7F';
    shown += length == 0 ? "?" : is_control ? " " : text.substr(at, length);
    at += std::max<std::size_t>(length, 1);
  }
  return shown;
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

std::string latex_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\textbackslash{}"; break;
      case '^': escaped += "\\textasciicircum{}"; break;
      case '~': escaped += "\\textasciitilde{}"; break;
      case '|': escaped += "\\textbar{}"; break;
      case '<': escaped += "\\textless{}"; break;
      case '>': escaped += "\\textgreater{}"; break;
      case '[':
      case ']':
      case '*': escaped += {'{', c, '}'}; break;  // so that no \\ before them takes them as its argument
      default:
        if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) escaped += '\\';
        escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

std::string csv_field(std::string_view text) {
  const auto harmless = [](char c) {
    return is_digit(c) || c == 'v' || std::string_view("+-/*^.,{}|").find(c) != std::string_view::npos;
  };
  const bool is_formula = !text.empty() &&
                          std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos &&
                          !std::ranges::all_of(replaced(replaced(text, "Tiny(", ""), "Miny(", ""),
                                               [&](char c) { return harmless(c) || c == '(' || c == ')'; });
  const std::string field = is_formula ? "'" + std::string(text) : std::string(text);
  const bool needs_quotes = field.find_first_of(",\"\r\n") != std::string::npos || trimmed(field) != field;
  return needs_quotes ? '"' + replaced(field, "\"", "\"\"") + '"' : field;
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string dot_label(std::string_view text, std::size_t longest) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (lines.size() == most_label_lines) break;
    lines.push_back(replaced(
        replaced(replaced(printable(shortened(line, longest)), "\\", "\\\\"), "\"", "\\\""), "&", "&amp;"));
  }
  return '"' + joined(lines, "\\n") + '"';
}

// DOT cannot end a string with a lone backslash, so all are doubled, and it cannot scan a very long one, so
// those come in pieces.
std::string dot_data(std::string_view text) {
  constexpr std::size_t longest_piece = 4000;
  std::string quoted = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && i % longest_piece == 0) quoted += "\" + \"";
    if (text[i] == '"' || text[i] == '\\') quoted += '\\';
    quoted += text[i];
  }
  return quoted + '"';
}

}  // namespace grundy::detail
