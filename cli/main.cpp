#include <new>

#include <grundy/error.hpp>

#include "commands.hpp"
#include "terminal.hpp"

namespace {

using namespace grundy::cli;

Status fail(Status status, std::string_view message) {
  end_line();
  complain(message);
  return status;
}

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
    return fail(Status::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    return fail(Status::limit,
                "the system has no more memory to give; --max-memory stops the work before that");
  } catch (const std::exception& error) {
    return fail(Status::limit, error.what());
  }
}

}  // namespace

int main(int count, char** words) { return static_cast<int>(run({words + 1, words + count})); }
