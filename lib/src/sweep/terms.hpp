#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <grundy/answer.hpp>

namespace grundy::detail {

/// Terms of a sequence, by index.
using Terms = std::map<std::int64_t, Answer>;

/// Terms between commas or spaces, perhaps in brackets and with "..." at the end; indexed from 0.
[[nodiscard]] Terms read_pasted_terms(std::string_view text);

/// Lines of "index term", with # comments.
[[nodiscard]] Terms read_b_file(std::string_view text, const std::string& path);

}  // namespace grundy::detail
