// Long work on a thread of its own, so that Python's threads go on and its main one hears Ctrl-C.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <functional>
#include <future>
#include <string>
#include <string_view>

#include "pitlog/support/interrupt.h"

namespace pitlog::python {

/// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
pybind11::str text_for_python(std::string_view text);

/// From now on the library's notices are kept, and `await_work` passes them to the logger "pitlog".
void send_notices_to_logging();

/// Waits for at most so long, and says whether the wait is over.
using TimedWait = std::function<bool(std::chrono::milliseconds)>;

/// Calls `wait` without the GIL until it is true. If a signal's handler raises meanwhile, `stop` is set, `await_end` is
/// called, and that exception goes on.
void await_work(const TimedWait& wait, StopRequest& stop, const std::function<void()>& await_end);

/// `work` must not touch a Python object.
template <class Work>
auto run_interruptibly(Work work) {
  StopRequest stop{false};
  auto result = std::async(std::launch::async, [&] {
    heed(&stop);
    return work();
  });
  await_work([&](std::chrono::milliseconds time) { return result.wait_for(time) == std::future_status::ready; }, stop,
             [&] { result.wait(); });
  return result.get();
}

}  // namespace pitlog::python
