#include "input/graphs/cells.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// The candidate that stands, outside quotes, on the most of the first lines; the earlier one on a tie.
std::string guess_separator(std::string_view text) {
  constexpr std::size_t sample_bytes = 1U << 16U;
  std::vector<std::string> lines(1);
  bool quoted = false;
  for (const char c : text.substr(0, sample_bytes)) {
    if (c == '"') quoted = !quoted;
    if (c == '\n') lines.emplace_back(), quoted = false;
    if (c != '\n' && (!quoted || c == '"')) lines.back() += c;
  }
  std::erase_if(
      lines, [](const std::string& line) { return trimmed(line).empty() || trimmed(line).starts_with('#'); });
  const auto lines_with = [&](std::string_view separator) {
    return std::ranges::count_if(lines, [&](const std::string& line) {
      return trimmed(line).find(separator) != std::string_view::npos;
    });
  };
  std::string best;
  for (const std::string_view candidate : {"\t", "->", ";", ",", "|"}) {
    if (lines_with(candidate) > (best.empty() ? 0 : lines_with(best))) best = candidate;
  }
  return best.empty() || lines_with(" ") > 2 * lines_with(best) + 1 ? " " : best;
}

}  // namespace

CellReader::CellReader(std::string_view text, std::string path) : rest_(text), path_(std::move(path)) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  if (first_line.starts_with("sep=") && first_line.size() == 5) {  // Excel's own declaration
    separator_ = first_line.substr(4);
    rest_.remove_prefix(first_line.size());
  } else {
    separator_ = guess_separator(text);
  }
}

std::string CellReader::place() const { return fmt::format("{}:{}", path_, line_); }

bool CellReader::next() {
  cells_.clear();
  while (cells_.empty() && !rest_.empty()) {
    line_ = next_line_++;
    was_quoted_ = false;
    skip_blanks();
    // A board may begin with #, so a comment needs a space or nothing after it.
    if (rest_.starts_with("# ") || rest_.starts_with("#\n") || rest_.starts_with("// ") ||
        rest_.starts_with("```")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else {
      read_row();
    }
    if (!rest_.empty()) rest_.remove_prefix(1);
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
  }
  return !cells_.empty();
}

bool CellReader::at_separator() const {
  return rest_.starts_with(separator_) || (separator_ == " " && rest_.starts_with('\t'));
}

void CellReader::skip_blanks() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != "\t")) rest_.remove_prefix(1);
}

void CellReader::read_row() {
  for (;; rest_.remove_prefix(separator_.size())) {
    skip_blanks();
    if (rest_.starts_with("=\"")) rest_.remove_prefix(1);  // how spreadsheets keep digits as text
    if (rest_.starts_with('"')) {
      was_quoted_ = true;
      cells_.emplace_back(trimmed(read_quoted('"')));
      if (separator_ != " ") skip_blanks();
      if (!rest_.empty() && !rest_.starts_with('\n') && !at_separator())
        refuse("{}: text follows a closing quote", place());
    } else {
      const std::string_view start = rest_;
      while (!rest_.empty() && rest_.front() != '\n' && !at_separator()) rest_.remove_prefix(1);
      cells_.emplace_back(trimmed(start.substr(0, start.size() - rest_.size())));
    }
    if (!at_separator()) return;
  }
}

std::string CellReader::read_quoted(char quote) {
  std::string cell;
  while (rest_.starts_with(quote)) {
    const std::size_t closing = rest_.find(quote, 1);
    if (closing == std::string_view::npos) refuse("{}: a quote is never closed", place());
    cell += rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    if (rest_.starts_with(quote)) cell += quote;
  }
  next_line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
  return cell;
}

}  // namespace grundy::detail
