#include "interruption.hpp"

#include <chrono>
#include <csignal>
#include <exception>
#include <map>
#include <optional>
#include <thread>

#include <pybind11/pybind11.h>

#include <grundy/error.hpp>

namespace grundy::python {
namespace {

/// Guarded by the interpreter's lock.
struct Threads {
  std::map<std::atomic<bool>*, unsigned long> at_work;
  unsigned long main = 0;
  bool exiting = false;
};

Threads& threads() {
  static auto* const all = new Threads;  // Never destroyed: a daemon thread may outlive the statics.
  return *all;
}

std::atomic<std::atomic<bool>*> flag_for_signal = nullptr;
struct sigaction pythons_action{};

/// Python's own handler only makes a note, which becomes KeyboardInterrupt once the work has ended.
extern "C" void on_interrupt(int number) {
  if (std::atomic<bool>* flag = flag_for_signal.load()) flag->store(true);
  pythons_action.sa_handler(number);
}

/// While it lives, SIGINT sets the flag, unless the program ignores the signal or leaves it to the system.
class SignalWatch {
 public:
  explicit SignalWatch(std::atomic<bool>& flag) : outer_(flag_for_signal.exchange(&flag)) {
    struct sigaction action{};
    sigaction(SIGINT, nullptr, &action);
    installed_ = action.sa_handler != on_interrupt && action.sa_handler != SIG_DFL &&
                 action.sa_handler != SIG_IGN && (action.sa_flags & SA_SIGINFO) == 0;
    if (!installed_) return;
    pythons_action = action;
    action.sa_handler = on_interrupt;
    sigaction(SIGINT, &action, nullptr);
  }
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch() {
    struct sigaction action{};
    sigaction(SIGINT, nullptr, &action);
    if (installed_ && action.sa_handler == on_interrupt) sigaction(SIGINT, &pythons_action, nullptr);
    flag_for_signal = outer_;
  }

 private:
  std::atomic<bool>* outer_;
  bool installed_ = false;
};

}  // namespace

void run_interruptibly(std::atomic<bool>& cancel, const std::function<void()>& work) {
  const unsigned long thread = PyThread_get_thread_ident();
  if (threads().exiting && thread != threads().main)
    throw LimitError(LimitError::Cause::cancelled, "the interpreter is exiting");
  cancel = false;
  std::optional<SignalWatch> watch;
  if (thread == threads().main) watch.emplace(cancel);
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
  threads().at_work[&cancel] = thread;
  std::exception_ptr failure;
  PyThreadState* const state = PyEval_SaveThread();
  try {
    work();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(state);
  threads().at_work.erase(&cancel);
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
  if (failure) std::rethrow_exception(failure);
}

void stop_all_work() {
  using namespace std::chrono_literals;
  threads().exiting = true;
  for (const auto& entry : threads().at_work) *entry.first = true;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (!threads().at_work.empty() && std::chrono::steady_clock::now() < deadline) {
    const pybind11::gil_scoped_release released;
    std::this_thread::sleep_for(1ms);
  }
}

void forget_other_threads() {
  threads().main = PyThread_get_thread_ident();
  std::erase_if(threads().at_work, [](const auto& entry) { return entry.second != threads().main; });
}

void set_main_thread(unsigned long identity) { threads().main = identity; }

}  // namespace grundy::python
