#include <new>

#include <grundy/error.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace {

using namespace grundy::cli;

Status run(const std::vector<std::string>& words) {
  try {
    const Arguments arguments = parse_arguments(words);
    Status status = Status::answered;
    if (arguments.command != nullptr) {
      grundy::Settings settings = settings_from(arguments);
      watch(settings.limits, arguments.has("--quiet"));
      status = arguments.command->run(arguments, settings);
    }
    flush();
    return status;
  } catch (const ReaderLeft&) {
    return Status::answered;
  } catch (const grundy::InputError& error) {
    complain(error.what());
    return Status::bad_input;
  } catch (const std::bad_alloc&) {
    complain("the system has no more memory to give; --max-memory stops the work before that");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return Status::limit;
}

}  // namespace

int main(int count, char** words) { return static_cast<int>(run({words + 1, words + count})); }
