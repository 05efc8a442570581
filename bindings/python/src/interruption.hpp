#pragma once

#include <atomic>
#include <functional>

namespace grundy::python {

/// Runs `work` without the interpreter's lock. Ctrl-C on the main thread, and the interpreter's exit, set
/// `cancel`.
void run_interruptibly(std::atomic<bool>& cancel, const std::function<void()>& work);

/// Cancels the work of all threads, and waits some seconds for it to end. A thread that asked for the lock of
/// an interpreter that has gone would be killed in the middle of C++ code.
void stop_all_work();

/// To be called in a child process, where only the thread that forked goes on.
void forget_other_threads();

/// Python handles signals on this thread alone.
void set_main_thread(unsigned long identity);

}  // namespace grundy::python
