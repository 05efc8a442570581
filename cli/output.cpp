#include "output.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include <grundy/error.hpp>

#include "terminal.hpp"

namespace grundy::cli {
namespace {

/// Every writer takes its format from a file's name, so standard output is served through such a file.
class ScratchFolder {
 public:
  ScratchFolder() : path_((std::filesystem::temp_directory_path() / "grundy-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr)
      throw LimitError(LimitError::Cause::resource, "cannot make the temporary folder " + path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

bool takes_format(const Command& command) {
  return std::ranges::count(command.options, "--format", &Option::name) > 0;
}

Status run_to_standard_output(Arguments arguments, const Settings& settings, const std::string& format) {
  const bool is_binary = format == "png" || format == "pdf";
  if (is_binary && isatty(STDOUT_FILENO) != 0)
    throw InputError(fmt::format("a terminal cannot show {}; send it to a file or a program", format));
  const ScratchFolder folder;
  const std::string path = arguments.options["--output"] = folder.path() + "/output." + format;
  Status status = Status::answered;
  try {
    status = arguments.command->run(arguments, settings);
  } catch (const InputError& error) {
    std::string message = error.what();
    const std::string wrong_name = fmt::format("the name '{}' must end in", path);
    const std::size_t at = message.find(wrong_name);
    if (at == std::string::npos) throw;
    message.replace(at, wrong_name.size(), fmt::format("--format is not {}, but", format));
    std::erase(message, '.');
    throw InputError(message);
  }
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  is_binary ? print_bytes(bytes) : print(bytes);
  return status;
}

}  // namespace

Command with_format_option(Command command) {
  const auto output = std::ranges::find(command.options, "--output", &Option::name);
  if (output != command.options.end() && output->value == "FILE")
    command.options.insert(
        output + 1, {"--format", "NAME", "With -o -, print the file that has this ending, such as svg"});
  return command;
}

Status run_command(const Arguments& arguments, const Settings& settings) {
  const std::string output = arguments.given("--output").value_or(arguments.has("--format") ? "-" : "");
  if (!takes_format(*arguments.command) || (output != "-" && !arguments.has("--format")))
    return arguments.command->run(arguments, settings);
  std::string format = arguments.text("--format");
  if (format.starts_with('.')) format.erase(0, 1);
  for (char& letter : format) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (format.empty() ||
      !std::ranges::all_of(format, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
    throw InputError("-o - needs --format with the ending of a file's name, such as --format svg");
  if (output == "-") return run_to_standard_output(arguments, settings, format);
  if (strcasecmp(std::filesystem::path(output).extension().c_str(), ("." + format).c_str()) != 0)
    throw InputError(fmt::format("--format is {}, but the name '{}' has another ending", format, output));
  return arguments.command->run(arguments, settings);
}

}  // namespace grundy::cli
