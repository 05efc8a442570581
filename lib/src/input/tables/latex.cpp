// Tables and matrices in LaTeX.
#include "input/tables/table.hpp"
#include "input/tables/words.hpp"

namespace grundy::detail::readers {
namespace {

/// Takes a group in braces, or else one character.
std::string_view take_argument(std::string_view& rest) {
  rest = trimmed(rest);
  if (starts_with_any(rest, "[(")) rest.remove_prefix(group_length(rest));  // an optional one
  const std::size_t length = rest.starts_with('{') ? group_length(rest) : 0;
  const std::string_view argument = length > 0 ? rest.substr(1, length - 2) : rest.substr(0, 1);
  rest.remove_prefix(length > 0 ? length : argument.size());
  return argument;
}

/// Takes what follows a backslash. A command that is not known stays, so that its cell is no number.
void take_command(std::string_view& rest, std::string& text, std::string& spanned) {
  const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
  const std::string_view name = rest.substr(0, rest.starts_with('_') ? 1 : std::max<std::size_t>(letters, 1));
  rest.remove_prefix(name.size());
  if (is_one_of(name, "frac dfrac tfrac nicefrac sfrac")) {
    if (!text.empty() && is_digit(text.back())) text += ' ';  // a mixed number, which must not run together
    const std::string_view above = take_argument(rest);
    text += fmt::format("{}/{}", trimmed(above), trimmed(take_argument(rest)));
  } else if (is_one_of(name, "multicolumn multirow")) {
    constexpr std::int64_t widest = 1000;
    const std::int64_t count =
        std::clamp<std::int64_t>(to_integer(take_argument(rest)).value_or(1), 1, widest);
    take_argument(rest);
    if (name == "multicolumn") spanned.assign(static_cast<std::size_t>(count - 1), '\t');
  } else if (is_one_of(name, "cline cmidrule cellcolor phantom")) {
    take_argument(rest);
  } else if (is_one_of(name, "% $ # & _")) {
    text += name;
  } else if (name == " " || is_one_of(name, ", ; : quad")) {
    text += ' ';
  } else if (!is_one_of(name,
                        "! ( ) hline toprule midrule bottomrule left right text textbf textit textrm mathbf "
                        "mathrm emph underline boxed bf displaystyle")) {
    text.append("\\").append(name);
  }
}

/// Up to a sign, such as % or &, that has no backslash before it.
std::string_view take_up_to(std::string_view& rest, std::string_view sign) {
  std::size_t end = 0;
  while (end < rest.size() && !rest.substr(end).starts_with(sign)) end += rest[end] == '\\' ? 2 : 1;
  return std::exchange(rest, rest.substr(std::min(end + sign.size(), rest.size()))).substr(0, end);
}

/// What a piece of a formula shows, without brackets and spaces.
std::string signs_in(std::string_view formula) {
  std::string signs = latex_as_text(formula);
  for (const std::string_view size : {"\\bigg", "\\Bigg", "\\big", "\\Big"}) {
    for (const char* side : {"l", "r", ""}) signs = replaced(signs, std::string(size) + side, "");
  }
  for (const std::string_view bracket : split("\\{ \\} \\| \\lbrack \\rbrack \\lbrace \\rbrace", " "))
    signs = replaced(signs, bracket, "");
  std::erase_if(signs, [](char c) { return has_any_of(" ()[]|&", {&c, 1}); });
  return signs;
}

/// Whether something is done to a matrix: it has a factor, a term or an exponent on either side.
bool is_in_formula(std::string_view before, std::string_view after) {
  const std::size_t start = before.find_last_of("=$") + 1;
  const std::size_t display = before.rfind("\\[");
  const bool has_display = display != nowhere && display >= start;
  const std::string left = signs_in(before.substr(has_display ? display + 2 : start));
  const bool follows_equals = !has_display && start > 0 && before[start - 1] == '=';
  const std::string right =
      signs_in(after.substr(0, std::min(after.find('$'), after.find("\\]"))).substr(0, 100));
  const auto multiplies = [&](std::string_view sign) {
    return left.ends_with(sign) || right.starts_with(sign);
  };
  return has_any_of(left, "0123456789-") || left.size() == 1 || (follows_equals && !left.empty()) ||
         starts_with_any(right, "^/'-") ||
         std::ranges::any_of(split("+ * \\cdot \\times \\otimes", " "), multiplies);
}

}  // namespace

std::string latex_as_text(std::string_view cell) {
  const std::string marked = replaced(cell, "{,}", ".");
  std::string text;
  std::string spanned;
  for (std::string_view rest = marked; !rest.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\') {
      take_command(rest, text, spanned);
    } else if (c != '$' && c != '{' && c != '}') {
      text += is_space(c) || c == '~' ? ' ' : c;
    }
  }
  return replaced(trimmed(text), "- ", "-") + spanned;
}

std::optional<std::string> lines_of_latex(std::string_view text, const Reading& reading) {
  if (!has_text(text, "\\begin{")) return std::nullopt;
  std::string source;
  for (std::string_view line : split(text, "\n")) source.append(take_up_to(line, "%")).append("\n");
  std::string lines;
  std::string_view rest = source;
  for (std::size_t at = 0; (at = rest.find("\\begin{")) != nowhere;) {
    const std::string_view before = rest.substr(0, at);
    rest.remove_prefix(at + std::string_view("\\begin").size());
    const std::string_view name = take_argument(rest);
    const bool is_table = is_one_of(name, "tabular game");
    if (!is_table && name != "array" && !name.ends_with("matrix")) continue;
    if (!name.ends_with("matrix")) take_argument(rest);
    if (name == "game") {  // of the package sgame: its two sizes, and then the players
      take_argument(rest);
      while (rest.starts_with('[') && group_length(rest) > 0) rest.remove_prefix(group_length(rest));
    }
    const std::string ending = fmt::format("\\end{{{}}}", name);
    const std::size_t end = rest.find(ending);
    if (end == nowhere) reading.fault(0, "{} is missing", shortened(ending));
    if (!is_table && is_in_formula(before, rest.substr(end + ending.size())))
      reading.fault(0, "the matrix has a factor, a term or an exponent; work that into its entries");
    if (!lines.empty()) lines += '\n';
    for (std::string_view body = rest.substr(0, end); !body.empty();) {
      std::string_view row = take_up_to(body, "\\\\");
      if (row.starts_with('[')) row.remove_prefix(group_length(row));  // more space above it
      for (row = trimmed(row); has_text(row, "&");) lines += latex_as_text(take_up_to(row, "&")) + '\t';
      lines += latex_as_text(row) + '\n';
    }
    rest.remove_prefix(end + ending.size());
  }
  return lines.empty() ? std::nullopt : std::optional(lines);
}

}  // namespace grundy::detail::readers
