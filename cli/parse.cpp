// From argv to `Arguments`. The only file that sees CLI11, which is slow to compile.
#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <grundy/detail/spelling.hpp>
#include <grundy/error.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace grundy::cli {
namespace {

/// Hides from CLI11 a word that it would take for an option or a list, such as -1/2 or [3,0].
constexpr char guard = '\x01';

std::string unguarded(const std::string& word) { return word.starts_with(guard) ? word.substr(1) : word; }

std::string overview() {
  std::string text = "grundy says, exactly, who wins a game and how.\n\nUsage: grundy COMMAND ...\n\n";
  for (const Command& command : commands()) text += fmt::format("  {:<9}{}\n", command.name, command.summary);
  return text +
         "\nExamples:\n"
         "  grundy solve nim 3,4,5\n"
         "  grundy seq bacterial n,0 n=1..4\n"
         "  grundy draw wythoff 2,3 -o wythoff.svg\n"
         "\n'grundy COMMAND --help' gives the options of a command.\n"
         "Exit status: 0 answered, 1 a check found a difference, 2 bad input, 3 a limit was reached.\n";
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw InputError(fmt::format("there is no command '{}'; {}", name, detail::suggestion(name, names)));
}

std::string help_for(const Command& command) {
  const auto listed = [](const std::vector<Option>& options) {
    std::string text;
    for (const auto& [name, value, help] : options) {
      text += fmt::format("  {:<25} {}\n",
                          fmt::format("{}{} {}", name == "--output" ? "-o, " : "", name, value), help);
    }
    return text;
  };
  return fmt::format("Usage: grundy {} {} [OPTIONS]\n\n{}.\n\n{}{}\nLimits:\n{}\nExamples:\n{}", command.name,
                     command.operands, command.summary, command.options.empty() ? "" : "Options:\n",
                     listed(command.options), listed(limit_options()), command.examples);
}

/// Guards all but the options, and refuses the options that the command lacks.
std::vector<std::string> guarded(std::vector<std::string> words, const Command& command,
                                 const std::vector<Option>& options) {
  bool literal = false;
  bool is_value = false;
  for (std::string& word : words) {
    if (word == "-o" && !literal && !is_value) word = "--output";
    const bool is_option = !literal && !is_value && word.size() > 2 && word.starts_with("--") &&
                           std::isalpha(static_cast<unsigned char>(word[2])) != 0;
    if (word == "--" && !literal && !is_value) {
      literal = true;
    } else if (is_option) {
      const std::string name = word.substr(0, word.find('='));
      const auto option = std::ranges::find(options, name, &Option::name);
      if (option == options.end()) {
        std::vector<std::string> names;
        names.reserve(options.size());
        for (const Option& known : options) names.emplace_back(known.name);
        throw InputError(
            fmt::format("'{}' has no option {}; {}", command.name, name, detail::suggestion(name, names)));
      }
      if (option->value.empty() && name != word) throw InputError(name + " takes no value");
      is_value = !option->value.empty() && name == word;
      if (name != word) word.insert(name.size() + 1, 1, guard);
    } else {
      word.insert(0, 1, guard);
      is_value = false;
    }
  }
  return words;
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) {
  const auto asks_for_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  if (words.empty()) throw InputError("name a command\n\n" + overview());
  if (words.front() == "--version") return print("grundy " GRUNDY_VERSION "\n"), Arguments{};
  if (words.front() == "help" || asks_for_help(words.front())) {
    return print(words.size() > 1 ? help_for(command_named(words[1])) : overview()), Arguments{};
  }
  const Command& command = command_named(words.front());
  if (std::ranges::any_of(words, asks_for_help)) return print(help_for(command)), Arguments{};

  std::vector<Option> options = command.options;
  std::ranges::copy(limit_options(), std::back_inserter(options));
  std::vector<std::string> rest = guarded({words.begin() + 1, words.end()}, command, options);
  Arguments arguments{.command = &command};
  CLI::App parser;
  parser.add_option("words", arguments.words);
  for (const Option& option : options) {
    const std::string name(option.name);
    if (option.value.empty()) {
      parser.add_flag_callback(name, [&arguments, name] { arguments.options[name]; });
    } else {
      const auto store = [&arguments, name](const std::string& value) {
        arguments.options[name] = unguarded(value);
      };
      parser.add_option_function<std::string>(name, store)->type_name(std::string(option.value));
    }
  }
  try {
    std::ranges::reverse(rest);
    parser.parse(rest);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'grundy {} --help'", error.what(), command.name));
  }
  for (std::string& word : arguments.words) word = unguarded(word);
  return arguments;
}

}  // namespace grundy::cli
