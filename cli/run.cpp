#include "run.hpp"

#include <new>

#include <grundy/error.hpp>

#include "terminal.hpp"

namespace grundy::cli {

Ending ending_of(const std::function<Status()>& work) {
  try {
    const Status status = work();
    flush();
    return {status};
  } catch (const ReaderLeft& left) {
    return {left.all_was_well ? Status::answered : Status::difference};
  } catch (const InputError& error) {
    return {Status::bad_input, error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::limit, "the system has no more memory to give; --max-memory stops the work before that"};
  } catch (const std::exception& error) {
    return {Status::limit, error.what()};
  }
}

}  // namespace grundy::cli
