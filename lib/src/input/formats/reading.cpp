#include "input/formats/reading.hpp"

#include "core/files.hpp"
#include "core/transformed.hpp"
#include "input/tables/words.hpp"
#include "rules/options.hpp"

namespace grundy::detail::readers {
namespace {

std::string_view option_name(std::string_view option) { return trimmed(option.substr(0, option.find('='))); }

/// A name of signs alone, such as -, has no other spelling.
std::string ignored_word(std::string_view name) {
  return heading_word(name).empty() ? std::string(name) : heading_word(name);
}

}  // namespace

std::string format_by_ending(std::string_view path) {
  const std::string ending = extension_of(path);
  if (is_one_of(ending, "dot json graphml nfg efg")) return extension_of(path);
  return ending == "gv" ? "dot" : ending == "adjlist" ? "lists" : ending == "tra" ? "prism" : "";
}

Reading::Reading(std::string file, std::string_view options, Budget& its_budget)
    : path(std::move(file)), budget(its_budget), format(format_by_ending(path)), options_(options) {
  Options::Declared declared;
  for (const std::string_view name :
       split("format encoding header ignore literal transposed decimals labels normalise players", " "))
    declared.push_back({std::string(name), "", ""});
  const Options typed(path, declared, options);
  for (const std::string_view option : split(options, ":")) {
    if (trimmed(option).ends_with('=')) refuse("the option '{}' of {} needs a value", option, path);
  }
  const auto has = [&](std::string_view name) { return !typed.text(name).empty(); };
  const std::vector<std::string> formats{"edges",   "lists",    "counted", "prism", "matrix",
                                         "payoffs", "bimatrix", "json",    "tree",  "dot",
                                         "graphml", "nfg",      "efg"};
  if (has("format")) format = formats[typed.choice("format", formats)];
  if (has("header")) has_header = typed.yes("header");
  if (has("players")) is_solitaire = typed.integer("players", 1, 2) == 1;
  literal = has("literal") && typed.yes("literal");
  if (has("transposed")) transposed = typed.yes("transposed");
  normalise = has("normalise") && typed.yes("normalise");
  decimal_commas = has("decimals") && typed.choice("decimals", {"comma"}) == 0;
  for (const std::string_view name : pieces_of(typed.text("ignore"), ","))
    ignored_[ignored_word(name)] = false;
  for (const std::string_view word : pieces_of(typed.text("labels"), ",")) {
    labels_are_players |= word == "player";
    labels_are_chances |= word == "chance";
    labels_are_payoffs |= word == "payoff";
    if (!is_one_of(word, "player chance payoff") || (labels_are_players && labels_are_chances))
      refuse("the option labels is player, chance, payoff or chance,payoff, not '{}'", typed.text("labels"));
  }
}

std::string Reading::place(std::size_t line) const {
  return line == 0 ? path : fmt::format("{}:{}", path, line);
}

void Reading::refuse_line(std::size_t line, std::string_view options, fmt::string_view text,
                          fmt::format_args values) const {
  refuse("{}: {}{}", place(line), fmt::vformat(text, values),
         options.empty() ? "" : " write " + with(options));
}

std::string Reading::with(std::string_view options) const {
  return joined(transformed(split(options, " "),
                            [&](std::string_view option) {
                              std::string name = is_typed ? "it in a file, as FILE:format=payoffs" : path;
                              std::string added(option);
                              for (const std::string_view typed : pieces_of(options_, ":")) {
                                if (option_name(typed) != option_name(option)) {
                                  name.append(":").append(typed);
                                } else if (is_one_of(option_name(option), "ignore labels")) {
                                  added = fmt::format("{},{}", typed, option.substr(option.find('=') + 1));
                                }
                              }
                              return name.append(":").append(added);
                            }),
                " or ");
}

bool Reading::ignores(std::string_view name) const {
  const auto found = ignored_.empty() ? ignored_.end() : ignored_.find(ignored_word(name));
  if (found != ignored_.end()) found->second = true;
  return found != ignored_.end();
}

void Reading::check_idle(std::string_view options) const {
  for (const std::string_view typed : pieces_of(options_, ":")) {
    if (is_one_of(option_name(typed), options)) fault(0, "this format has no option {}", option_name(typed));
  }
  for (const auto& [name, was_met] : ignored_) {
    if (!was_met) refuse("{} has no column or attribute '{}' to ignore", path, shortened(name));
  }
}

}  // namespace grundy::detail::readers
