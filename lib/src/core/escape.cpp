#include "core/escape.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace grundy::detail {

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

}  // namespace grundy::detail
