// Arrays as numpy, MATLAB, Mathematica and Sage print them:
//     arrays = { title } { [name "="] ( array | function "(" array [", dtype=" type] ")" ) }
//     array  = open { open cells close } close  |  open cells { ";" cells } close
#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"
#include "input/tables/words.hpp"

namespace grundy::detail::readers {
namespace {

bool is_array(std::string_view text) {
  return starts_with_any(text, "[{") && group_length(text) == text.size();
}

/// Whether the first brackets hold several rows of numbers, as those in a table's cells and headings do not.
bool has_matrix(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("[{"), text.size()));
  const std::string_view inner = unbracketed(text.substr(0, group_length(text)));
  return has_any_of(inner, "0123456789") && (starts_with_any(inner, "[{") || has_any_of(inner, ";\n"));
}

/// A title, or a line such as `import numpy as np`.
bool is_words(std::string_view line) {
  return std::ranges::any_of(line, is_letter) && !has_any_of(line, "[{=*") &&
         !has_any_of(line.substr(line.size() - 1), "(+-/") &&
         std::ranges::count_if(pieces_of(line, ",;| \t"), is_entry) < 2;
}

/// Takes the lines of words, and gives them as one title in MATLAB's manner, or nothing.
std::string take_titles(std::string_view& rest) {
  std::string title;
  for (std::string_view line; is_words(line = trimmed(rest.substr(0, rest.find('\n'))));) {
    for (const std::string_view word : split_words(line, ",;| \t\"#%")) title.append(word).append(" ");
    rest = after_comments(rest.substr(line.size()));
  }
  return title.empty() ? title : title + "=\n";
}

/// Takes the next array, with its brackets; empty if something else comes next.
std::string_view take_array(std::string_view& rest) {
  const std::size_t open = std::min(rest.find_first_of("([{"), rest.size());
  const std::string function = lower_case(rest.substr(0, open));
  const std::string_view group = rest.substr(open, group_length(rest.substr(open)));
  rest.remove_prefix(open + group.size());
  if (function.empty()) return group;
  if (!is_letter(function.front()) || !std::ranges::all_of(replaced(function, ".", ""), is_word_character) ||
      !is_one_of(function.substr(function.rfind('.') + 1), "array matrix tensor"))
    return {};
  const std::vector<std::string_view> arguments = pieces_of(unbracketed(group), ",");
  const bool is_plain = arguments.size() == 1 || (arguments.size() == 2 && arguments[1].starts_with("dtype"));
  return is_plain ? arguments.front() : "";
}

/// Takes the next array and its name, and adds them as lines. False if something else comes next.
bool take_lines(std::string_view& rest, std::string& lines) {
  const std::string_view named = std::exchange(rest, after_assignment(rest));
  if (named.size() != rest.size()) lines.append(named.substr(0, named.find('=') + 1)).append("\n");
  const std::string_view array = take_array(rest);
  if (!is_array(array)) return false;
  const std::string_view inner = unbracketed(array);
  const bool has_rows = starts_with_any(inner, "[{");
  if (!lines.empty() && named.size() == rest.size() + array.size() && (has_rows || has_text(inner, ";")))
    lines += '\n';
  for (const std::string_view row : has_rows ? pieces_of(inner, ",;/ \t\n") : pieces_of(inner, ";\n")) {
    if (row == "...") continue;
    if (has_rows && !is_array(row)) return false;
    lines += replaced(has_rows ? unbracketed(row) : row, "\n", " ") + '\n';
  }
  if (starts_with_any(rest, ",;:")) rest.remove_prefix(1);
  return true;
}

}  // namespace

std::optional<std::string> lines_of_array(std::string_view text, const Reading& reading) {
  const bool is_matrix = has_matrix(text);
  text = after_comments(text);
  std::string lines = is_matrix ? take_titles(text) : "";
  for (; !text.empty(); text = after_comments(text)) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (take_lines(text, lines)) continue;
    if (!is_matrix) return std::nullopt;
    reading.fault(
        0,
        "'{}' is no plain matrix; work any sign, factor or transpose into the entries, and delete the rest",
        shortened(trimmed(line)));
  }
  return lines;
}

}  // namespace grundy::detail::readers
