#pragma once

#include <optional>
#include <string>

#include "measure.hpp"

/// Prints one line of results.
void show(const std::string& task, const Run& ours, const std::optional<Run>& other = {},
          const std::string& other_name = "baseline");
/// Like `show`, but fails if the answers differ.
void compare(const std::string& task, const Run& ours, const Run& other,
             const std::string& other_name = "baseline");
void require(bool holds, const std::string& what);
[[nodiscard]] std::string scratch_file(const std::string& ending);

// The groups of benchmarks that have files of their own.
void sowing(bool quick);
void cluster(bool quick);
void matrix_games(bool quick);
void loopy(bool quick);
void trees(bool quick);
void misere(bool quick);
void everyday(bool quick);
void cliffs(bool quick);
void boards(bool quick);
void records(bool quick);
void letters(bool quick);
void proofs(bool quick);
void graph_games(bool quick);
