#include "json.hpp"

#include <nlohmann/json.hpp>

namespace grundy::cli {
namespace {

std::string written(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string json_string(std::string_view text) { return written(text); }

std::string json_strings(const std::vector<std::string>& texts) { return written(texts); }

std::string json_object(const std::vector<std::pair<std::string_view, std::string>>& members) {
  std::string text = "{";
  for (const auto& [name, value] : members)
    text.append(text.size() > 1 ? ", " : "").append(json_string(name)).append(": ").append(value);
  return text + "}\n";
}

}  // namespace grundy::cli
