#pragma once

#include <span>

#include "support/testing.hpp"

// A transcript is a list of "$ command" lines, each followed by what it prints. In a page of the manual they
// stand in console blocks. A line "..." stands for any lines, and "[exit N]" for an exit status other than 0.
namespace grundy::testing {

using Lines = std::vector<std::string>;

struct TranscriptCase {
  std::string command;
  Lines expected;
};

inline Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

inline bool matches(std::span<const std::string> expected, std::span<const std::string> printed) {
  if (expected.empty()) return printed.empty();
  if (expected.front() != "...")
    return !printed.empty() && expected.front() == printed.front() &&
           matches(expected.subspan(1), printed.subspan(1));
  return matches(expected.subspan(1), printed) ||
         (!printed.empty() && !printed.front().starts_with("[exit") && matches(expected, printed.subspan(1)));
}

inline std::vector<TranscriptCase> read_transcript(const std::filesystem::path& file) {
  const bool is_page = file.extension() == ".md";
  std::vector<TranscriptCase> cases;
  bool inside = !is_page;
  for (const std::string& line : lines_of(contents_of(file))) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      cases.push_back({line.substr(2)});
    } else if (inside && !cases.empty() && (is_page || !line.starts_with("## "))) {
      cases.back().expected.push_back(line);
    }
  }
  for (auto& [command, expected] : cases) {
    while (!expected.empty() && expected.back().empty()) expected.pop_back();
  }
  return cases;
}

}  // namespace grundy::testing
