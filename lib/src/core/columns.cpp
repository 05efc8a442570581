#include "core/columns.hpp"

#include <algorithm>

#include <grundy/detail/safe_output.hpp>

#include "core/text.hpp"

namespace grundy::detail {

std::string in_columns(const std::vector<Row>& rows, std::string_view indent, bool right_aligned) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], width_of(terminal_safe(row[i])));
  }
  const std::string gap(right_aligned ? 1 : 2, ' ');
  std::string text;
  for (const Row& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0 && row[i].empty()) continue;
      const std::string cell = terminal_safe(row[i]);
      const std::string padding(widths[i] - width_of(cell), ' ');
      line.append(right_aligned ? padding : cell).append(right_aligned ? cell : padding).append(gap);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

std::string histogram(const std::string& labels, const std::string& counts, const std::vector<Bar>& bars) {
  constexpr std::uint64_t longest = 50;
  std::vector<Row> rows{{labels, counts}};
  std::uint64_t most = 1;
  for (const Bar& bar : bars) {
    rows.push_back({bar.label, with_commas(bar.count)});
    most = std::max(most, bar.count);
  }
  const std::string table = in_columns(rows, "  ", true);
  const std::vector<std::string_view> lines = split(table, "\n");
  std::string text = fmt::format("{}\n", lines[0]);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const std::string bar((bars[i].count * longest + most / 2) / most, '#');
    text += fmt::format("{}{}{}\n", lines[i + 1], bar.empty() ? "" : "  ", bar);
  }
  return text;
}

}  // namespace grundy::detail
