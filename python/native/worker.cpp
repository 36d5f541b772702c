#include "worker.h"

#include <mutex>
#include <utility>
#include <vector>

#include "pitlog/support/interrupt.h"
#include "pitlog/support/progress.h"

namespace pitlog::python {
namespace {

class Notices final : public Listener {
 public:
  void show_progress(const ProgressReport& /*report*/) override {}
  void clear_progress() override {}
  void show_notice(std::string_view line) override {
    const std::lock_guard lock(guard_);
    lines_.emplace_back(line);
  }

  std::vector<std::string> take() {
    const std::lock_guard lock(guard_);
    return std::exchange(lines_, {});
  }

 private:
  std::mutex guard_;
  std::vector<std::string> lines_;
};

// It is never destroyed, since a daemon thread's work may go on while the process ends.
Notices& notices() {
  static auto* const only = new Notices();
  return *only;
}

void log_notices() {
  for (const std::string& line : notices().take()) {
    const pybind11::object logger = pybind11::module_::import("logging").attr("getLogger")("pitlog");
    logger.attr("warning")("%s", text_for_python(line));
  }
}

}  // namespace

pybind11::str text_for_python(std::string_view text) {
  return pybind11::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
}

void send_notices_to_logging() { set_listener(notices()); }

void await_work(const TimedWait& wait, StopRequest& stop, const std::function<void()>& await_end) {
  constexpr std::chrono::milliseconds kBetweenLooks{20};
  try {
    for (bool is_over = false; !is_over;) {
      // Not gil_scoped_release: Python ends a daemon thread by unwinding from here, which a destructor may not do.
      PyThreadState* const state = PyEval_SaveThread();
      is_over = wait(kBetweenLooks);
      PyEval_RestoreThread(state);
      if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
      log_notices();
    }
  } catch (const pybind11::error_already_set&) {
    const pybind11::gil_scoped_release released;
    stop = true;
    await_end();
    throw;
  }
}

}  // namespace pitlog::python
