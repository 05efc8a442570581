#pragma once

#include <string>
#include <string_view>

// Users' text, made safe to stand in other languages.
namespace grundy::detail {

/// For XML, SVG and HTML, in text and in attributes.
[[nodiscard]] std::string xml_escaped(std::string_view text);
/// For LaTeX's text mode.
[[nodiscard]] std::string latex_escaped(std::string_view text);
/// One field of a CSV row; text that a spreadsheet would run as a formula gets a leading apostrophe.
[[nodiscard]] std::string csv_field(std::string_view text);
/// A JSON string, with its quotes.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace grundy::detail
