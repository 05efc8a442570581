#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

/// Reads the rows of a delimited text, as spreadsheets and people write it. Skips empty rows and rows that
/// begin with #, trims cells, and drops empty cells at the end of a row.
class CellReader {
 public:
  /// Works out the separator: a tab, semicolon, comma, arrow or bar, or else spaces.
  CellReader(std::string_view text, std::string path);

  /// False at the end.
  bool next();
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
  [[nodiscard]] bool was_quoted() const { return was_quoted_; }
  /// "path:line" of the row just read.
  [[nodiscard]] std::string place() const;

 private:
  void read_row();
  [[nodiscard]] std::string read_quoted(char quote);
  void skip_blanks();
  [[nodiscard]] bool at_separator() const;

  std::string_view rest_;
  std::string path_;
  std::string separator_;
  std::vector<std::string> cells_;
  bool was_quoted_ = false;  // some cell of the row
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
};

}  // namespace grundy::detail
